"""The translations: a folder for each language, with a PO file for each package."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def translations(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    import polib

    entries = (entry for path in sorted((FOLDER / language).glob("*.po")) for entry in polib.pofile(path))
    return {entry.msgid: text for entry in entries if (text := entry.msgstr or entry.msgstr_plural.get(0))}
