"""Any table of terms: one row for each term, with its standard name, reading and codes if it has them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from statistics import multimode
from typing import NamedTuple

from msgspec.structs import replace

from medrules.corpus.rows import Row, is_total
from medrules.corpus.sheets import unguard
from medrules.edits.entries import make_id
from medrules.exchange.imports.ambiguity import REPEATED, codes_differ
from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.cells import CellReader
from medrules.exchange.imports.columns import ANY_CODE, Columns, find_columns
from medrules.exchange.imports.files import Table, find_table
from medrules.exchange.spellings import composed, narrow
from medrules.lexicon.codes import ICD10, is_icd10
from medrules.lexicon.model import Concept
from medrules.messages import advice, joined, tr

_TERM_SEPARATOR = re.compile(r"[;；|、\r\n]|(?<!\d)[,，]|[,，](?!\d)")
_FIRST_CODE = re.compile(r"[A-Za-z0-9][A-Za-z0-9.-]*(?![^;,、/\s])")


class TermRow(NamedTuple):
    line: int
    term: str
    name: str
    label: str
    codes: tuple[tuple[str, str], ...]
    reading: str
    note: str
    id: str


def read(request: Request) -> Dictionary:
    table = find_table(request.paths[0], request.options)
    columns, rows = find_columns(table, request.options)
    return read_table(request, table, columns, rows)


def read_table(
    request: Request,
    table: Table,
    columns: Columns,
    rows: Iterable[Row],
    fault: Callable[[Row], str] | None = None,
    *,
    code_decides: bool = False,
) -> Dictionary:
    """`fault` gives a reason to skip a row. With `code_decides`, a code of -1 rejects even a named row."""
    dictionary = Dictionary(table.name)
    reader = CellReader(request, table, dictionary)

    def sound() -> Iterator[Row]:
        for row in rows:
            dictionary.rows += 1
            if row.cells == columns.header:
                dictionary.skip(tr("the header again"), row.line)
            elif columns.header and not table.is_workbook and any(row.cells[len(columns.header) :]):
                dictionary.skip(
                    tr("more cells than the header, as after a comma that is not quoted"), row.line
                )
            elif reason := fault and fault(row):
                dictionary.skip(reason, row.line)
            else:
                yield row

    if columns.is_export:
        dictionary.concepts = _exported_concepts(request, table, columns, sound(), reader, dictionary)
    else:
        kept = list(sound())
        columns = _name_code_system(columns, kept, reader)
        terms: list[TermRow] = []
        for row in kept:
            name, code = cell(row, columns.roles.get("name")), cell(row, columns.codes.get(ICD10))
            if reader.is_rejected(name) or (reader.is_rejected(code) and (code_decides or not name)):
                dictionary.skip(tr("marked by the publisher as having no standard name or code"), row.line)
                dictionary.rejected.update((name, cell(row, columns.roles.get("term"))))
            else:
                terms += _term_rows(request, table, columns, row, reader, dictionary)
        del kept
        for group in _by_name(request, terms, dictionary):
            dictionary.concepts += _concepts(request, group)
        dictionary.notes.append(columns.describe())
    if table.sheets > 1 and not request.options.sheet:
        dictionary.notes.append(
            joined(
                tr("only the first of {sheets} sheets was read", sheets=table.sheets),
                advice("{option} chooses another", "--sheet"),
            )
        )
    return dictionary


def cell(row: Row, index: int | None) -> str:
    if index is None or index >= len(row.cells) or index in row.unworked:
        return ""
    return composed(row.cells[index].rstrip("\0").strip())


def _name_code_system(columns: Columns, rows: list[Row], reader: CellReader) -> Columns:
    """A column headed only `code` is ICD-10 if nearly all that could be a code in it has that shape."""
    if ANY_CODE not in columns.codes or ICD10 in columns.codes:
        return columns
    texts = (narrow(reader.value(cell(row, columns.codes[ANY_CODE]))) for row in rows)
    shapes = Counter(is_icd10(found[0]) for found in map(_FIRST_CODE.match, texts) if found)
    if shapes[True] <= 9 * shapes[False]:
        return columns
    return columns._replace(
        codes={ICD10 if system == ANY_CODE else system: index for system, index in columns.codes.items()}
    )


def _term_rows(
    request: Request, table: Table, columns: Columns, row: Row, reader: CellReader, dictionary: Dictionary
) -> Iterator[TermRow]:
    """The row's term, and then each of its variants."""
    fields = defaultdict(str, {role: reader.value(cell(row, index)) for role, index in columns.roles.items()})
    code_cells = {system: cell(row, index) for system, index in columns.codes.items()}
    name = fields["name"]
    # A term with several standard names is a compound of them, and a variant of none.
    if "term" in columns.roles and reader.has_several_names(name, code_cells.values()):
        name = ""
    term = fields["term"] or name
    if not dictionary.accepts(term, row.line):
        return
    if is_total([term]):
        dictionary.skip(tr("a total or a closing line"), row.line)
        return
    if not any(map(str.isalnum, term)):
        dictionary.skip(tr("a term with no letter or digit"), row.line)
        return
    if not any(map(str.isalnum, name)):
        name = term
    if name != term and not dictionary.accepts(name, row.line):
        return
    label = request.options.label or fields["label"] or request.label
    if label not in request.labels:
        hint = joined(
            tr("add it to `labels` in medrules.toml"),
            advice("or give every row one label with {option}", "--label"),
        )
        raise table.error(row.line, tr("the project has no label {label}", label=label), hint)
    codes = tuple(reader.codes(code_cells, row.line).items())
    reading = reader.value(fields["reading"].partition(";")[0])
    reading = "" if reading.endswith(("?", "？")) else reading
    first = TermRow(row.line, term, name, label, codes, reading, fields["note"], fields["id"])
    yield first
    for variant in map(str.strip, _TERM_SEPARATOR.split(fields["variants"])):
        if reader.value(variant) and dictionary.accepts(variant, row.line):
            yield first._replace(term=variant, reading="")


def _by_name(request: Request, rows: list[TermRow], dictionary: Dictionary) -> Iterator[list[TermRow]]:
    """The rows of each standard name. A term comes twice only with different codes."""
    names = {name: request.key(name) for name in {row.name for row in rows}}
    groups: dict[str, list[TermRow]] = defaultdict(list)
    for row in rows:
        groups[names[row.name]].append(row)
    for name, group in groups.items():
        distinct: dict[tuple[str, object], TermRow] = {}
        for row in group:
            term = name if row.term == row.name else request.key(row.term)
            if (term, row.codes) in distinct:
                dictionary.skip(tr(REPEATED), row.line)
            else:
                distinct[term, row.codes] = row._replace(term=row.name) if term == name else row
        coded = {term for term, codes in distinct if codes}
        yield [row for (term, codes), row in distinct.items() if codes or term not in coded]


def _concepts(request: Request, group: list[TermRow]) -> Iterator[Concept]:
    """Rows with one standard name are one concept, except that a row never gets another row's code."""
    named = [row for row in group if row.term == row.name]
    others = [row for row in group if row.term != row.name]
    head = named[0] if named else group[0]._replace(term=group[0].name, reading="", note="")
    # The name has the codes of its own row, or else those that most rows under it have.
    choices = [row.codes for row in named if row.codes] or multimode(row.codes for row in others if row.codes)
    if any(codes_differ(dict(choices[0]), dict(codes)) for codes in choices):
        # `settle_spellings` reports the name, and gives it none of these.
        yield from (_concept(request, head._replace(codes=codes)) for codes in choices)
        yield from (_apart(request, row) for row in others)
        return
    head = head._replace(codes=choices[0] if choices else ())
    fits = [row.label == head.label and set(row.codes) <= set(head.codes) for row in others]
    yield _concept(request, head, dict.fromkeys(row.term for row in compress(others, fits)))
    yield from (_apart(request, row) for row, fit in zip(others, fits, strict=True) if not fit)


def _apart(request: Request, row: TermRow) -> Concept:
    return _concept(request, row._replace(name=row.term, note=row.note or f"listed under {row.name}"))


def _concept(request: Request, row: TermRow, variants: Iterable[str] = ()) -> Concept:
    id_ = make_id(request.name, row.id or row.name)
    return Concept(id_, row.name, row.label, tuple(variants), dict(row.codes), row.reading, note=row.note)


def _exported_concepts(
    request: Request,
    table: Table,
    columns: Columns,
    rows: Iterable[Row],
    reader: CellReader,
    dictionary: Dictionary,
) -> list[Concept]:
    """A table that medrules exported. A row that a curator adds needs only its term."""
    concepts: dict[tuple[str, str], Concept] = {}
    ids: dict[str, str] = {}
    for row in rows:
        cells = [*(row.cells if table.is_workbook else map(unguard, row.cells)), *[""] * len(columns.header)]
        field = {role: cells[index] for role, index in columns.roles.items()}
        term = field["term"].strip() or field["name"].strip()
        name = field["name"].strip() or term
        if not (dictionary.accepts(term, row.line) and dictionary.accepts(name, row.line)):
            continue
        id_ = field["id"] if field["id"].strip() else ids.get(name) or make_id(request.name, name)
        ids.setdefault(name, id_)
        written = {
            system: reader.restored(system, cells[at], row.line) for system, at in columns.codes.items()
        }
        codes = dictionary.checked(written, row.line)
        label = request.options.label or field["label"].strip() or request.label
        new = Concept(id_, name, label, (), codes, field["reading"], field["source"], field["note"])
        concept = concepts.setdefault((id_, name), new)
        if any(concept.codes.get(system) != code for system, code in codes.items()):
            message = tr("this row gives {name} other codes than its first row does", name=name)
            raise table.error(row.line, message, tr("give all rows of a concept the same codes"))
        if term not in concept.surfaces:
            concepts[id_, name] = replace(concept, variants=(*concept.variants, term))
    return list(concepts.values())
