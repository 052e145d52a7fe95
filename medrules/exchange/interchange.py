"""The JSON form of a lexicon, which `export --as json` writes and `import --as json` reads."""

from typing import Final

from msgspec import Struct

FORMAT: Final = 1


class JsonConcept(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str = ""
    name: str
    label: str = ""
    variants: tuple[str, ...] = ()
    reading: str = ""
    codes: dict[str, str] = {}
    source: str = ""
    note: str = ""


class JsonLexicon(Struct, frozen=True):
    format: int
    concepts: list[JsonConcept]
