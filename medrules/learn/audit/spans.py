"""Tags, boundaries and bare places: each occurrence of an expression is judged by a vote of the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from medrules.engine.extractor import Extractor
from medrules.learn.audit.cases import Case
from medrules.learn.audit.occurrences import Occurrence, Reading, find_occurrences
from medrules.model.documents import Annotation, Document

# A vote weighs the sum of what its context shares with the place being judged, in the order of `_context`.
_WEIGHTS = (0.15, 0.2, 0.3, 0.35, 0.3, 0.2, 0.4)
_RULES_VOTE = 1.0
# Labels are mostly right, so the reading in place starts ahead, and votes for it count double.
_HEAD_START = 1.0
_SHOWN = 3
_ENDING_VOTES = 3


def find(documents: Sequence[Document], extractor: Extractor) -> Iterator[Case]:
    occurrences = find_occurrences(documents, extractor)
    for expression, own in occurrences.items():
        if len({it.reading for it in own}) > 1:
            yield from _outvoted(expression, own, extractor.sources.labels)
    yield from _unlike_their_ending(occurrences)


def _context(it: Occurrence) -> tuple[object, ...]:
    tokens = it.sentence.tokens
    before, after, further = tokens[it.first - 1], tokens[it.last], tokens[it.last + 1]
    kinds = before.pos.partition("-")[0], after.pos.partition("-")[0]
    return (
        None,
        kinds[1],
        kinds,
        after.surface,
        (after.surface, further.surface),
        before.surface,
        it.place.document,
    )


def _outvoted(expression: str, occurrences: list[Occurrence], labels: tuple[str, ...]) -> Iterator[Case]:
    tallies: dict[tuple[int, object], Counter[Reading]] = defaultdict(Counter)
    by_reading: dict[Reading, list[Occurrence]] = defaultdict(list)
    for it in occurrences:
        by_reading[it.reading].append(it)
        for key in enumerate(_context(it)):
            tallies[key][it.reading] += 1
    for it in occurrences:
        votes: dict[Reading, float] = defaultdict(float, {it.reading: -sum(_WEIGHTS)})
        for weight, key in zip(_WEIGHTS, enumerate(_context(it)), strict=True):
            for reading, count in tallies[key].items():
                votes[reading] += weight * count
        # Rules that cannot give a label say nothing by not giving it.
        if it.ruled in by_reading and (it.ruled or all(span[2] in labels for own in votes for span in own)):
            votes[it.ruled] += _RULES_VOTE
        rival = max((reading for reading in votes if reading != it.reading), key=votes.__getitem__)
        score = votes[rival] / (sum(votes.values()) + votes[it.reading] + _HEAD_START)
        if not rival:
            # To overlook a mention is a commoner slip than to label what is none.
            score *= 0.6
        reason = f"so in {len(by_reading[rival])} of its {len(occurrences) - 1} other places"
        yield _case(expression, it, rival, by_reading[rival], score, reason)


def _unlike_their_ending(occurrences: dict[str, list[Occurrence]]) -> Iterator[Case]:
    """An expression that stands only once is judged by those that end in the same word."""
    endings: dict[str, dict[str, list[Occurrence]]] = defaultdict(lambda: defaultdict(list))
    lone = []
    for expression, own in occurrences.items():
        for it in own:
            if [span[:2] for span in it.reading] == [(0, len(expression))]:
                ending = it.sentence.tokens[it.last - 1].surface
                endings[ending][it.reading[0][2]].append(it)
                if len(own) == 1:
                    lone.append((expression, it, ending))
    for expression, it, ending in lone:
        counts = Counter({label: len(own) for label, own in endings[ending].items()})
        same = counts.pop(it.reading[0][2]) - 1
        for label, count in counts.most_common(1):
            rival = ((0, len(expression), label),)
            backing = count + _ENDING_VOTES * (it.ruled == rival)
            if backing >= _ENDING_VOTES and ending.isalnum():
                share = backing / (backing + counts.total() - count + 4 * same + 2)
                score = share * (0.9 if it.ruled == rival else 0.2 if it.ruled == it.reading else 0.5)
                reason = f"so in {count} of the {counts.total() + same} other spans that end in {ending}"
                yield _case(expression, it, rival, endings[ending][label], score, reason)


def _case(
    expression: str, it: Occurrence, rival: Reading, backers: list[Occurrence], score: float, reason: str
) -> Case:
    if not rival or not it.reading:
        kind = "bare"
    else:
        kind = "tag" if [span[:2] for span in rival] == [span[:2] for span in it.reading] else "boundary"
    fix = tuple(
        Annotation(*it.sentence.original(it.start + start, it.start + end), label)
        for start, end, label in rival
    )
    reason += ", and by the rules" * (bool(rival) and it.ruled == rival)
    others = tuple(backer.place for backer in backers[:_SHOWN])
    return Case(kind, score, it.place, expression, it.marks, fix, reason, others)
