"""The spellings that folding hides, for systems that do not fold."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from medrules.project.sources import Sources

# Each character with variants multiplies the spellings of a term.
MAX_SPELLINGS = 32
# No spelling has one of these.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
_NARROW = {wide: code for code, wide in _WIDE.items()}
_HALF_KANA = [chr(code) for code in range(0xFF61, 0xFF9E)]
_TO_HALF_KANA = {
    ord(full): half
    for half in (kana + mark for kana in _HALF_KANA for mark in ("", "\uff9e", "\uff9f"))
    if len(full := unicodedata.normalize("NFKC", half)) == 1
}
_HALF_KANA_RUN = re.compile("[\uff61-\uff9f]+")
_SPLIT_KANA = re.compile("[ぁ-ヾ][\u3099\u309a]")
_TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_TO_HIRAGANA = {katakana: code for code, katakana in _TO_KATAKANA.items()}


def wide(text: str) -> str:
    return _full_kana(text).translate(_WIDE)


def narrow(text: str) -> str:
    """Letters, digits and signs in half width, and kana in full width, as most people type."""
    return _full_kana(text).translate(_NARROW)


def half_width(text: str) -> str:
    """Kana in half width too, as claims systems write."""
    return text.translate(_NARROW).translate(_TO_HALF_KANA)


def katakana(text: str) -> str:
    return _full_kana(text).translate(_TO_KATAKANA)


def hiragana(text: str) -> str:
    return _full_kana(text).translate(_TO_HIRAGANA)


def composed(text: str) -> str:
    """With ガ for カ and a separate mark, as macOS may save it. Full NFC would also replace some kanji."""
    return _SPLIT_KANA.sub(lambda pair: unicodedata.normalize("NFC", pair[0]), text)


def _full_kana(text: str) -> str:
    return _HALF_KANA_RUN.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)


class Speller:
    def __init__(self, sources: Sources) -> None:
        self._key = sources.normaliser.key
        groups: dict[str, list[str]] = {}
        for variant in sources.folding.variants:
            groups.setdefault(variant.to, [variant.to]).extend(variant.spellings)
        # Signs and radicals are artefacts of a conversion: text has them by accident, not as a spelling.
        self._swaps = [
            (written, [other for other in group if other != written and other.isalpha()])
            for group in groups.values()
            for written in group
        ]
        self._any = re.compile("|".join(re.escape(written) for written, _ in self._swaps) or "(?!)")

    def variants(self, term: str) -> list[str]:
        """`term`, then the other ways to write its characters that extraction takes as the same term."""
        found = dict.fromkeys([term])
        plain = _full_kana(term)
        if not self._any.search(plain):
            return [term]
        key = self._key(term)
        pending = [plain]
        for spelling in islice(pending, MAX_SPELLINGS):
            for written, others in self._swaps:
                for new in (
                    (spelling.replace(written, other) for other in others) if written in spelling else ()
                ):
                    if new not in found and self._key(new) == key:
                        found[new] = None
                        pending.append(new)
        return list(found)[:MAX_SPELLINGS]

    def spellings(self, terms: Iterable[str], *, half_kana: bool = False) -> dict[str, str]:
        """Every variant of `terms` in both widths, each with the term that it spells."""
        found = {term: term for term in terms}
        widths = (str, narrow, wide, half_width) if half_kana else (str, narrow, wide)
        for term in list(found):
            for variant in self.variants(term):
                for width in widths:
                    found.setdefault(width(variant), term)
        return found
