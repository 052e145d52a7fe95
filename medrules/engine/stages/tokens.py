"""From passages to sentences with tokens."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from medrules.engine.compiled import Compiled
from medrules.engine.sentence import Passage, Sentence
from medrules.engine.stages.mending import mend
from medrules.engine.tables import Tables
from medrules.text.tokens import tokenize

T = TypeVar("T")

# The tokenizer's tables and ours push each other out of the processor's cache, so each runs for a good while.
CHARACTERS_AT_ONCE = 120_000
# Few enough that what one stage makes is still in that cache for the next.
_SENTENCES_AT_ONCE = 100


def in_batches(items: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    room = CHARACTERS_AT_ONCE
    for item in items:
        batch.append(item)
        if (room := room - length(item) - 1) <= 0:
            yield batch
            batch, room = [], CHARACTERS_AT_ONCE
    if batch:
        yield batch


def tokenized(
    passages: list[Passage],
    tables: Tables,
    switched_off: frozenset[Compiled[Any]] = frozenset(),
    *,
    skip_idle: bool = False,
    tracing: bool = False,
) -> Iterator[list[Sentence]]:
    """The sentences, some at a time. With `skip_idle`, those that nothing could match are left out."""
    search, may_match, scan = tables.terms.search, tables.may_match, tables.scanner.scan
    for batch in in_batches(passages, lambda passage: len(passage.text)):
        tables.bound_memory(sum(len(passage.text) for passage in batch))
        searched = [(passage, search(passage.text)) for passage in batch]
        if skip_idle:
            searched = [(passage, terms) for passage, terms in searched if terms or may_match(passage.text)]
        words = tokenize([passage.text for passage, _ in searched])
        sentences = []
        for (passage, terms), (tokens, bounds) in zip(searched, words, strict=True):
            if tracing:
                passage.begin_trace()
            sentences.append(
                Sentence(passage, passage.text, tokens, bounds, terms, scan(tokens), tracing, switched_off)
            )
        for sentence in sentences if tables.mends else ():
            mend(sentence, tables)
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            yield sentences[start : start + _SENTENCES_AT_ONCE]
