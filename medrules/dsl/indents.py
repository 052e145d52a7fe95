"""Telling a slip of the indent from other syntax errors, by whether the line reads well at another indent."""

from typing import NamedTuple

from lark import Lark, UnexpectedInput

from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Fix, Location

_STEP = "    "


class Statement(NamedTuple):
    """`start` is "top", or the kind of rule that it stands in."""

    source: str
    start: str
    at: Location

    @property
    def margin(self) -> str:
        return _margin(self.source)


def indent_slip(lark: Lark, broken: Statement, above: Statement | None, line: int) -> Diagnostic | None:
    """`above` is the statement before `broken`, and `line` the number of the one with the error."""
    if _fits(lark, broken.source, broken.start):
        return None
    lines, index = broken.source.split("\n"), line - broken.at.line
    is_later = index > 0 and _fits(lark, "\n".join(lines[:index]), broken.start)
    text = lines[index if is_later else 0]

    def slip(message: str, hint: str, margin: str) -> Diagnostic:
        start = Location(broken.at.path, line if is_later else broken.at.line, 1)
        at = Location(start.path, start.line, len(_margin(text)) + 1)
        return Diagnostic("syntax", message, at, hint, fix=Fix(start, _margin(text), margin))

    if _margin(text) and _fits(lark, text, "top"):
        return slip(tr("this line begins a definition, but is indented"), tr("remove the indent"), "")
    if is_later:
        if broken.start == "top" or not _fits(lark, text, broken.start):
            return None
        message = tr("this line is indented more than the one above, so it is read as a part of that")
        return slip(message, tr("give both lines the same indent"), broken.margin)
    if above is None:
        return None
    kind = above.source.split()[0] if above.start == "top" else above.start
    if not broken.margin and kind in lark.options.start and _begins_clause(lark, text, kind):
        message = tr("this line belongs to the rule above, but is not indented")
        return slip(message, tr("indent it"), above.margin or _STEP)
    if _fits(lark, f"{above.source}\n{text}", above.start):
        message = tr("this line goes on from the one above, but is not indented more than that")
        return slip(message, tr("indent it"), above.margin + _STEP)
    return None


def _margin(text: str) -> str:
    return text[: len(text) - len(text.lstrip())]


def _fits(lark: Lark, source: str, start: str) -> bool:
    try:
        lark.parse(source, start)
    except UnexpectedInput:
        return False
    return True


def _begins_clause(lark: Lark, text: str, kind: str) -> bool:
    """It may be unfinished. One word is no evidence, as a misspelt header also begins with a name."""
    parser = lark.parse_interactive(" ".join(text.split()[:2]), kind)
    try:
        return len(parser.exhaust_lexer()) > 1 or _fits(lark, text, kind)
    except UnexpectedInput:
        return _fits(lark, text, kind)
