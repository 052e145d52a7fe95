"""The edits that `--fix` makes to a word."""

import re

from medrules.check.profile import CheckedProfile
from medrules.model.diagnostics import Fix, Location


def respelling(profile: CheckedProfile, at: Location, old: str, new: str) -> Fix | None:
    """A fix for the word at `at`, unless it is written with escapes or nothing would be left of it."""
    rest = profile.line(at)[at.column - 1 :]
    start = int(not rest.startswith(old))
    if at.column and new and rest.startswith(old, start):
        return Fix(Location(at.path, at.line, at.column + start), old, new)
    return None


def removal(profile: CheckedProfile, at: Location, word: str) -> Fix | None:
    """A fix that takes the word at `at` out of its list or choice, with one separator."""
    line = profile.line(at)
    written = re.compile(rf"""["'“”＂]?{re.escape(word)}["'“”＂]?""").match(line, at.column - 1)
    if not written:
        return None
    before, after = line[: written.start()], line[written.end() :]
    if before.strip() in ("", "-") and after.strip() in ("", ","):
        # A flow list's closing line, or the only word of a line, leaves the line empty.
        return Fix(Location(at.path, at.line, 1), line, "")
    if separator := re.search(r"(?<=\S)\s*[,|]\s*$|(?<=[\"”＂])\s+$", before):
        return Fix(Location(at.path, at.line, separator.start() + 1), separator[0] + written[0], "")
    if separator := re.match(r"\s*[,|]\s*|\s+(?=[\"“＂])", after):
        return Fix(at, written[0] + separator[0], "")
    return None
