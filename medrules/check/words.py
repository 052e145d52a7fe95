"""The words and terms that lints examine one by one, and edits to them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from medrules.check.subject import Subject, shared
from medrules.dsl import syntax
from medrules.dsl.syntax import Word
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Fix, Location

# `propose` and `import` read these lists themselves. Their words are bits of spelling, not things to match.
_READ_BY_COMMANDS = ("variant-", "import-")


class Surface(NamedTuple):
    """A name or a variant, and its folded form."""

    text: str
    key: str
    lexicon: Lexicon
    concept: Concept


def is_matched_list(name: str) -> bool:
    return not name.startswith(_READ_BY_COMMANDS)


def surfaces_of(subject: Subject, lexicon: Lexicon, wanted: set[str] | None = None) -> Iterator[Surface]:
    """A lexicon's surfaces in order of precedence; only those whose key is `wanted`, if that is given."""
    keys = subject.keys(lexicon)
    if wanted is not None and wanted.isdisjoint(keys.keys):
        return
    concepts = lexicon.concepts
    texts = [concept.name for concept in concepts] + [text for it in concepts for text in it.variants]
    for text, key, row in zip(texts, keys.keys, keys.rows, strict=True):
        if wanted is None or key in wanted:
            yield Surface(text, key, lexicon, concepts[row])


@shared
def surfaces(subject: Subject) -> list[Surface]:
    return [surface for lexicon in subject.lexicons for surface in surfaces_of(subject, lexicon)]


def place_of(subject: Subject, surface: Surface) -> Location:
    return subject.place(surface.lexicon, surface.concept, surface.text)


@shared
def list_words(subject: Subject) -> list[Word]:
    lists = (words for name, words in subject.sources.lists.items() if is_matched_list(name))
    return [word for words in lists for word in words if subject.examines(word.at.path)]


@shared
def inline_words(subject: Subject) -> list[Word]:
    parts = (part for _, pattern in subject.patterns() for part in syntax.walk(pattern))
    return [part for part in parts if isinstance(part, Word)]


def respelling(subject: Subject, at: Location, old: str, new: str) -> Fix | None:
    """A fix for the word at `at`, unless it is written with escapes or nothing would be left of it."""
    rest = subject.line(at)[at.column - 1 :]
    start = int(not rest.startswith(old))
    if at.column and new and rest.startswith(old, start):
        return Fix(Location(at.path, at.line, at.column + start), old, new)
    return None


def removal(subject: Subject, at: Location, word: str) -> Fix | None:
    """A fix that takes the word at `at` out of its list or choice, with one separator."""
    line = subject.line(at)
    written = re.compile(rf"""["'“”＂]?{re.escape(word)}["'“”＂]?""").match(line, at.column - 1)
    if not written:
        return None
    before, after = line[: written.start()], line[written.end() :]
    if before.strip() in ("", "-") and after.strip() in ("", ","):
        # A flow list's closing line, or the only word of a line, leaves the line empty.
        return Fix(Location(at.path, at.line, 1), line, "")
    if separator := re.search(r"(?<=\S)\s*[,|]\s*$|(?<=[\"”＂])\s+$", before):
        return Fix(Location(at.path, at.line, separator.start() + 1), separator[0] + written[0], "")
    if separator := re.match(r"\s*[,|]\s*|\s+(?=[\"“＂])", after):
        return Fix(at, written[0] + separator[0], "")
    return None
