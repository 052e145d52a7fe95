"""Users' words as findings show them."""

import unicodedata
from collections.abc import Sequence

from medrules.messages import tr

LISTED = 6
# The Hangul fillers and the empty Braille cell count as letters or symbols, yet show nothing.
BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def is_invisible(char: str) -> bool:
    blank = unicodedata.category(char) in ("Cc", "Cf", "Zs", "Zl", "Zp") and char not in " \u3000"
    return blank or char in BLANK_LETTERS


def quote(word: str) -> str:
    """A word between quotes, with what cannot be seen spelt out."""
    return '"' + "".join(f"<U+{ord(char):04X}>" if is_invisible(char) else char for char in word) + '"'


def quote_some(words: Sequence[str], most: int = LISTED) -> str:
    more = tr(" and {count} more", count=len(words) - most) if len(words) > most else ""
    return ", ".join(map(quote, words[:most])) + more
