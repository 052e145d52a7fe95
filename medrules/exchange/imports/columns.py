"""Which column of a table holds what."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from medrules.corpus.limits import ROWS_ABOVE_HEADER
from medrules.corpus.rows import Row, header_key
from medrules.exchange.imports.base import Options
from medrules.exchange.imports.files import Table
from medrules.exchange.imports.masters import MASTERS
from medrules.lexicon.codes import ICD10
from medrules.messages import advice, joined, tr

# A code column that does not say its system.
ANY_CODE = "code"
CODE_PREFIX = "code:"
# The headers of `medrules export`, whose cells are read exactly as they stand.
EXPORT_HEADERS = ("id", "term", "name", "label", "reading", "source", "note")

_NAMES = "病名 傷病名 疾患名 症状名 薬剤名 医薬品名 名称"
# The likeliest header first. A column is given to the first role that asks for it.
_HEADERS = {
    "term": f"出現形 用語 表記 表層形 見出し語 単語 略語 term surface word {_NAMES}",
    "name": f"標準病名 正規形 標準名 標準形 標準用語 正式名称 代表表記 基本名称 name preferredterm {_NAMES}",
    "reading": "出現形よみ よみ 読み ヨミ よみがな 読み仮名 ふりがな フリガナ かな カナ reading kana yomi",
    "variants": "同義語 別名 別称 variants synonyms aliases",
    "label": "label ラベル",
    "note": "備考 メモ コメント note notes comment",
    "level": "信頼度レベル 信頼度level",
}
_CODES = {
    ICD10: "icdコード icd10コード icd10 icd icd10code icdcode icd102013 icd101 to:icd10",
    f"{ICD10}-2": "icd102 複数分類コード",
    "ssk": "傷病名コード レセ電算コード",
    "medis": "病名管理番号",
    "medis-exchange": "病名交換用コード",
    ANY_CODE: "code コード",
}
_BRACKETED = re.compile(r"[(\[【「『〔<〈《{](.*?)[)\]】」』〕>〉》}]")


class Columns(NamedTuple):
    """Column indexes by role and by code system."""

    header: list[str]
    roles: dict[str, int]
    codes: dict[str, int]
    is_export: bool = False

    def describe(self) -> str:
        def title(index: int) -> str:
            return "".join(self.header[index : index + 1]).strip() or tr("column {at}", at=index + 1)

        used = {**self.roles, **self.codes}
        unused = [
            cell.strip()
            for index, cell in enumerate(self.header)
            if cell.strip() and index not in used.values()
        ]
        text = tr("columns: ") + ", ".join(f"{role} = {title(index)}" for role, index in used.items())
        return text + (tr("; not read: {unused}", unused=", ".join(unused)) if unused else "")


def find_columns(table: Table, options: Options) -> tuple[Columns, Iterator[Row]]:
    """The columns, and the rows below the header."""
    rows = table.rows()
    top = list(islice(rows, ROWS_ABOVE_HEADER))
    if not top:
        raise table.error(0, tr("this file is empty"))
    if not options.header:
        columns = _columns([], options)
        if problem := _lacks(columns, options):
            raise table.error(
                0, problem, advice("with {option}, give columns by number: --term 1 --code 2", "--no-header")
            )
        return columns, chain(top, rows)
    candidates = [_columns(row.cells, options) for row in top]
    # A title above the table may be a header's word too, so the row that explains most is the header.
    best = max(range(len(top)), key=lambda at: (len(candidates[at].roles) + len(candidates[at].codes), -at))
    columns, row = candidates[best], top[best]
    if problem := _lacks(columns, options):
        if (letter := "".join(row.cells[1:2])) in MASTERS and len(row.cells) >= MASTERS[letter].columns:
            raise table.error(
                row.line,
                tr("this is the {title}", title=MASTERS[letter].title),
                advice("use {option}", f"--as {MASTERS[letter].kind}"),
            )
        hint = joined(
            advice("use {option} HEADER, or --no-header {option} NUMBER", "--term"),
            advice("for one term a line, use {option}", "--as list"),
        )
        raise table.error(row.line, problem, hint)
    keys = list(map(header_key, row.cells))
    numbered = {
        int(column) - 1
        for column in (*options.columns.values(), *options.codes.values())
        if column.isdecimal()
    }
    for index in (*columns.roles.values(), *columns.codes.values()):
        if index not in numbered and keys.count(keys[index]) > 1 and not columns.is_export:
            message = tr("two columns have the header {cells}", cells=row.cells[index])
            raise table.error(
                row.line, message, advice("choose one by its number, as in {option} 2", "--term")
            )
    return columns, chain(top[best + 1 :], rows)


def _lacks(columns: Columns, options: Options) -> str:
    for given, found in ((options.columns, columns.roles), (options.codes, columns.codes)):
        for role, header in given.items():
            if role not in found:
                return tr("there is no column {column}", column=header)
    return (
        ""
        if {"term", "name"} & set(columns.roles)
        else tr("no header names a column of terms, as 用語 or term would")
    )


def _columns(header: list[str], options: Options) -> Columns:
    if set(EXPORT_HEADERS) <= set(header) and not (options.columns or options.codes):
        codes = {
            cell.removeprefix(CODE_PREFIX): at
            for at, cell in enumerate(header)
            if cell.startswith(CODE_PREFIX)
        }
        return Columns(header, {role: header.index(role) for role in EXPORT_HEADERS}, codes, is_export=True)
    keys = [header_key(cell).replace("‐", "") for cell in header]
    # What a header says in brackets comes before what it says outside them: 病名（カナ） is a reading.
    known = {word for words in (*_HEADERS.values(), *_CODES.values()) for word in words.split()}
    meanings = [
        next(
            (
                part
                for part in (*_BRACKETED.findall(key), _BRACKETED.sub("", key).strip("*※#:"))
                if part in known
            ),
            "",
        )
        for key in keys
    ]
    columns = Columns(header, {}, {})
    for given, found in ((options.columns, columns.roles), (options.codes, columns.codes)):
        for role, name in given.items():
            if name.isdecimal() and int(name) > 0 and (int(name) <= len(header) or not options.header):
                found[role] = int(name) - 1
            elif (key := header_key(name).replace("‐", "")) in keys:
                found[role] = keys.index(key)
    for usual, given, found in (
        (_HEADERS, options.columns, columns.roles),
        (_CODES, options.codes, columns.codes),
    ):
        for role, words in usual.items():
            taken = {*columns.roles.values(), *columns.codes.values()}
            # 病名（英語） beside 病名 is another kind of name, not the standard one.
            second = {meanings[at] for at in taken if at < len(meanings)}
            fits = [
                (words.split().index(meaning), meaning != keys[at], at)
                for at, meaning in enumerate(meanings)
                if meaning in words.split() and at not in taken and meaning not in second
            ]
            if fits and role not in given:
                found[role] = min(fits)[2]
    return columns
