"""From mentions to their concepts. This gathers each one's wording; `medrules.engine.coding` reads it."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Postfix

from medrules.dsl.clauses import Append, Gather, Share
from medrules.engine.coding.coder import Coder
from medrules.engine.coding.wording import Derivation, Wording
from medrules.engine.compiled import Compiled, Hit
from medrules.engine.sentence import Passage, Sentence, Span, Verdict
from medrules.engine.stages.cores import find_core
from medrules.engine.tables import Tables
from medrules.model.results import ConceptMatch, Modifier

_MOST_SHARING = 8


class _Piece(NamedTuple):
    """`text[start:end]` of the sentence, and the clause that brought it into a wording."""

    start: int
    end: int
    by: Compiled[Any]


def find_concepts(sentence: Sentence, tables: Tables, *, may_add: bool) -> None:
    """With `may_add`, a word that shares the head of the next mention becomes a mention itself."""
    for span in sentence.spans:
        coder = tables.labels[span.label].coder
        if coder.rules.only_strips and not span.defined:
            find_core(sentence, span, tables)
            continue
        before = coder.rules.before and coder.rules.before.best(sentence, span.first)
        after = coder.rules.after and coder.rules.after.best(sentence, span.last)
        if not (before or after or span.key or sentence.tracing):
            span.concept = coder.settled.get(sentence.text[span.start : span.end])
            if span.concept:
                continue
        left = _gathered(sentence, span, before, coder) if before else None
        right = _gathered(sentence, span, after, coder) if after else None
        _find_concept(sentence, span, left, right, coder)
        if after and span.concept and type(after.by.clause) is Append:
            _append(sentence, span, after, coder)
        if before and may_add and type(before.by.clause) is Share:
            for item in _sharing(sentence, span, before, coder):
                apart = [other for other in sentence.spans if not _overlap(other, item)]
                sentence.passage.reading.spans = sorted([*apart, item], key=attrgetter("start"))


def with_modifiers(
    passage: Passage, span: Span, verdicts: dict[str, Verdict], tables: Tables
) -> ConceptMatch | None:
    """A span's concept with its modifiers as this copy of the sentence spells them, and those to append."""
    concept, coder = span.concept, tables.labels[span.label].coder
    if not concept:
        return None
    modifiers = concept.modifiers
    for at, place in enumerate(span.modifier_places):
        start, end = passage.original(*place)
        if (written := passage.document.original[start:end]) != modifiers[at].text:
            modifiers = (*modifiers[:at], Modifier(written, modifiers[at].codes), *modifiers[at + 1 :])
    for verdict in verdicts.values():
        if by := coder.rules.appends.get(verdict.value):
            modifiers += (coder.suffix(by.clause.word.text),)
            if passage.events is not None:
                passage.note(
                    "append", span.start, span.end, span.label, by, detail=modifiers[-1].text, about=span
                )
    return concept if modifiers is concept.modifiers else replace(concept, modifiers=modifiers)


def _find_concept(
    sentence: Sentence, span: Span, left: _Piece | None, right: _Piece | None, coder: Coder
) -> None:
    text = sentence.text
    name = span.key or text[span.start : span.end]
    derivation = coder.derive(_wording(sentence, span, name, left, right, coder), sentence.switched_off)
    if not (derivation.concept or span.key) and (base := sentence.tokens[span.last - 1].base):
        name = text[span.start : sentence.bounds[span.last - 1]] + base
        derivation = coder.derive(_wording(sentence, span, name, left, right, coder), sentence.switched_off)
    _record(sentence, span, name, left, right, derivation.as_composed() if span.defined else derivation)


def _wording(
    sentence: Sentence, span: Span, name: str, left: _Piece | None, right: _Piece | None, coder: Coder
) -> Wording:
    """`name` is the mention's text, its dictionary form or what it stands for."""
    strip = coder.rules.strip
    if not (left or right or strip):
        return Wording(name, 0, len(name))
    before, after = (sentence.text[piece.start : piece.end] if piece else "" for piece in (left, right))
    shift, bounds = len(before) - span.start, sentence.bounds
    hits = [hit for at in range(span.first, span.last) for hit in strip.hits(sentence, at)] if strip else ()
    stripped = tuple((bounds[hit.first] + shift, bounds[hit.last] + shift, hit.by) for hit in hits)
    return Wording(before + name + after, len(before), len(before) + len(name), stripped)


def _without_gap(sentence: Sentence, at: int, hit: Hit[Any], coder: Coder) -> _Piece:
    """The words of a `gather` or `share` that starts from position `at`, less those it reaches across."""
    backward = hit.last == at
    gaps = coder.rules.gap(hit.by, backward=backward).walk(sentence.tokens, at)
    edge = next((reach for reach, _ in gaps if hit.first < reach < hit.last), at)
    first, last = (hit.first, edge) if backward else (edge, hit.last)
    return _Piece(sentence.bounds[first], sentence.bounds[last], hit.by)


def _gathered(sentence: Sentence, span: Span, hit: Hit[Any], coder: Coder) -> _Piece | None:
    """Nothing is gathered from the middle of a token or of another finding."""
    at, edge = (span.first, span.start) if hit.last == span.first else (span.last, span.end)
    if type(hit.by.clause) is not Gather or sentence.bounds[at] != edge:
        return None
    piece = _without_gap(sentence, at, hit, coder)
    for other in sentence.spans:
        is_cut = other.start < piece.start < other.end or other.start < piece.end < other.end
        if is_cut and other.label == span.label:
            return None
    return piece


def _append(sentence: Sentence, span: Span, hit: Hit[Any], coder: Coder) -> None:
    assert span.concept
    start, end = sentence.bounds[hit.first], sentence.bounds[hit.last]
    modifier = coder.suffix(sentence.text[start:end])
    span.concept = replace(span.concept, modifiers=(*span.concept.modifiers, modifier))
    span.modifier_places = [*span.modifier_places, (start, end)]
    span.credit(hit.by.name)
    if sentence.tracing:
        sentence.note_hit("append", hit, span, modifier.text)


def _sharing(sentence: Sentence, span: Span, first: Hit[Any], coder: Coder) -> Iterator[Span]:
    """The items before a mention that make a term with its head, the nearest first: 胃 in 胃・大腸癌."""
    assert coder.rules.before
    text, hit = sentence.text, first
    for _ in range(_MOST_SHARING):
        start, end, by = _without_gap(sentence, hit.last, hit, coder)
        item = sentence.span(start, end, span.label, by.name)
        overlapped = (other for other in sentence.spans if _overlap(other, item))
        if any(other.label == span.label or other.start < start for other in overlapped):
            return
        for length in coder.rules.item_lengths(by, text[span.start : span.end - 1]):
            head = _Piece(span.start + length, span.end, by)
            whole = text[start:end] + text[head.start : head.end]
            derivation = coder.derive(Wording(whole, 0, len(whole)), sentence.switched_off)
            if derivation.accounts_for(end - start):
                break
        else:
            return
        item.verdicts = span.verdicts
        _record(sentence, item, text[start:end], None, head, derivation.as_composed())
        yield item
        following = coder.rules.before.best(sentence, hit.first)
        if not following or type(following.by.clause) is not Share:
            return
        hit = following


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def _record(
    sentence: Sentence,
    span: Span,
    name: str,
    left: _Piece | None,
    right: _Piece | None,
    derivation: Derivation,
) -> None:
    span.concept = derivation.concept
    pieces = [piece for piece in (left, right) if piece] if left or right else ()
    for piece in pieces:
        span.credit(piece.by.name)
    for rule in derivation.rules:
        span.credit(rule)
    if not (derivation.places or sentence.tracing):
        return
    # For each character of the wording, its place in the sentence.
    places = _places(name, sentence.text[span.start : span.end], span.start)
    if pieces:
        places = [*(range(*left[:2]) if left else ()), *places, *(range(*right[:2]) if right else ())]
    span.modifier_places = [(places[start], places[end - 1] + 1) for start, end in derivation.places]
    if not sentence.tracing:
        return
    note = sentence.passage.note
    for start, end, by in pieces:
        note(by.clause.keyword, start, end, span.label, by, about=span)
    for move in derivation.moves:
        start, end = places[move.start], places[move.end - 1] + 1
        note(move.kind, start, end, span.label, move.by, at=move.at, detail=move.detail, about=span)
        if move.by and move.at:
            note("row", start, end, span.label, at=move.at, detail=move.detail, about=span)


def _places(name: str, written: str, start: int) -> Sequence[int]:
    """A dictionary form or a spelt-out abbreviation is matched to what is written from both ends."""
    end = start + len(written)
    if name == written:
        return range(start, end)
    same = Postfix.similarity(name, written)
    last = max(end - same - 1, start)
    differing = [min(start + at, last) for at in range(len(name) - same)]
    return [*differing[:-1], *[last] * bool(differing), *range(end - same, end)]
