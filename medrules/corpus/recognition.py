"""Which format a file is in, from its name and from how it starts."""

import re

from medrules.corpus import limits
from medrules.corpus.columns import names_id, names_text
from medrules.corpus.delimited import first_rows
from medrules.corpus.headers import clinical_columns, is_header, reads_as_a_note
from medrules.corpus.readers.brat import partner
from medrules.corpus.rows import Row, is_total
from medrules.corpus.source import Source
from medrules.corpus.streams import unusable
from medrules.messages import advice, tr

_SIGNATURES = {b"PK\x03\x04": "xlsx", b"PAR1": "parquet"}
_FOREIGN = (b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"7z\xbc\xaf", b"\xfd7zXZ")
# Records systems often give these the name .xls, since Excel opens them.
_WEB_PAGE = re.compile(
    r"(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*"
    r"(?:<(?:!DOCTYPE\s+html|html|head|meta|body|style|table|(?:ss:)?Workbook|\?mso-application)[\s>]|MIME-Version:)",
    re.IGNORECASE,
)
_GOLD_TAG = re.compile(r"</(c|d|article)>", re.IGNORECASE)
_IOB_ROWS = re.compile(r"-DOCSTART-|(?:\S+[\t ](?:O|[BI]-\S+)\r?\n){2}")


def format_of(source: Source, named: str | None, start: bytes) -> str:
    """`named` is the format that the file's extension stands for, and `start` its first bytes."""
    options = source.options
    if options.format:
        return options.format
    if signed := next((name for mark, name in _SIGNATURES.items() if start.startswith(mark)), None):
        return signed
    if start.startswith(_FOREIGN) and named not in ("xlsx", "parquet"):
        raise unusable(
            source.path, 0, tr("this kind of file is not read"), tr("save it as text, CSV or XLSX")
        )
    if named in ("xlsx", "parquet"):
        return named
    head = source.head.lstrip()
    if _WEB_PAGE.match(head):
        message = tr("this is an HTML page or an XML spreadsheet, which is not read")
        raise unusable(source.path, 0, message, tr("open it in Excel, and save it as XLSX or CSV"))
    if named not in (None, "text"):
        return named
    if options.gold and named and partner(source.path, ".ann"):
        return "brat"
    if options.gold and _GOLD_TAG.search(head):
        return "xml"
    # A note that happens to look like JSON or XML is a note.
    if re.match(r'\{\s*"', head) and (not named or re.match(r'.*"text"\s*:.*\}\s*$', head, re.MULTILINE)):
        return "jsonl"
    if not named and re.match(r'\[\s*\{\s*"', head):
        return "jsonl"
    if re.match(r"<\?xml", head) or (not named and re.match(r"<!DOCTYPE|<root>|<article", head)):
        return "xml"
    if (not named or options.gold) and _IOB_ROWS.match(head):
        return "iob"
    asked = options.text_columns or options.id_column or options.keep
    return "csv" if (asked and not named) or _is_table(source) else "text"


def _is_table(source: Source) -> bool:
    """Records systems often name a table .txt, and a note may hold a small table."""
    if not re.search(r"[,;\t]", source.head):
        return False
    options = source.options
    rows = [row for row in first_rows(source) if not is_total(row.cells)]
    top = [row for row in rows[: limits.ROWS_ABOVE_HEADER + 1] if len(row.cells) > 1]
    if options.text_columns and any(names_text(row.cells, options) for row in top):
        return True
    header = next((row for row in top if _heads_a_table(row.cells, source)), None)
    if header is None:
        if _is_grid(source.head):
            raise _two_readings(source, 1)
        return False
    above = [row for row in rows if row.line < header.line]
    # The last row may be cut off where the look at the file ends.
    below = [row for row in rows[: -1 if source.is_long else None] if row.line > header.line]
    loose = [row for row in below if len(row.cells) == 1]
    if _names_records(header, source):
        # One title may stand above it, and lines with a date or a count.
        is_titled = sum(not re.search(r"\d", "".join(row.cells)) for row in above) <= 1
        if is_titled and not any(reads_as_a_note(row.cells) for row in above):
            return True
    elif not above and not loose:
        return True
    elif any(reads_as_a_note(row.cells) for row in above + loose):
        return False
    raise _two_readings(source, header.line)


def _heads_a_table(cells: list[str], source: Source) -> bool:
    is_named = names_text(cells, source.options) and names_id(cells, source.options)
    return is_named or (
        is_header(cells) and (names_id(cells, source.options) or bool(clinical_columns(cells)))
    )


def _names_records(header: Row, source: Source) -> bool:
    """Whether the header has the id of a patient or a document. A plain 番号 may only number the rows."""
    cells = [cell for cell in header.cells if cell.strip() != "番号"]
    return names_id(cells, source.options) and bool(clinical_columns(cells))


def _is_grid(head: str) -> bool:
    """Whether every line has the same three or more cells between tabs."""
    lines = [line for line in head.splitlines()[: limits.ROWS_ABOVE_HEADER] if line.strip()]
    tabs = {line.lstrip().count("\t") for line in lines}
    return len(lines) > 1 and len(tabs) == 1 and min(tabs) > 1


def _two_readings(source: Source, line: int) -> Exception:
    hint = advice(
        "pass {option} csv to read each row as a note, or {option} text to read it as one", "--input-format"
    ) or tr("if each row is a note, save it as CSV or XLSX")
    return unusable(
        source.path, line, tr("this file may be a table of notes, or one note with a table"), hint
    )
