"""Users' text on a terminal."""

import re
import unicodedata

from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, severity_name

_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SHOWN_AROUND_CARET = 100


def printable(text: str) -> str:
    """`text` with each character that a terminal would act on replaced by one that it only shows."""
    return _ACTIVE.sub(lambda m: chr(0x2400 + ord(m[0])) if m[0] < " " else "\ufffd", text)


def columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def render_diagnostic(diagnostic: Diagnostic, tag: str = "") -> str:
    """Compiler-style text: the place, the message, the line with a caret, and the hint."""
    at = diagnostic.at
    lines = [f"{at}: {severity_name(diagnostic.severity)}: {diagnostic.message} [{tag or diagnostic.name}]"]
    if source := diagnostic.source_line.replace("\t", " "):
        caret = max(at.column - 1, 0)
        left = max(caret - _SHOWN_AROUND_CARET, 0)
        lines.append(f"    {source[left : caret + _SHOWN_AROUND_CARET]}")
        if at.column:
            lines.append(f"    {' ' * columns(source[left:caret])}^")
    lines += ["    " + tr("see also: {place}", place=place) for place in diagnostic.related]
    if witness := diagnostic.witness:
        lines.append("    " + tr("witness: {text}", text=witness.text))
        lines += [f"      {answer}" for answer in witness.answers()]
    if diagnostic.hint:
        lines.append("    " + tr("hint: {hint}", hint=diagnostic.hint))
    return printable("\n".join(lines))
