"""Telling the results of `extract` from notes, so that a folder may hold both."""

import gzip
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from medrules.corpus import limits
from medrules.model.diagnostics import MedrulesError

# The output formats that `holds_results` knows again. In the others, results look like notes or gold.
RECOGNISED = ("jsonl", "csv", "tsv", "xlsx", "parquet", "html")
_SAMPLE = 1 << 16
_COLUMNS = ((b"concept_id", b"concept_name", b"ruleset"), (b"fact_type", b"modality", b"ruleset"))
_FIRST_LINE = re.compile(rb'\{"id":"(?:[^"\\]|\\.)*","ruleset":"')
_RULESET = re.compile(rb'(?:,"ruleset":"|\xc2\xb7 Ruleset: )([0-9a-f]{16})')
# Excel moves the header's words to the second of these when it saves a workbook.
_WORKBOOK_PARTS = ("xl/worksheets/sheet1.xml", "xl/sharedStrings.xml")


def holds_results(path: Path) -> bool:
    """Judged by a sample of its bytes, as a folder may have very many files and very large ones."""
    try:
        return path.is_file() and _holds_results(path)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return False


def ruleset_in(path: Path) -> str | None:
    """The hash that a results file names first, also after Excel has saved it."""
    if not holds_results(path):
        return None
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        start = file.read(_SAMPLE)
    if start.startswith(b"PAR1"):
        from medrules.corpus.arrow import load_pyarrow

        metadata = load_pyarrow().parquet.read_schema(path).metadata or {}
        return metadata.get(b"ruleset", b"").decode() or None
    if found := _RULESET.search(start):
        return found[1].decode()
    from medrules.corpus.tables import read_rows

    with suppress(MedrulesError):
        rows = (row.cells for row in read_rows(path))
        column = next((cells.index("ruleset") for cells in rows if "ruleset" in cells), None)
        return None if column is None else "".join(next(rows, [])[column : column + 1]) or None
    return None


def _holds_results(path: Path) -> bool:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        start = file.read(_SAMPLE)
        if start.startswith(b"PAR1"):
            file.seek(max(path.stat().st_size - _SAMPLE, 0))
            return _names_columns(file.read(_SAMPLE))
    if start.startswith(b"PK"):
        with zipfile.ZipFile(path) as book:
            parts = [name for name in _WORKBOOK_PARTS if name in book.namelist()]
            return any(_names_columns(book.open(name).read(_SAMPLE)) for name in parts)
    if start.startswith(b"<!DOCTYPE html>"):
        return b"<title>medrules report</title>" in start
    # The names are ASCII, so without its zero bytes UTF-16 reads as every other encoding does.
    lines = start.replace(b"\0", b"").split(b"\n")[: limits.ROWS_ABOVE_HEADER + 1]
    if lines[0].startswith(b"{"):
        return bool(_FIRST_LINE.match(lines[0]))
    return any(map(_names_columns, lines))


def _names_columns(data: bytes) -> bool:
    return any(all(name in data.lower() for name in names) for names in _COLUMNS)
