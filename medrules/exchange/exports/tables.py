"""CSV, XLSX and JSON, which `medrules import` reads again with nothing lost."""

import io
import re
import zipfile
from collections.abc import Iterator

import msgspec

from medrules.corpus.sheets import EXCEL_ROWS, csv_bytes, visible, xlsx_bytes
from medrules.exchange.catalogue import Entry
from medrules.exchange.exports.base import Export
from medrules.exchange.imports.columns import CODE_PREFIX, EXPORT_HEADERS
from medrules.exchange.interchange import FORMAT, JsonConcept
from medrules.lexicon.codes import ICD10, base_system
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.history import provenance_of

_TIME = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+Z")


def as_csv(export: Export) -> bytes:
    header, rows = _table(export)
    if any(
        re.fullmatch(r"0\d+|\d+[Ee]\d+", code) for entry in export.entries for code in entry.codes.values()
    ):
        export.notes.append(
            joined(
                tr("Excel reads codes such as 0340006 in a CSV file as numbers"),
                advice("to edit there, use {option}", "--as xlsx"),
            )
        )
    return csv_bytes(header, rows)


def as_xlsx(export: Export) -> bytes:
    header, rows = _table(export)
    if len(rows) >= EXCEL_ROWS:
        raise MedrulesError(
            joined(
                tr("{count:,} terms do not fit on a sheet", count=len(rows)),
                advice("use {option}, or a filter", "--as csv"),
            )
        )
    made_by = provenance_of(export.sources, export.sources.ruleset)
    return _without_dates(xlsx_bytes(header, rows, "terms", made_by.rows()))


def as_json(export: Export) -> bytes:
    concepts = [
        JsonConcept(
            id=entry.id,
            name=entry.name,
            label=entry.label,
            variants=entry.variants,
            reading=entry.reading,
            codes=entry.codes,
            source=entry.source,
            note=entry.note,
        )
        for entry in _entries(export)
    ]
    export.records = len(concepts)
    return b'{"format":%d,"concepts":[\n%s\n]}\n' % (FORMAT, b",\n".join(map(msgspec.json.encode, concepts)))


def _entries(export: Export) -> Iterator[Entry]:
    if nameless := [entry.name for entry in export.entries if entry.name not in entry.terms]:
        export.notes.append(
            tr(
                "{count:,} names, such as {nameless}, stand only as names of concepts; importing the "
                "file makes them terms",
                count=len(nameless),
                nameless=nameless[0],
            )
        )
    for entry in export.entries:
        if terms := export.one_line(entry):
            yield msgspec.structs.replace(entry, terms=tuple(terms))


def _table(export: Export) -> tuple[list[str], list[list[str]]]:
    found = {system for entry in export.entries for system in entry.codes}
    systems = sorted(found, key=lambda system: (base_system(system) != ICD10, system))
    rows = []
    for entry in _entries(export):
        rest = [entry.reading, *(entry.codes.get(system, "") for system in systems), entry.source, entry.note]
        if any(visible(text) != text for text in (entry.id, *rest)):
            export.left_out.add(tr("concepts with control characters, which are shown as signs"), entry.name)
        rows += [[entry.id, term, entry.name, entry.label, *rest] for term in entry.terms]
    export.records = len(rows)
    return [*EXPORT_HEADERS[:-2], *(CODE_PREFIX + system for system in systems), *EXPORT_HEADERS[-2:]], rows


def _without_dates(workbook: bytes) -> bytes:
    """openpyxl stamps the workbook and each of its parts with the time."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "docProps/core.xml":
                data = _TIME.sub(b"1980-01-01T00:00:00Z", data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()
