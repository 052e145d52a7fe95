"""The words of the tables that studies read and write, which are listed in words.toml."""

import re
import tomllib
import unicodedata
from pathlib import Path

from medrules.corpus.rows import header_key

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
COLUMNS: dict[str, tuple[str, ...]] = {kind: tuple(names) for kind, names in _WORDS["columns"].items()}
_JAPANESE: dict[str, str] = _WORDS["japanese"]
_ENGLISH = {header_key(word): key for key, japanese in _JAPANESE.items() for word in (key, japanese)}


def said(word: str, language: str) -> str:
    return _JAPANESE.get(word, word) if language == "ja" else word


def read_flag(written: str) -> bool | None:
    """None for what says neither yes nor no."""
    text = unicodedata.normalize("NFKC", written).strip().lower()
    if re.fullmatch(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?", text):
        return bool(float(text))
    return next((kind == "set" for kind, words in _WORDS["flags"].items() if text in words), None)


def meant(written: str) -> str:
    """The English word for one in either language. Any other comes back as it is compared."""
    return _ENGLISH.get(key := header_key(written), key)
