"""Mending the tokens, so that a word is seen whatever the tokenizer made of it and of its neighbours."""

from bisect import bisect_right
from collections.abc import Collection
from itertools import accumulate

from medrules.dsl.clauses import Close, Cut
from medrules.engine.known_words import KnownWords
from medrules.engine.scanner import winners
from medrules.engine.sentence import Sentence
from medrules.engine.tables import Tables
from medrules.text.characters import SPACE
from medrules.text.offsets import rewrite
from medrules.text.tokens import tokenize_cut

_MOST_COMPARED = 200
# A word of this length is not part of another word by chance.
_LONG_WORD = 4


def mend(sentence: Sentence, tables: Tables) -> None:
    """Close stray spaces, and then cut the tokens that hide a known word."""
    known = tables.known_words
    cues = list(known.search_cues(sentence.text)) if known else []
    if SPACE in sentence.text and (gaps := _stray(sentence, cues, tables)):
        sentence.text, sentence.passage.reading.closed = rewrite(sentence.text, gaps)
        sentence.terms = tables.terms.search(sentence.text)
        _retokenize(sentence, (), tables)
        cues = list(known.search_cues(sentence.text)) if known else []
    cuts = _declared_cuts(sentence, tables) if Cut in sentence.scan else set()
    if known:
        cuts |= _hidden_edges(sentence, sentence.terms + cues, known)
    if cuts:
        _retokenize(sentence, cuts, tables)


def _retokenize(sentence: Sentence, cuts: Collection[int], tables: Tables) -> None:
    sentence.tokens, sentence.bounds = tokenize_cut(sentence.text, cuts)
    sentence.scan = tables.scanner.scan(sentence.tokens, sentence.passage.absent)


def _stray(sentence: Sentence, cues: list[tuple[int, str]], tables: Tables) -> list[tuple[int, int, str]]:
    """The edits that remove what `close` clauses match, and the spaces inside cue words."""
    gaps, known = {}, tables.known_words
    for last, cue in cues:
        if known and cue in known.spaced_cues:
            at = last + 1 - len(cue) + cue.index(SPACE)
            # What follows the space may be the start of a term instead.
            if not any(end > last and end - len(term) == at for end, term in sentence.terms):
                gaps[at] = at + 1
    for hit in winners(sentence, sentence.scan[Close]) if Close in sentence.scan else ():
        if (
            sentence.bounds[hit.last] == sentence.bounds[hit.first] + 1
            and sentence.tokens[hit.first].surface == SPACE
        ):
            gaps[sentence.bounds[hit.first]] = sentence.bounds[hit.last]
            if sentence.tracing:
                sentence.note_hit("close", hit)
    return [(start, gaps[start], "") for start in sorted(gaps)] if len(gaps) < len(sentence.text) else []


def _declared_cuts(sentence: Sentence, tables: Tables) -> set[int]:
    cuts: set[int] = set()
    for hit in winners(sentence, sentence.scan[Cut]):
        lengths = [len(tables.normaliser.key(word.text)) for word in hit.by.clause.words[:-1]]
        inner = {sentence.bounds[hit.first] + length for length in accumulate(lengths)}
        if new := {
            at
            for at in inner.difference(sentence.bounds[hit.first : hit.last])
            if at < sentence.bounds[hit.last]
        }:
            cuts |= new
            if sentence.tracing:
                sentence.note_hit("cut", hit)
    return cuts


def _hidden_edges(sentence: Sentence, words: list[tuple[int, str]], known: KnownWords) -> set[int]:
    """The edges of terms and cues that lie inside a token which is a mistake for two known words."""
    bounds = set(sentence.bounds)
    cuts: set[int] = set()
    for last, word in words:
        start, end = last + 1 - len(word), last + 1
        if start in bounds and end in bounds:
            continue
        if start not in bounds and not _parts_two_words(sentence, start, start, end, known):
            continue
        if end not in bounds and not _parts_two_words(sentence, end, start, end, known):
            continue
        edges = {start, end} - bounds
        if not any(
            other_last + 1 - len(other) < at <= other_last
            and len(other) >= len(word)
            and other_last + 1 in bounds
            and other_last + 1 - len(other) in bounds
            for other_last, other in words[:_MOST_COMPARED]
            for at in edges
        ):
            cuts.update(edges)
            if sentence.tracing:
                sentence.passage.note("cut", start, end)
    return cuts


def _parts_two_words(sentence: Sentence, at: int, start: int, end: int, known: KnownWords) -> bool:
    """Whether another known word meets `text[start:end]` at `at`, and one of the two runs on past the token.

    A token that is itself known stands, and so does one that is only made of short known words.
    """
    index = bisect_right(sentence.bounds, at) - 1
    token, low, high = sentence.tokens[index], sentence.bounds[index], sentence.bounds[index + 1]
    if token.surface in known or token.base in known:
        return False
    if at == start:
        left, right = known.reach_before(sentence.text, at), end
    else:
        left, right = start, known.reach_after(sentence.text, at)
    return left <= low and high <= right and ((left, right) != (low, high) or end - start >= _LONG_WORD)
