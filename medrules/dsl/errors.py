"""Lark's errors in a curator's words."""

import re
import unicodedata

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from medrules.model.diagnostics import Diagnostic, Location, suggest

_DESCRIPTIONS = {
    "$END": "the end of the line",
    "<END-OF-FILE>": "the end of the line",
    "NAME": "a name",
    "NUMBER": "a number",
    "QUANTIFIER": "? * +",
    "REF": "@list",
    "REGEX": "/regex/",
    "SLOT": "slot:",
    "STRING": '"word"',
}
_PIECE = re.compile(r"\w+(?:-\w+)*|.")


def describe(
    error: UnexpectedCharacters | UnexpectedToken, lark: Lark, at: Location, text: str
) -> Diagnostic:
    """`text` is the statement that starts at `at`."""
    names = (error.accepts or error.expected) if isinstance(error, UnexpectedToken) else error.allowed
    expected = sorted({_DESCRIPTIONS.get(name) or lark.get_terminal(name).pattern.value for name in names})
    wanted = f"expected {' or '.join(expected) if len(expected) < 3 else ', '.join(expected)}"
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        place = Location(at.path, at.line + (error.token.end_line or 1) - 1, error.token.end_column or 1)
        return Diagnostic("syntax", "the line ends too soon", place, wanted)

    place = Location(at.path, at.line + error.line - 1, error.column)
    piece = _PIECE.match(text, error.pos_in_stream or 0)
    found = piece[0] if piece else ""
    narrow = unicodedata.normalize("NFKC", found)
    if isinstance(error, UnexpectedCharacters) and found in ('"', "“", "”", "＂", "/"):
        what = "regex" if found == "/" else "quotation"
        return Diagnostic("syntax", f"this {what} is never closed", place, f"add the closing {found}")
    if narrow != found and narrow.isascii():
        return Diagnostic("syntax", f"{found} is full-width", place, f"type {narrow} with the IME off")
    hint = wanted
    if found[:1].isalnum() or found in ("「", "'"):
        keyword = suggest(found, (word for word in expected if word.isalpha()))
        if keyword.startswith("did you mean"):
            hint = keyword
        elif "STRING" in names:
            hint = 'put a word in "double quotes", and @ before the name of a list'
    return Diagnostic("syntax", f"unexpected {found}", place, hint)
