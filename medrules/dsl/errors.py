"""Lark's errors in a curator's words."""

import re
import unicodedata

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Fix, Location, nearest, suggest

_DESCRIPTIONS = {
    "$END": deferred("the end of the line"),
    "<END-OF-FILE>": deferred("the end of the line"),
    "NAME": deferred("a name"),
    "NUMBER": deferred("a number"),
    "QUANTIFIER": "? * +",
    "REF": deferred("@list"),
    "REGEX": deferred("/regex/"),
    "SLOT": deferred("slot:"),
    "STRING": deferred('"word"'),
}
_PIECE = re.compile(r"\w+(?:-\w+)*|.")


def describe(
    error: UnexpectedCharacters | UnexpectedToken, lark: Lark, at: Location, text: str
) -> Diagnostic:
    """`text` is the statement that starts at `at`."""
    names = (error.accepts or error.expected) if isinstance(error, UnexpectedToken) else error.allowed
    literals = {lark.get_terminal(name).pattern.value for name in names if name not in _DESCRIPTIONS}
    expected = sorted(literals | {tr(_DESCRIPTIONS[name]) for name in names if name in _DESCRIPTIONS})
    choices = tr(" or ").join(expected) if len(expected) < 3 else ", ".join(expected)
    wanted = tr("expected {choices}", choices=choices)
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        place = Location(at.path, at.line + (error.token.end_line or 1) - 1, error.token.end_column or 1)
        return Diagnostic("syntax", tr("the line ends too soon"), place, wanted)

    place = Location(at.path, at.line + error.line - 1, error.column)
    piece = _PIECE.match(text, error.pos_in_stream or 0)
    found = piece[0] if piece else ""
    narrow = unicodedata.normalize("NFKC", found)
    if isinstance(error, UnexpectedCharacters) and found in ('"', "“", "”", "＂", "/"):
        message = tr("this regex is never closed") if found == "/" else tr("this quotation is never closed")
        return Diagnostic("syntax", message, place, tr("add the closing {found}", found=found))
    if narrow != found and narrow.isascii():
        message = tr("{found} is full-width", found=found)
        hint = tr("type {narrow} with the IME off", narrow=narrow)
        return Diagnostic("syntax", message, place, hint, fix=Fix(place, found, narrow))
    hint = wanted
    if found in (",", "、") and "STRING" in names:
        hint = tr("put spaces between the words of a list, and | between the choices of a pattern")
    if found[:1].isalnum() or found in ("「", "'"):
        keywords = [word for word in literals if word.isalpha()]
        if nearest(found, keywords):
            hint = suggest(found, keywords)
        elif "STRING" in names:
            hint = tr('put a word in "double quotes", and @ before the name of a list')
    return Diagnostic("syntax", tr("unexpected {found}", found=found), place, hint)
