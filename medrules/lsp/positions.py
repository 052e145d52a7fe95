"""Between offsets into a text and the protocol's positions."""

from lsprotocol import types

from medrules.editing.lines import Lines

BOM = "\ufeff"
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """`encoding` names the units that the client counts in. Offsets leave out a BOM that it may have sent.

    pygls's own documents also break lines at form feeds and U+2028, which no editor does.
    """

    def __init__(self, text: str, encoding: str) -> None:
        self.lines = Lines(text.removeprefix(BOM))
        self._lead = BOM * text.startswith(BOM)
        self._codec, self._width = _CODECS[encoding]

    def offset(self, position: types.Position) -> int:
        lead = "" if position.line else self._lead
        units = self._encoded(lead + self.lines.line(position.line))[: position.character * self._width]
        return self.lines.offset(position.line, max(len(units.decode(self._codec, "ignore")) - len(lead), 0))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line, column = self.lines.position(offset)
        before = ("" if line else self._lead) + self.lines.line(line)[:column]
        return types.Position(line, len(self._encoded(before)) // self._width)

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "replace")
