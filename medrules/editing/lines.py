"""Between offsets, and lines with columns."""

import re
from bisect import bisect_right

from medrules.model.diagnostics import Location

_BREAK = re.compile(r"\r\n|\r|\n")


class Lines:
    """Lines and columns count from 0. A place past the end of a line, or of the text, is that end."""

    def __init__(self, text: str) -> None:
        breaks = list(_BREAK.finditer(text))
        self.text = text
        self._starts = [0, *(found.end() for found in breaks)]
        self._ends = [*(found.start() for found in breaks), len(text)]

    def line(self, number: int) -> str:
        return self.text[self._starts[number] : self._ends[number]] if number < len(self._starts) else ""

    def offset(self, line: int, column: int = 0) -> int:
        if line >= len(self._starts):
            return len(self.text)
        return min(self._starts[line] + column, self._ends[line])

    def offset_of(self, at: Location) -> int:
        return self.offset(max(at.line - 1, 0), max(at.column - 1, 0))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]
