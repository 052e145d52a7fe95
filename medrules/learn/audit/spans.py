"""Tags, boundaries and bare places: each occurrence of an expression is judged by a vote of the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from medrules.engine import Extractor
from medrules.learn.audit.cases import Case
from medrules.learn.audit.occurrences import Occurrence, Reading, find_occurrences
from medrules.messages import tr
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
    for expression, alike in occurrences.items():
        if len({occurrence.reading for occurrence in alike}) > 1:
            yield from _outvoted(expression, alike, extractor.sources.labels)
    yield from _unlike_their_ending(occurrences)


def _context(occurrence: Occurrence) -> tuple[object, ...]:
    tokens = occurrence.sentence.tokens
    before, after, further = (
        tokens[occurrence.first - 1],
        tokens[occurrence.last],
        tokens[occurrence.last + 1],
    )
    kinds = before.pos.partition("-")[0], after.pos.partition("-")[0]
    return (
        None,
        kinds[1],
        kinds,
        after.surface,
        (after.surface, further.surface),
        before.surface,
        occurrence.place.document,
    )


def _outvoted(expression: str, occurrences: list[Occurrence], labels: tuple[str, ...]) -> Iterator[Case]:
    tallies: dict[tuple[int, object], Counter[Reading]] = defaultdict(Counter)
    by_reading: dict[Reading, list[Occurrence]] = defaultdict(list)
    for occurrence in occurrences:
        by_reading[occurrence.reading].append(occurrence)
        for key in enumerate(_context(occurrence)):
            tallies[key][occurrence.reading] += 1
    for occurrence in occurrences:
        votes: dict[Reading, float] = defaultdict(float, {occurrence.reading: -sum(_WEIGHTS)})
        for weight, key in zip(_WEIGHTS, enumerate(_context(occurrence)), strict=True):
            for reading, count in tallies[key].items():
                votes[reading] += weight * count
        # Rules that cannot give a label say nothing by not giving it.
        if occurrence.ruled in by_reading and (
            occurrence.ruled or all(span[2] in labels for vote in votes for span in vote)
        ):
            votes[occurrence.ruled] += _RULES_VOTE
        rival = max((reading for reading in votes if reading != occurrence.reading), key=votes.__getitem__)
        score = votes[rival] / (sum(votes.values()) + votes[occurrence.reading] + _HEAD_START)
        if not rival:
            # To overlook a mention is a commoner slip than to label what is none.
            score *= 0.6
        reason = tr(
            "so in {count} of its {other} other places",
            count=len(by_reading[rival]),
            other=len(occurrences) - 1,
        )
        yield _case(expression, occurrence, rival, by_reading[rival], score, reason)


def _unlike_their_ending(occurrences: dict[str, list[Occurrence]]) -> Iterator[Case]:
    """An expression that stands only once is judged by those that end in the same word."""
    endings: dict[str, dict[str, list[Occurrence]]] = defaultdict(lambda: defaultdict(list))
    lone = []
    for expression, alike in occurrences.items():
        for occurrence in alike:
            if [span[:2] for span in occurrence.reading] == [(0, len(expression))]:
                ending = occurrence.sentence.tokens[occurrence.last - 1].surface
                endings[ending][occurrence.reading[0][2]].append(occurrence)
                if len(alike) == 1:
                    lone.append((expression, occurrence, ending))
    for expression, occurrence, ending in lone:
        counts = Counter({label: len(voters) for label, voters in endings[ending].items()})
        same = counts.pop(occurrence.reading[0][2]) - 1
        for label, count in counts.most_common(1):
            rival = ((0, len(expression), label),)
            backing = count + _ENDING_VOTES * (occurrence.ruled == rival)
            if backing >= _ENDING_VOTES and ending.isalnum():
                share = backing / (backing + counts.total() - count + 4 * same + 2)
                score = share * (
                    0.9
                    if occurrence.ruled == rival
                    else 0.2
                    if occurrence.ruled == occurrence.reading
                    else 0.5
                )
                reason = tr(
                    "so in {count} of the {counts} other spans that end in {ending}",
                    count=count,
                    counts=counts.total() + same,
                    ending=ending,
                )
                yield _case(expression, occurrence, rival, endings[ending][label], score, reason)


def _case(
    expression: str,
    occurrence: Occurrence,
    rival: Reading,
    backers: list[Occurrence],
    score: float,
    reason: str,
) -> Case:
    if not rival or not occurrence.reading:
        kind = "bare"
    else:
        kind = (
            "tag" if [span[:2] for span in rival] == [span[:2] for span in occurrence.reading] else "boundary"
        )
    fix = tuple(
        Annotation(*occurrence.sentence.original(occurrence.start + start, occurrence.start + end), label)
        for start, end, label in rival
    )
    reason += tr(", and by the rules") * (bool(rival) and occurrence.ruled == rival)
    others = tuple(backer.place for backer in backers[:_SHOWN])
    return Case(kind, score, occurrence.place, expression, occurrence.marks, fix, reason, others)
