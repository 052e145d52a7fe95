"""From mentions to their concepts. This gathers each one's wording; `medrules.engine.coding` reads it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Postfix

from medrules.dsl.clauses import Clause, Gather, Share
from medrules.engine.coding.coder import Coder
from medrules.engine.coding.wording import Derivation, Wording
from medrules.engine.compiled import ClauseSet, Hit
from medrules.engine.sentence import Passage, Sentence, Span, Verdict
from medrules.engine.tables import Tables
from medrules.model.results import ConceptMatch, Modifier

_MOST_SHARING = 8


class _Piece(NamedTuple):
    """`text[start:end]` of the sentence, and the clause that brought it into a wording."""

    start: int
    end: int
    hit: Hit[Clause] | None = None


def find_concepts(sentence: Sentence, tables: Tables, *, may_add: bool) -> None:
    """With `may_add`, a word that shares the head of the next mention becomes a mention itself."""
    spans = sentence.spans
    for span in spans:
        coder = tables.labels[span.label].coder
        _find_concept(sentence, span, coder)
        if may_add and coder.rules.share:
            for added in _sharing(sentence, span, coder):
                others = [
                    other for other in sentence.spans if other.end <= added.start or added.end <= other.start
                ]
                sentence.passage.reading.spans = sorted([*others, added], key=lambda other: other.start)


def with_modifiers(
    passage: Passage, span: Span, verdicts: dict[str, Verdict], tables: Tables
) -> ConceptMatch:
    """A span's concept with its modifiers as this copy of the sentence spells them, and those to append."""
    concept, text = span.concept, passage.document.original
    assert concept
    modifiers = []
    for modifier, place in zip(concept.modifiers, span.modifier_places, strict=True):
        written = text[slice(*passage.original(*place))]
        modifiers.append(modifier if written == modifier.text else Modifier(written, modifier.codes))
    coder = tables.labels[span.label].coder
    for verdict in verdicts.values():
        if by := coder.rules.appends.get(verdict.value):
            modifiers.append(coder.suffix(by.clause.word.text))
            if passage.events is not None:
                passage.note(
                    "append", span.start, span.end, span.label, by, detail=modifiers[-1].text, about=span
                )
    return replace(concept, modifiers=tuple(modifiers)) if modifiers else concept


def _find_concept(sentence: Sentence, span: Span, coder: Coder) -> None:
    rules, bounds = coder.rules, sentence.bounds
    pieces = [_Piece(span.start, span.end)]
    if rules.gather_left and bounds[span.first] == span.start:
        pieces[:0] = _gathered(sentence, span, span.first, rules.gather_left, coder)
    if rules.gather_right and bounds[span.last] == span.end:
        pieces += _gathered(sentence, span, span.last, rules.gather_right, coder)
    own = span.key or sentence.text[span.start : span.end]
    derivation = coder.derive(_wording(sentence, span, pieces, own, coder), sentence.switched_off)
    if not derivation.concept and (base := sentence.tokens[span.last - 1].base) and not span.key:
        own = sentence.text[span.start : bounds[span.last - 1]] + base
        derivation = coder.derive(_wording(sentence, span, pieces, own, coder), sentence.switched_off)
    _record(sentence, span, pieces, own, derivation.as_composed() if span.defined else derivation, coder)


def _wording(sentence: Sentence, span: Span, pieces: list[_Piece], own: str, coder: Coder) -> Wording:
    """`own` is the mention's text, or its dictionary form."""
    if len(pieces) == 1 and not coder.rules.strip:
        return Wording(own, 0, len(own))
    text = sentence.text
    before = "".join([text[start:end] for start, end, _ in pieces if end <= span.start])
    after = "".join([text[start:end] for start, end, _ in pieces if start >= span.end])
    shift = len(before) - span.start
    stripped = tuple(
        (sentence.bounds[hit.first] + shift, sentence.bounds[hit.last] + shift, hit.by)
        for at in (range(span.first, span.last) if coder.rules.strip else ())
        for hit in coder.rules.strip.hits(sentence, at)  # type: ignore[union-attr]
    )
    return Wording(before + own + after, len(before), len(before) + len(own), stripped)


def _gathered(
    sentence: Sentence, span: Span, at: int, gather: ClauseSet[Gather], coder: Coder
) -> list[_Piece]:
    """The words that a `gather` clause reaches from position `at`, unless they belong to another finding."""
    if not (hit := gather.best(sentence, at)):
        return []
    gap = coder.rules.gap(hit.by, backward=gather.backward).walk(sentence.tokens, at)
    edge = next((reach for reach, _ in gap if hit.first < reach < hit.last), at)
    first, last = (hit.first, edge) if gather.backward else (edge, hit.last)
    start, end = sentence.bounds[first], sentence.bounds[last]
    if any(other.label == span.label and other.start < end and start < other.end for other in sentence.spans):
        return []
    return [_Piece(start, end, Hit(first, last, hit.by))]


def _sharing(sentence: Sentence, span: Span, coder: Coder) -> Iterator[Span]:
    """The items before a mention that make a term with its head: 胃 in 胃・大腸癌."""
    share, bounds, text = coder.rules.share, sentence.bounds, sentence.text
    assert share
    at = span.first
    for _ in range(_MOST_SHARING):
        if not (hit := share.best(sentence, at)):
            return
        gap = coder.rules.gap(hit.by, backward=True).walk(sentence.tokens, at)
        last = next((reach for reach, _ in gap if hit.first < reach), at)
        item = sentence.span(bounds[hit.first], bounds[last], span.label, hit.by.name)
        overlapped = [other for other in sentence.spans if other.start < item.end and item.start < other.end]
        if any(other.label == span.label or other.start < item.start for other in overlapped):
            return
        for head in _heads(span, text, hit, coder):
            own = text[item.start : item.end]
            derivation = coder.derive(Wording(own + text[head : span.end], 0, len(own) + span.end - head))
            if derivation.concept and not derivation.misses(len(own)):
                item.verdicts = span.verdicts
                pieces = [
                    _Piece(item.start, item.end),
                    _Piece(head, span.end, Hit(span.first, span.last, hit.by)),
                ]
                _record(sentence, item, pieces, own, derivation.as_composed(), coder)
                yield item
                break
        else:
            return
        at = hit.first


def _heads(span: Span, text: str, hit: Hit[Share], coder: Coder) -> list[int]:
    """Where the rest of a mention starts after each word that could be the item's counterpart."""
    return [
        span.start + length for length in coder.rules.item_lengths(hit.by, text[span.start : span.end - 1])
    ]


def _places(own: str, written: str, start: int) -> Iterable[int]:
    """A dictionary form or a spelt-out abbreviation is matched to what is written from both ends."""
    same = Postfix.similarity(own, written)
    end = start + len(written)
    last = max(end - same - 1, start)
    return [*(min(start + at, last) for at in range(len(own) - same)), *range(end - same, end)]


def _record(
    sentence: Sentence, span: Span, pieces: Sequence[_Piece], own: str, derivation: Derivation, coder: Coder
) -> None:
    span.concept = derivation.concept
    if len(pieces) == 1 and derivation.key == own and not (derivation.places or sentence.tracing):
        return
    # For each character of the wording, its place in the sentence.
    places: list[int] = []
    for start, end, hit in pieces:
        places += range(start, end) if hit else _places(own, sentence.text[start:end], start)
    span.modifier_places = [(places[start], places[end - 1] + 1) for start, end in derivation.places]
    for by in [*(piece.hit.by for piece in pieces if piece.hit), *(move.by for move in derivation.moves)]:
        if by:
            span.credit(by.name)
    if not sentence.tracing:
        return
    note = sentence.passage.note
    for start, end, hit in pieces:
        if hit:
            note(hit.by.clause.keyword, start, end, span.label, hit.by, about=span)
    for move in derivation.moves:
        start, end = places[move.start], places[move.end - 1] + 1
        if move.kind == "concept":
            at = coder.location(derivation.key)
            note("concept", start, end, span.label, at=at, detail=move.detail, about=span)
            continue
        note(move.kind, start, end, span.label, move.by, detail=move.detail, about=span)
        if move.at:
            note("row", start, end, span.label, at=move.at, detail=move.detail, about=span)
