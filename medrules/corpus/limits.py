"""What medrules refuses to read. Each limit is far above real use."""

from typing import Final

DOCUMENT_CHARACTERS: Final = 10_000_000
# JSON may spell one character in six, and the record holds more than its text.
LINE_CHARACTERS: Final = 64_000_000
UNPACKED_WORKBOOK_BYTES: Final = 4 * 2**30
# Unlike the sheets, which are streamed, a workbook's other parts are held in memory.
WORKBOOK_PART_BYTES: Final = 2**30
XML_DEPTH: Final = 100
ROWS_ABOVE_HEADER: Final = 50
