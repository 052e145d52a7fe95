"""Which columns of a table, or keys of a JSON record, hold the text, the id and the kept fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from medrules.corpus.source import COLUMN, Item, ReadOptions, Source
from medrules.corpus.streams import is_damaged
from medrules.corpus.tables import header_key

TEXT_COLUMNS = ("text", "本文", "記事", "記載内容", "所見", "記事本文", "記事内容", "テキスト", "note_text")
# The first that a table has is taken. A patient's id comes last, as it names no single note.
ID_COLUMNS = (
    *("id", "doc_id", "document_id", "note_id", "record_id", "report_id"),
    *("文書ID", "記事ID", "記録ID", "文書番号", "記事番号", "番号", "patient_id", "患者ID", "患者番号"),
)
# Kanji with a hiragana ending: more like a short note than a column's name.
_PHRASE = re.compile(r"[一-鿿](?:[ぁ-ん]{2}|.*[ぁ-ん]\W*$)")
_LONGEST_NAME = 24
_MOST_LISTED = 40


class ColumnError(Exception):
    """Carries a message and a hint."""


@dataclass(frozen=True)
class Columns:
    """Positions in a row, by the name that the results use."""

    texts: dict[str, int]
    id: int | None
    kept: dict[str, int]

    @property
    def used(self) -> list[int]:
        return [*self.texts.values(), *self.kept.values(), *([] if self.id is None else [self.id])]

    def records(self, source: Source, line: int, cells: Sequence[str] | dict[int, str]) -> Iterator[Item]:
        name = "" if self.id is None else cells[self.id].strip()
        for column, at in self.texts.items():
            fields = {field: str(cells[place]) for field, place in self.kept.items()}
            if len(self.texts) > 1:
                fields.setdefault(COLUMN, column)
            yield source.record(line, name, cells[at], fields=fields)


def names_text(names: Sequence[str], options: ReadOptions) -> bool:
    return _has(names, options.text_columns or TEXT_COLUMNS)


def names_id(names: Sequence[str], options: ReadOptions) -> bool:
    return _has(names, [options.id_column] if options.id_column else ID_COLUMNS)


def _has(names: Sequence[str], wanted: Sequence[str]) -> bool:
    return not set(map(header_key, wanted)).isdisjoint(header_key(name[:200]) for name in names)


def choose_columns(names: Sequence[str], options: ReadOptions) -> Columns:
    keys = [header_key(name) for name in names]

    def place(name: str, option: str) -> int:
        if names.count(name) == 1:
            return names.index(name)
        count = keys.count(header_key(name))
        if count > 1:
            raise ColumnError(f"{count} columns are named {name}", "rename all but one")
        if not count:
            raise ColumnError(f"there is no column {name}; {_listing(names)}", f"check {option}")
        return keys.index(header_key(name))

    texts = options.text_columns
    if not texts:
        texts = tuple(name for name in TEXT_COLUMNS if header_key(name) in keys)
        if not texts:
            raise ColumnError(
                f"no text column was recognised; {_listing(names)}", "name it with --text-column"
            )
        if len(texts) > 1:
            hint = "choose with --text-column, once for each column to read"
            raise ColumnError(f"several columns may hold the text: {', '.join(texts)}", hint)
    id_name = options.id_column or next((name for name in ID_COLUMNS if header_key(name) in keys), None)
    return Columns(
        {name: place(name, "--text-column") for name in texts},
        place(id_name, "--id-column") if id_name else None,
        {name: place(name, "--keep") for name in options.keep},
    )


def _listing(names: Sequence[str]) -> str:
    """A table with no header starts with a patient's record, which a message must not show."""
    if any(map(is_damaged, names)):
        return "the first row is not valid text, so the file may need --encoding"
    if any(len(name) > _LONGEST_NAME + 16 * name.isascii() or _reads_as_data(name) for name in names):
        return f"the first row, of {len(names)} cells, looks like data rather than a header"
    shown = ["(hidden)" if _PHRASE.search(name) else name for name in names if name.strip()]
    return f"the columns are {', '.join(shown[:_MOST_LISTED])}{', …' * (len(shown) > _MOST_LISTED)}"


def _reads_as_data(name: str) -> bool:
    return name.strip()[:4].isdigit() or any(mark in name for mark in "。、．，")
