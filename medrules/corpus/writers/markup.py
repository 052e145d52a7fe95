"""Text with inline XML tags, such that a parser gives back exactly the text."""

import re
from collections.abc import Callable, Mapping, Sequence

from medrules.corpus.sheets import visible
from medrules.corpus.writing import S, pieces

DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
# A parser turns a raw CR into LF, and any raw white space in an attribute into a space.
_IN_TEXT = re.compile("[&<>\r\x7f-\x9f\u2028]")
_IN_ATTRIBUTE = re.compile('[&<>"\t\n\r\x7f-\x9f\u2028]')


def _reference(found: re.Match[str]) -> str:
    return _NAMED.get(found[0]) or f"&#{ord(found[0])};"


def escape(text: str) -> str:
    return _IN_TEXT.sub(_reference, visible(text))


def element(tag: str, attributes: Mapping[str, str], content: str) -> str:
    """`content` is already escaped."""
    given = (
        f' {name}="{_IN_ATTRIBUTE.sub(_reference, visible(value))}"' for name, value in attributes.items()
    )
    return f"<{tag}{''.join(given)}>{content}</{tag}>"


def marked_up(text: str, spans: Sequence[S], tag_of: Callable[[S], tuple[str, Mapping[str, str]]]) -> str:
    parts = (
        element(*tag_of(span), escape(part)) if span else escape(part) for part, span in pieces(text, spans)
    )
    return "".join(parts)
