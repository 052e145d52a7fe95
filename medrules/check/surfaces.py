"""The names and variants of a lexicon's concepts."""

from collections.abc import Iterator
from typing import NamedTuple

from medrules.lexicon.model import Concept, Lexicon
from medrules.project.sources import Sources

_STARTER = "starter"


class Surface(NamedTuple):
    """A name or a variant, and its folded form."""

    text: str
    key: str
    lexicon: Lexicon
    concept: Concept

    @property
    def is_starter(self) -> bool:
        return is_starter(self.lexicon, self.concept)


def surfaces_of(sources: Sources, lexicon: Lexicon, wanted: set[str] | None = None) -> Iterator[Surface]:
    """A lexicon's surfaces in order of precedence; only those whose key is `wanted`, if that is given."""
    keys = sources.keys(lexicon)
    if wanted is not None and wanted.isdisjoint(keys.keys):
        return
    concepts = lexicon.concepts
    texts = [concept.name for concept in concepts]
    texts += [text for concept in concepts for text in concept.variants]
    for text, key, row in zip(texts, keys.keys, keys.rows, strict=True):
        if wanted is None or key in wanted:
            yield Surface(text, key, lexicon, concepts[row])


def is_starter(lexicon: Lexicon, concept: Concept) -> bool:
    """Whether an entry came with medrules. One that a curator adds to a starter file has another id."""
    return lexicon.source.get("name") == _STARTER and concept.id.startswith(f"{_STARTER}:")


def is_imported(lexicon: Lexicon) -> bool:
    return "baseline" in lexicon.source or "imported" in lexicon.path.split("/")
