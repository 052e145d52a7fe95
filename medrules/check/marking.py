"""The engine's answers, and users' words, as findings show them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from medrules.model.results import AXES, DISEASE, Mention

LISTED = 6
# The Hangul fillers and the empty Braille cell count as letters or symbols, yet show nothing.
BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def marked(text: str, mentions: Iterable[Mention]) -> str:
    """`text` with its mentions marked as in an example."""
    parts = []
    at = 0
    for mention in mentions:
        certainty, *others = ((getattr(mention.attributes, axis), values[0]) for axis, values in AXES.items())
        notes = [mention.label] if mention.label != DISEASE else [certainty[0]]
        notes += [value for value, default in [certainty, *others] if value != default]
        notes += filter(
            None, [mention.attributes.type and f"type={mention.attributes.type}", mention.section]
        )
        parts += [
            _plain(text[at : mention.start]),
            f"[{_plain(mention.text)}]({', '.join(dict.fromkeys(notes))})",
        ]
        at = mention.end
    return "".join(parts) + _plain(text[at:])


def is_invisible(char: str) -> bool:
    blank = unicodedata.category(char) in ("Cc", "Cf", "Zs", "Zl", "Zp") and char not in " \u3000"
    return blank or char in BLANK_LETTERS


def quote(word: str) -> str:
    """A word between quotes, with what cannot be seen spelt out."""
    return '"' + "".join(f"<U+{ord(char):04X}>" if is_invisible(char) else char for char in word) + '"'


def quote_some(words: Sequence[str], most: int = LISTED) -> str:
    more = f" and {len(words) - most} more" if len(words) > most else ""
    return ", ".join(map(quote, words[:most])) + more


def _plain(text: str) -> str:
    return re.sub(r"[\[\]\\]", r"\\\g<0>", text).replace("\n", r"\n")
