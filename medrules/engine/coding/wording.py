"""A wording, and the record of how it came to a concept."""

from collections.abc import Container
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.clauses import Clause
from medrules.engine.compiled import Compiled
from medrules.engine.matching.nearby import NearWords
from medrules.model.diagnostics import Location
from medrules.model.results import ConceptMatch
from medrules.text.tokens import END, GUARD, START, Token


class Wording(Struct, frozen=True, gc=False):
    """A folded `text` to find a concept for. `text[start:end]` is the mention, and the rest was gathered.

    `stripped` are the matches of clauses that needed the whole sentence, each with its start and end.
    """

    text: str
    start: int
    end: int
    stripped: tuple[tuple[int, int, Compiled[Any]], ...] = ()


class Letters(Struct, gc=False):
    """A text as clauses see it, with a token for each character. Character i is at position i + 1."""

    text: str
    tokens: list[Token]
    switched_off: frozenset[Compiled[Any]]
    mention_starts: Container[int] = ()
    mention_ends: Container[int] = ()

    def is_near(self, words: NearWords) -> bool:
        return words.are_in(self.text)


@cache
def token_of(char: str) -> Token:
    return Token(char, "")


def letters_of(text: str, switched_off: frozenset[Compiled[Any]] = frozenset()) -> Letters:
    return Letters(text, [START, *map(token_of, text), END, GUARD], switched_off)


class Move(Struct, frozen=True, gc=False):
    """What was done with `text[start:end]` of a wording. `kind` and `detail` are those of a trace event.

    `at` is the lexicon entry or the row of a table behind it.
    """

    kind: str
    start: int
    end: int
    by: Compiled[Clause] | None = None
    detail: str = ""
    at: Location | None = None


class Derivation(Struct, frozen=True, gc=False):
    """The last move gives the concept, if there is one. `places` are those of its modifiers.

    `rules` are the names of the rules that made a move.
    """

    concept: ConceptMatch | None
    moves: tuple[Move, ...] = ()
    places: tuple[tuple[int, int], ...] = ()
    rules: tuple[str, ...] = ()

    def accounts_for(self, length: int) -> bool:
        """Whether the concept uses the first so many characters, with no word omitted or respelt."""
        unsure = any(move.kind in ("omit", "respell") for move in self.moves)
        return self.concept is not None and not unsure and self.moves[-1].start < length

    def as_composed(self) -> "Derivation":
        if not self.concept:
            return self
        moves = (*self.moves[:-1], replace(self.moves[-1], detail="composed"))
        return replace(self, concept=replace(self.concept, match="composed"), moves=moves)
