"""Any table of terms: one row for each term, with its standard name, reading and codes if it has them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from medrules.corpus.sheets import unguard
from medrules.corpus.tables import Row
from medrules.exchange.imports.base import Dictionary, Request, make_id, with_unique_ids
from medrules.exchange.imports.columns import ANY_CODE, Layout, find_layout
from medrules.exchange.imports.files import Table, find_table
from medrules.exchange.imports.masters import restored_code
from medrules.exchange.spellings import composed
from medrules.lexicon.codes import ICD10, is_icd10, normal_code, numbered_codes
from medrules.lexicon.model import Concept

# How 万病辞書 and JMED-DICT, and spreadsheets, write "no value".
_MISSING = frozenset(["-1", "-", "－", "#N/A"])
_CODE_SEPARATOR = re.compile(r"[;；\n]")
_ICD_SEPARATOR = re.compile(r"[;；,，、/\s]")
_TERM_SEPARATOR = re.compile(r"[;；|、\r\n]|(?<!\d)[,，]|[,，](?!\d)")
_CODE_LENGTHS = {"ssk": 7, "medis-exchange": 4}


class Line(NamedTuple):
    number: int
    term: str
    name: str
    label: str
    codes: tuple[tuple[str, str], ...]
    reading: str
    note: str
    id: str


def read(request: Request) -> Dictionary:
    table = find_table(request.paths[0], request.options)
    layout, rows = find_layout(table, request.options)
    return read_table(request, table, layout, rows)


def read_table(
    request: Request,
    table: Table,
    layout: Layout,
    rows: Iterable[Row],
    fault: Callable[[Row], str] | None = None,
) -> Dictionary:
    """`fault` gives a reason to skip a row."""
    dictionary = Dictionary(table.name)

    def sound() -> Iterator[Row]:
        for row in rows:
            dictionary.rows += 1
            if row.cells == layout.header:
                dictionary.skip("the header again", row.line)
            elif layout.header and not table.is_workbook and any(row.cells[len(layout.header) :]):
                dictionary.skip("more cells than the header, as after a comma that is not quoted", row.line)
            elif reason := fault and fault(row):
                dictionary.skip(reason, row.line)
            else:
                yield row

    if layout.is_own:
        concepts = _own_concepts(request, table, layout, sound(), dictionary)
    else:
        kept = list(sound())
        layout = _name_code_system(layout, kept)
        lines = [line for row in kept for line in _lines(request, table, layout, row, dictionary)]
        del kept
        concepts = list(_concepts(request, lines, dictionary))
        dictionary.notes.append(layout.describe())
    if table.sheets > 1 and not request.options.sheet:
        dictionary.notes.append(f"only the first of {table.sheets} sheets was read; --sheet chooses another")
    dictionary.concepts = with_unique_ids(concepts, dictionary)
    return dictionary


def cell(row: Row, index: int | None) -> str:
    text = row.cells[index].rstrip("\0").strip() if index is not None and index < len(row.cells) else ""
    return "" if text in _MISSING else composed(text)


def _name_code_system(layout: Layout, rows: list[Row]) -> Layout:
    if ANY_CODE not in layout.codes or ICD10 in layout.codes:
        return layout
    values = filter(None, (_ICD_SEPARATOR.split(cell(row, layout.codes[ANY_CODE]))[0] for row in rows))
    shapes = Counter(map(is_icd10, values))
    system = ICD10 if shapes[True] > 9 * shapes[False] else ANY_CODE
    return layout._replace(codes={system if it == ANY_CODE else it: at for it, at in layout.codes.items()})


def _lines(
    request: Request, table: Table, layout: Layout, row: Row, dictionary: Dictionary
) -> Iterator[Line]:
    column = layout.roles.get
    name = cell(row, column("name"))
    term = cell(row, column("term")) or name
    if not dictionary.accepts(term, row.line):
        return
    if not any(map(str.isalnum, term)):
        dictionary.skip("a term with no letter or digit", row.line)
        return
    # A term with several standard names is a compound of them, and a variant of none.
    if not name or (";" in name and name != term):
        name = term
    if name != term and not dictionary.accepts(name, row.line):
        return
    codes: dict[str, str] = {}
    for system, index in layout.codes.items():
        if text := cell(row, index):
            parts = (_ICD_SEPARATOR if system == ICD10 else _CODE_SEPARATOR).split(text)
            found = (normal_code(system, it) for it in parts if it.strip() not in _MISSING)
            length = _CODE_LENGTHS.get(system, 0)
            codes |= numbered_codes(system, (restored_code(table, row.line, it, length) for it in found))
    reading = cell(row, column("reading")).partition(";")[0]
    line = Line(
        row.line,
        term,
        name,
        request.options.label or cell(row, column("label")) or request.label,
        tuple(codes.items()),
        "" if reading.endswith(("?", "？")) else reading,
        cell(row, column("note")),
        cell(row, column("id")),
    )
    if line.label not in request.labels:
        hint = "add it to `labels` in medrules.toml, or give every row one label with --label"
        raise table.error(row.line, f"the project has no label {line.label}", hint)
    yield line
    if variants := cell(row, column("variants")):
        for variant in filter(None, map(str.strip, _TERM_SEPARATOR.split(variants))):
            if dictionary.accepts(variant, row.line):
                yield line._replace(term=variant, reading="")


def _concepts(request: Request, lines: list[Line], dictionary: Dictionary) -> Iterator[Concept]:
    """Rows with one standard name are one concept, except that a row never gets another row's code."""
    key = request.key
    groups: dict[str, list[Line]] = {}
    seen: set[str] = set()
    names = {line.name: key(line.name) for line in lines}
    taken = set(names.values())
    for line in lines:
        name = names[line.name]
        term = name if line.term == line.name else key(line.term)
        if term in seen:
            dictionary.skip("the term of an earlier row", line.number)
        elif term != name and term in taken:
            dictionary.skip("a term that is the standard name of other rows", line.number)
        else:
            seen.add(term)
            group = groups.setdefault(name, [])
            group.insert(0, line) if term == name else group.append(line)
    for name, group in groups.items():
        head = group[0]
        named = head.term == head.name or key(head.term) == name
        if not named or not head.codes:
            usual = Counter(line.codes for line in group if line.codes).most_common(1)
            head = head._replace(codes=usual[0][0] if usual else (), term=head.name)
        head = head if named else head._replace(reading="", note="")
        variants = []
        apart = []
        for line in group[named:]:
            codes = dict(head.codes)
            if line.label == head.label and all(codes.get(system) == code for system, code in line.codes):
                variants.append(line.term)
            else:
                apart.append(line._replace(name=line.term, note=line.note or f"listed under {line.name}"))
        yield _concept(request, head, variants)
        yield from (_concept(request, line, []) for line in apart)


def _concept(request: Request, line: Line, variants: list[str]) -> Concept:
    id_ = make_id(request.name, line.id or line.name)
    return Concept(
        id_, line.name, line.label, tuple(variants), dict(line.codes), line.reading, note=line.note
    )


def _own_concepts(
    request: Request, table: Table, layout: Layout, rows: Iterable[Row], dictionary: Dictionary
) -> list[Concept]:
    """A table that medrules exported. A row that a curator adds needs only its term."""
    concepts: dict[tuple[str, str], Concept] = {}
    ids: dict[str, str] = {}
    for row in rows:
        cells = [*(row.cells if table.is_workbook else map(unguard, row.cells)), *[""] * len(layout.header)]
        field = {role: cells[index] for role, index in layout.roles.items()}
        term = field["term"].strip() or field["name"].strip()
        name = field["name"].strip() or term
        if not (dictionary.accepts(term, row.line) and dictionary.accepts(name, row.line)):
            continue
        id_ = field["id"] if field["id"].strip() else ids.get(name) or make_id(request.name, name)
        ids.setdefault(name, id_)
        codes = {
            system: restored_code(table, row.line, cells[index], _CODE_LENGTHS.get(system, 0))
            for system, index in layout.codes.items()
            if cells[index]
        }
        label = request.options.label or field["label"].strip() or request.label
        new = Concept(id_, name, label, (), codes, field["reading"], field["source"], field["note"])
        concept = concepts.setdefault((id_, name), new)
        if any(concept.codes.get(system) != code for system, code in codes.items()):
            message = f"this row gives {name} other codes than its first row does"
            raise table.error(row.line, message, "give all rows of a concept the same codes")
        if term not in concept.surfaces:
            concepts[id_, name] = replace(concept, variants=(*concept.variants, term))
    return list(concepts.values())
