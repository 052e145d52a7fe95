"""Folding of single characters: width, case and invisible characters."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping

from medrules.text.offsets import Edit

# MeCab drops ASCII spaces and misreads ASCII punctuation, so folded text has both in full width.
SPACE = "\u3000"
_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F) if not chr(code).isalnum()}
NARROW = {wide: code for code, wide in _WIDE.items()} | {ord(SPACE): ord(" ")}
_IRREGULAR = "\0"
_UNKNOWN = "\1"
_IRREGULAR_RUN = re.compile("\0+")
# A table of all of Unicode takes 9 MB, and most text stays within this plane.
_BASIC_PLANE = 0x10000
_BEYOND_BASIC = re.compile("[\U00010000-\U0010ffff]")
_VOICING = {ord("゛"): "\u3099", ord("゜"): "\u309a", ord("ﾞ"): "\u3099", ord("ﾟ"): "\u309a"}


def _is_mark(char: str) -> bool:
    return ord(char) in _VOICING or unicodedata.category(char) in ("Mn", "Me")


def fold_cluster(cluster: str) -> str:
    """Fold one character with the marks that follow it."""
    first, category = cluster[0], unicodedata.category(cluster[0])
    if first in "\r\n":
        return first
    if first in "\x0b\x0c\x85\u2028\u2029":
        return "\n"
    if category in ("Cc", "Zs"):
        return SPACE
    if category == "Cs":
        return "\ufffd"
    if unicodedata.decomposition(first).startswith("<circle>"):
        return first  # A list bullet must not become part of a number.
    plain = unicodedata.normalize("NFKC", cluster.translate(_VOICING)).lower()
    kept = (char for char in plain if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return "".join(kept).replace(" ", SPACE).translate(_WIDE)


class CharacterTable:
    """Folds character by character, learning each character when it first appears."""

    def __init__(self, variants: Mapping[str, str]) -> None:
        self._variants = str.maketrans(dict(variants))
        # `str.translate` reads a list twice as fast as a dict that fills itself.
        self._table = [_UNKNOWN] * _BASIC_PLANE

    def translate(self, text: str) -> str:
        """Keeps the length: a character that does not fold one to one becomes NUL."""
        if len(self._table) == _BASIC_PLANE and _BEYOND_BASIC.search(text):
            self._table += [_UNKNOWN] * (sys.maxunicode + 1 - _BASIC_PLANE)
        translated = text.translate(self._table)
        if _UNKNOWN not in translated:
            return translated
        for char in set(text):
            if self._table[ord(char)] == _UNKNOWN:
                folded = self.fold(char)
                self._table[ord(char)] = folded if len(folded) == 1 and not _is_mark(char) else _IRREGULAR
        return text.translate(self._table)

    def fold(self, cluster: str) -> str:
        return fold_cluster(cluster).translate(self._variants)

    def irregular(self, original: str, translated: str) -> Iterator[Edit]:
        """The edits that finish what `translate` could not do."""
        for run in _IRREGULAR_RUN.finditer(translated):
            start, stop = run.span()
            if start and _is_mark(original[start]):
                start -= 1
            while start < stop:
                end = start + 1
                while end < stop and _is_mark(original[end]):
                    end += 1
                # Normalising is quadratic in a run of marks, and only the first few can compose.
                yield start, end, self.fold(original[start : min(end, start + 4)])
                start = end
