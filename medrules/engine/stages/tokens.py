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
CHARACTERS_AT_ONCE = 60_000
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
    tracing: bool = False,
) -> Iterator[list[Sentence]]:
    """The sentences, some at a time, each scanned and with its tokens mended."""
    for batch in in_batches(passages, lambda passage: len(passage.text)):
        texts = [passage.text for passage in batch]
        tables.bound_memory(sum(map(len, texts)))
        terms = list(map(tables.terms.search, texts))
        words = tokenize(texts)
        scans = [
            tables.scanner.scan(tokens, each.absent) for each, (tokens, _) in zip(batch, words, strict=True)
        ]
        sentences = [
            Sentence(passage, passage.text, tokens, bounds, found, scan, tracing, switched_off)
            for passage, (tokens, bounds), found, scan in zip(batch, words, terms, scans, strict=True)
        ]
        for sentence in sentences if tracing else ():
            sentence.passage.begin_trace()
        for sentence in sentences if tables.mends else ():
            mend(sentence, tables)
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            yield sentences[start : start + _SENTENCES_AT_ONCE]
