"""Finding candidates: lexicon terms by Aho-Corasick, and match rules."""

import re
from bisect import bisect_left, bisect_right
from typing import TypeAlias

from medrules.engine.automaton import Entry
from medrules.engine.sentence import Sentence, Span
from medrules.engine.survey import winners
from medrules.engine.tables import INFLECTED, Tables
from medrules.engine.terms import Origin

# Sorting gives the order of precedence: (-length, rule order, start, label, end, what found it).
# A term has order -1, so it beats a rule of the same length.
Candidate: TypeAlias = tuple[int, int, int, str, int, Origin | Entry]

# The tokenizer often cuts medical words in the wrong place, so a term this long is trusted over it.
_TRUSTED_KANJI = 3
_TRUSTED_KANA = 5
_KANJI_RUN = re.compile("[\u3400-\u9fff]+(?=[ぁ-ん])")


def find_candidates(sentence: Sentence, tables: Tables) -> list[Candidate]:
    text, tokens, bounds = sentence.text, sentence.tokens, sentence.bounds
    found: list[Candidate] = []
    for last, (length, origin) in sentence.terms:
        end = last + 1
        start = end - length
        # The bounds at or after each end of the term.
        left, right = bounds[bisect_left(bounds, start)], bounds[bisect_left(bounds, end)]
        if (left == start and right == end) or (_outside_latin_words if tables.loose else _stands_alone)(
            text, start, end, left > start, right > end
        ):
            found.append((-length, -1, start, origin.label, end, origin))
        elif sentence.events is not None:
            sentence.note("misaligned", start, end, origin.label, at=tables.terms.location(text[start:end]))
    surveyed = sentence.survey
    for label, own in tables.labels.items():
        for first, last, entry in winners(tokens, surveyed[own.matches]) if own.matches in surveyed else ():
            start, end = bounds[first], bounds[last]
            if entry is not INFLECTED:
                if start < end:
                    found.append((start - end, entry.order, start, label, end, entry))
            elif (
                text[start:end] not in tables.terms
                and _dictionary_form(sentence, start, last) in tables.terms
            ):
                found.append((start - end, -1, start, label, end, entry))
    return found


def _stands_alone(text: str, start: int, end: int, cuts_first: bool, cuts_last: bool) -> bool:
    """Whether a term that starts or ends inside a token is still a word of its own."""
    length = end - start
    if cuts_first:
        # A term that is a phrase is trusted only as far as its first word goes.
        word = _KANJI_RUN.match(text, start, end)
        trusted = len(word[0]) if word and word.end() < end else length
        if not _may_cut(text[start], text[start - 1], trusted + (not cuts_last)):
            return False
    return not cuts_last or _may_cut(text[end - 1], text[end], length)


def _outside_latin_words(text: str, start: int, end: int, cuts_first: bool, cuts_last: bool) -> bool:
    """Letter case is folded, so even a plain substring search must not find DM in admission."""
    ends = (start, cuts_first), (end, cuts_last)
    return not any(cuts and text[at - 1 : at + 1].isascii() for at, cuts in ends)


def _may_cut(inner: str, outer: str, length: int) -> bool:
    if inner >= "\u3400":
        return length >= _TRUSTED_KANJI
    if inner.isascii():
        return not outer.isascii()
    return length >= _TRUSTED_KANA and not ("ァ" <= inner <= "ー" and "ァ" <= outer <= "ー")


def _dictionary_form(sentence: Sentence, start: int, last: int) -> str:
    base = sentence.tokens[last - 1].base
    return base and sentence.text[start : sentence.bounds[last - 1]] + base


def term_key(sentence: Sentence, candidate: Candidate) -> str:
    """The lexicon term behind a candidate; empty when a rule found it."""
    _, order, start, _, end, finder = candidate
    if finder is INFLECTED:
        return _dictionary_form(sentence, start, bisect_left(sentence.bounds, end))
    return sentence.text[start:end] if order < 0 else ""


def make_span(sentence: Sentence, start: int, end: int, label: str, rule: str) -> Span:
    bounds = sentence.bounds
    return Span(start, end, bisect_right(bounds, start) - 1, bisect_left(bounds, end), label, (rule,))


def span_of(sentence: Sentence, candidate: Candidate, tables: Tables) -> Span:
    _, order, start, label, end, finder = candidate
    bounds = sentence.bounds
    first, last = bisect_right(bounds, start) - 1, bisect_left(bounds, end)
    token = sentence.tokens[last - 1]
    if finder is INFLECTED:
        key = term_key(sentence, candidate)
        return Span(start, end, first, last, label, (tables.terms.entries(key)[0][0].path,), key, True)
    if order >= 0:
        assert isinstance(finder, Entry)
        return Span(start, end, first, last, label, (finder.name,), "", bool(token.base), finder.rule.type)
    # A term that is listed as it stands, like a noun made from a verb, is one only in dictionary form.
    return Span(start, end, first, last, label, (finder.name,), "", token.base == token.surface)
