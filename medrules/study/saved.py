"""Reading back the results of `extract`. Only what a study needs is decoded."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile, groupby
from pathlib import Path

import msgspec
from msgspec import Struct

from medrules.corpus.rows import header_key
from medrules.corpus.sheets import unguard
from medrules.corpus.source import ReadOptions, Source
from medrules.corpus.streams import unusable
from medrules.corpus.tables import read_rows, workbook_rows
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location


class Concept(Struct, frozen=True, gc=False):
    name: str
    codes: dict[str, str]
    match: str


class Finding(Struct, frozen=True, gc=False):
    """A mention. Only tables of results give its `sentence`; elsewhere that is cut from the note's text."""

    start: int
    end: int
    text: str
    label: str
    modality: str
    concept: Concept | None = None
    section: str | None = None
    rules: tuple[str, ...] = ()
    sentence: str = ""


class Slot(Struct, frozen=True, gc=False):
    value: object
    text: str | None = None


class Fact(Struct, frozen=True, gc=False):
    type: str
    start: int
    end: int
    modality: str
    slots: dict[str, Slot]


class Result(Struct, frozen=True, gc=False):
    """`text` is None if it was not saved, and `facts` if none were looked for."""

    mentions: list[Finding]
    id: str = ""
    fields: Mapping[str, str | None] = {}
    text: str | None = None
    facts: list[Fact] | None = None


_Items = Iterator[tuple[Location, Result] | Diagnostic]


def read_results(path: str, options: ReadOptions) -> _Items:
    suffix = Path(path.lower().removesuffix(".gz")).suffix
    if suffix in (".parquet", ".html", ".htm"):
        raise unusable(
            path, 0, tr("results in this format are not read back"), tr("save them as JSONL, CSV or XLSX")
        )
    with Path(path).open("rb") as stream:
        source = Source(path, stream, options)
        if stream.peek(2).startswith(b"PK"):
            for _, rows in workbook_rows(source):
                yield from _table(path, ((row.line, row.cells) for row in rows))
        elif source.head.startswith("{"):
            yield from _lines(source)
        else:
            yield from _table(path, ((row.line, row.cells) for row in read_rows(path, options.encoding)))


def _lines(source: Source) -> _Items:
    decode = msgspec.json.Decoder(Result).decode
    for number, line in enumerate(source.lines(), 1):
        try:
            if line.strip():
                yield Location(source.path, number), decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            yield source.refuse(number, tr("this line is not a result of medrules"))


def _table(path: str, rows: Iterator[tuple[int, list[str]]]) -> _Items:
    """A row is a mention, and neighbouring rows that agree in the columns before `start` are a note."""
    rows = dropwhile(lambda row: "conceptname" not in map(header_key, row[1]), rows)
    _, names = next(rows, (0, ["start"]))
    if "start" not in names:
        raise unusable(path, 1, tr("these results have lost their column start"))
    width = names.index("start")
    for first, group in groupby(rows, lambda row: row[1][:width]):
        lines, findings = [], []
        for line, cells in group:
            lines.append(line)
            try:
                findings.append(_finding(dict(zip(names, map(unguard, cells), strict=False))))
            except (KeyError, ValueError):
                yield Diagnostic(
                    "bad-record", tr("this row is not a result of medrules"), Location(path, line)
                )
        fields = dict(zip(names, map(unguard, first), strict=False))
        yield Location(path, lines[0]), Result(findings, fields.pop("id", ""), fields)


def _finding(row: dict[str, str]) -> Finding:
    codes = dict(pair.split("=", 1) for pair in row["codes"].split("; ") if pair)
    return Finding(
        int(row["start"]),
        int(row["end"]),
        row["text"],
        row["label"],
        row["modality"],
        Concept(row["concept_name"], codes, row["match"]) if row["concept_name"] else None,
        row["section"] or None,
        tuple(row["rules"].split("; ")),
        row["sentence"],
    )
