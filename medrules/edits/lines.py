"""Comparing and merging versions of a file, line by line."""

from difflib import SequenceMatcher, unified_diff

from medrules.text.lines import split_lines


def diff(path: str, before: str, after: str) -> str:
    """A unified diff, in which the kind of line end does not count."""
    old, new = ([*lines[:-1], *filter(None, lines[-1:])] for lines in map(split_lines, (before, after)))
    return "\n".join(unified_diff(old, new, path, path, n=2, lineterm=""))


def merge(base: str, mine: str, theirs: str, *, touching: bool = False) -> str | None:
    """What both sides did to `base`, or None if they meet. With `touching`, only an overlap is a meeting."""
    lines = base.split("\n")
    hunks = {
        (first, last, tuple(new[start:end]))
        for new in (mine.split("\n"), theirs.split("\n"))
        for verb, first, last, start, end in SequenceMatcher(None, lines, new).get_opcodes()
        if verb != "equal"
    }
    edge = len(lines) + 1
    for first, last, replacement in sorted(hunks, reverse=True):
        if last > edge or (last == edge and not touching):
            return None
        lines[first:last], edge = replacement, first
    return "\n".join(lines)
