"""Phrases and heads from GiNZA, in place of the built-in chunker's."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from medrules.engine.sentence import Phrase, Sentence
from medrules.extras import missing_extra
from medrules.model.diagnostics import MedrulesError

# Sudachi, GiNZA's tokenizer, refuses input over 49,149 bytes.
_MAX_CHARACTERS = 10_000


def ginza_chunker(
    for_long_sentences: Callable[[Sentence], list[Phrase]],
) -> Callable[[Sentence], list[Phrase]]:
    try:
        import ginza
        import spacy

        parse = spacy.load("ja_ginza", exclude=["ner"])
    except (ImportError, OSError):
        raise MedrulesError(missing_extra("ginza", 'phrases = "ginza"')) from None

    def chunk(sentence: Sentence) -> list[Phrase]:
        if len(sentence.text) > _MAX_CHARACTERS:
            return for_long_sentences(sentence)
        end = len(sentence.tokens) - 2

        def position(offset: int) -> int:
            return bisect_left(sentence.bounds, offset, 1)

        spans = [span for part in parse(sentence.text).sents for span in ginza.bunsetu_spans(part)]
        # The two tokenizers differ, so each of GiNZA's edges moves to the next edge of ours.
        firsts = sorted({1, *(position(span.start_char) for span in spans)} - {end})
        phrases = [Phrase(first, last) for first, last in zip(firsts, [*firsts[1:], end], strict=True)]
        for span in spans:
            index = bisect_right(firsts, position(span.start_char)) - 1
            head = bisect_right(firsts, position(span.root.head.idx)) - 1
            if head > index:
                phrases[index].head = head
        return phrases

    return chunk
