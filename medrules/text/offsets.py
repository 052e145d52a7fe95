"""Rewriting text while keeping the way back to the original."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

Edit = tuple[int, int, str]


class OffsetMap:
    """The edits that changed a text's length. An offset inside one widens to the whole edit."""

    __slots__ = ("new_ends", "new_starts", "old_ends", "old_starts")

    def __init__(self) -> None:
        self.new_starts: list[int] = []
        self.new_ends: list[int] = []
        self.old_starts: list[int] = []
        self.old_ends: list[int] = []

    def span(self, start: int, end: int) -> tuple[int, int]:
        edit = bisect_right(self.new_starts, start) - 1
        if edit >= 0:
            past = start - self.new_ends[edit]
            start = self.old_ends[edit] + past if past >= 0 else self.old_starts[edit]
        edit = bisect_left(self.new_starts, end) - 1
        if edit >= 0:
            end = self.old_ends[edit] + max(end - self.new_ends[edit], 0)
        return start, end


def rewrite(text: str, edits: Iterable[Edit]) -> tuple[str, OffsetMap | None]:
    """Apply ordered, disjoint edits. The map is None when no offset moved."""
    pieces: list[str] = []
    offsets = OffsetMap()
    done = shift = 0
    for start, end, replacement in edits:
        pieces += (text[done:start], replacement)
        done = end
        if len(replacement) != end - start:
            offsets.old_starts.append(start)
            offsets.old_ends.append(end)
            offsets.new_starts.append(start + shift)
            shift += len(replacement) - (end - start)
            offsets.new_ends.append(end + shift)
    pieces.append(text[done:])
    return "".join(pieces), offsets if offsets.new_starts else None
