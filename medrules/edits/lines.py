"""Comparing and merging versions of a file, line by line."""

from difflib import SequenceMatcher, unified_diff
from itertools import zip_longest
from typing import NamedTuple

from medrules.text.lines import split_lines


class _Hunk(NamedTuple):
    """`lines` replace those from `first` up to `last`."""

    first: int
    last: int
    lines: tuple[str, ...]


def diff(path: str, before: str, after: str) -> str:
    """A unified diff, in which the kind of line end does not count."""
    old, new = ([*lines[:-1], *filter(None, lines[-1:])] for lines in map(split_lines, (before, after)))
    return "\n".join(unified_diff(old, new, path, path, n=2, lineterm=""))


def merge(base: str, mine: str, theirs: str, *, touching: bool = False) -> str | None:
    """What both sides did to `base`, or None if they meet. With `touching`, only an overlap is a meeting."""
    lines = base.split("\n")
    hunks = {*_hunks(lines, mine.split("\n")), *_hunks(lines, theirs.split("\n"))}
    edge = len(lines) + 1
    for first, last, replacement in sorted(hunks, reverse=True):
        if last > edge or (last == edge and not touching):
            return None
        lines[first:last], edge = replacement, first
    return "\n".join(lines)


def keep_both(base: str, mine: str, theirs: str) -> tuple[str, int]:
    """A merge for someone who will look at it, and the number of their changes that clash with mine.

    Those are left out. What both sides added at one place is all kept.
    """
    lines, my_lines, their_lines = (
        text.removesuffix("\n").split("\n") if text else [] for text in (base, mine, theirs)
    )
    my_hunks = _hunks(lines, my_lines)
    hunks = {(hunk.first, hunk.last): hunk.lines for hunk in my_hunks}
    clashes = 0
    for hunk in set(_hunks(lines, their_lines)).difference(my_hunks):
        place = hunk.first, hunk.last
        if hunk.first == hunk.last and place in hunks:
            hunks[place] = _both_added(hunk.lines, hunks[place])
        elif any(hunk.first < other.last and other.first < hunk.last for other in my_hunks):
            clashes += 1
        else:
            hunks[place] = hunk.lines
    for first, last in sorted(hunks, reverse=True):
        lines[first:last] = hunks[first, last]
    return "".join(f"{line}\n" for line in lines), clashes


def _hunks(old: list[str], new: list[str]) -> list[_Hunk]:
    opcodes = SequenceMatcher(None, old, new).get_opcodes()
    return [
        _Hunk(first, last, tuple(new[start:end]))
        for verb, first, last, start, end in opcodes
        if verb != "equal"
    ]


def _both_added(theirs: tuple[str, ...], mine: tuple[str, ...]) -> tuple[str, ...]:
    """What both begin with, as when one was typed on from the other, is kept once."""
    same = next((at for at, pair in enumerate(zip_longest(theirs, mine)) if pair[0] != pair[1]), 0)
    if any(line.strip() for line in mine[:same]):
        return mine[:same] + _both_added(theirs[same:], mine[same:])
    # Lines that go on with the rule or entry above must stay next to it.
    return mine + theirs if _indent(mine) > _indent(theirs) else theirs + mine


def _indent(lines: tuple[str, ...]) -> int:
    return next((len(line) - len(line.lstrip()) for line in lines if line.strip()), 0)
