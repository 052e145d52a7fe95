"""What a lexicon file holds."""

from typing import Final

from msgspec import Struct

from medrules.model.diagnostics import Diagnostic, Location
from medrules.model.folding import Folding

FORMAT: Final = 1
# The source name of terms learnt from labelled text, which are spellings and not curated concepts.
CORPUS: Final = "corpus"
# The labels of the words that a claim writes before and after a disease. Every project has them.
PREFIX: Final = "prefix"
SUFFIX: Final = "suffix"


class Concept(Struct, frozen=True, array_like=True, gc=False):
    """`label` is the entry's own or else its file's. `line` is where the entry starts."""

    id: str
    name: str
    label: str
    variants: tuple[str, ...] = ()
    codes: dict[str, str] = {}
    reading: str = ""
    source: str = ""
    note: str = ""
    line: int = 0

    @property
    def surfaces(self) -> tuple[str, ...]:
        return (self.name, *self.variants)


class ListWord(Struct, frozen=True, array_like=True):
    """In a list that is a table, `under` is the word that heads this one's row."""

    text: str
    at: Location
    under: str = ""


class WordList(Struct, frozen=True):
    name: str
    at: Location
    words: tuple[ListWord, ...]


class Lexicon(Struct, frozen=True):
    """Everything that could be read, with a diagnostic for each entry that could not.

    `source` says where the entries came from: `name`, and whatever else is known, such as `release`.
    """

    path: str
    label: str = ""
    source: dict[str, str] = {}
    concepts: list[Concept] = []
    lists: list[WordList] = []
    folding: Folding | None = None
    diagnostics: list[Diagnostic] = []

    @property
    def from_corpus(self) -> bool:
        return self.source.get("name") == CORPUS
