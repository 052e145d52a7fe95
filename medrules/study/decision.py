"""From one patient's hits to a status with its reasons."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from medrules.model.results import MODALITIES
from medrules.study.conditions import (
    EXCLUDED,
    INCLUDED,
    REVIEW,
    STATUSES,
    All,
    AnyOf,
    Clause,
    Condition,
    Criterion,
    Not,
    criteria,
)
from medrules.study.evidence import OTHER_CODE, RELATED_CODE, RESOLVED, Hit

MOST_EVIDENCE = 3
_Hits = dict[Criterion, list[Hit]]


class Evidence(Struct, frozen=True):
    """The sentence is `before`, `text` and `after` together."""

    note: str
    date: date | None
    modality: str
    before: str
    text: str
    after: str


class Row(Struct, frozen=True, omit_defaults=True):
    """`notes` and the dates are those of the evidence for the status. `counts` are mentions by modality."""

    patient: str
    condition: str
    status: str
    reasons: list[str]
    first_date: date | None
    last_date: date | None
    notes: int
    counts: dict[str, int]
    evidence: list[Evidence]
    registered: str | None = None


class _Answer(NamedTuple):
    """`support` speaks for the clause, and `against` is what a reader should also see."""

    status: str
    reasons: list[str]
    support: list[Hit]
    against: list[Hit]


def decide(patient: str, hits: Sequence[Hit], conditions: Sequence[Condition]) -> Iterator[Row]:
    """A row for each condition. `hits` come from a `Selector` of the same conditions."""
    numbered = [criterion for condition in conditions for criterion in criteria(condition.clause)]
    found: _Hits = {criterion: [] for criterion in numbered}
    for hit in sorted(hits, key=lambda hit: (hit.day or date.max, hit.note)):
        found[numbered[hit.criterion]].append(hit)
    for condition in conditions:
        answer = _answer(condition.clause, found)
        wanted = (hit for criterion in criteria(condition.clause, negated=False) for hit in found[criterion])
        counts = Counter(hit.modality for hit in wanted if hit.doubt in ("", RESOLVED))
        support = answer.support if answer.status != EXCLUDED else []
        days = [hit.day for hit in support if hit.day]
        yield Row(
            patient,
            condition.name,
            answer.status,
            list(dict.fromkeys(answer.reasons)),
            min(days, default=None),
            max(days, default=None),
            len({hit.note for hit in support}),
            {modality: counts[modality] for modality in MODALITIES},
            _best(answer),
        )


def _answer(clause: Clause, found: _Hits) -> _Answer:
    if isinstance(clause, Criterion):
        return _criterion(clause, found[clause])
    if isinstance(clause, Not):
        inner = _answer(clause.part, found)
        if inner.status == EXCLUDED:
            return _Answer(INCLUDED, [], [], [])
        if inner.status == REVIEW:
            return _Answer(REVIEW, ["possible-exclusion"], [], inner.support)
        return _Answer(EXCLUDED, ["exclusion"], [], inner.support)
    if isinstance(clause, AnyOf):
        return _any([_answer(part, found) for part in clause.parts])
    if clause.window:
        return _within(clause, clause.window, found)
    return _all([_answer(part, found) for part in clause.parts])


def _merged(status: str, answers: Sequence[_Answer]) -> _Answer:
    return _Answer(
        status,
        [reason for answer in answers if answer.status == status for reason in answer.reasons],
        [hit for answer in answers for hit in answer.support],
        [hit for answer in answers for hit in answer.against],
    )


def _all(answers: Sequence[_Answer]) -> _Answer:
    return _merged(max((answer.status for answer in answers), key=STATUSES.index), answers)


def _any(answers: Sequence[_Answer]) -> _Answer:
    best = min((answer.status for answer in answers), key=STATUSES.index)
    return _merged(best, [answer for answer in answers if answer.status == best])


def _within(clause: All, window: tuple[int, int], found: _Hits) -> _Answer:
    first = _answer(clause.parts[0], found)
    if first.status == EXCLUDED:
        return first
    others = All(clause.parts[1:])
    answers = []
    for day in sorted({hit.day for hit in first.support if hit.day}):
        near = {
            criterion: [
                hit for hit in found[criterion] if hit.day and window[0] <= (hit.day - day).days <= window[1]
            ]
            for criterion in criteria(others)
        }
        anchor = first._replace(support=[hit for hit in first.support if hit.day == day])
        answers.append(_all([anchor, _answer(others, near)]))
    # A note with no date may lie inside the window or outside it.
    unlimited = _all([first, _answer(others, found)])
    in_doubt = unlimited._replace(status=REVIEW, reasons=["undated"])
    bearing = [hit for criterion in criteria(others) for hit in found[criterion] if hit.doubt != OTHER_CODE]
    if not answers:
        return in_doubt if bearing else unlimited
    best = _any(answers)
    lacks_dates = any(not hit.day for hit in bearing)
    may_start_elsewhere = best.status != INCLUDED and not all(hit.day for hit in first.support)
    if best.status != unlimited.status and (lacks_dates or may_start_elsewhere):
        return in_doubt
    if best.status == EXCLUDED and unlimited.status != EXCLUDED:
        return best._replace(reasons=["outside-window"])
    return best


def _criterion(criterion: Criterion, hits: list[Hit]) -> _Answer:
    since, until = criterion.since or date.min, criterion.until or date.max
    others = [hit for hit in hits if hit.doubt == OTHER_CODE]
    hits = [hit for hit in hits if hit.doubt != OTHER_CODE]
    if others and not hits:
        return _Answer(EXCLUDED, [OTHER_CODE], [], others)
    inside = [hit for hit in hits if not hit.day or since <= hit.day <= until]
    affirmed = [hit for hit in inside if hit.modality == "positive" and not hit.doubt]
    if not affirmed:
        doubtful = [
            hit for hit in inside if hit.modality in ("positive", "suspicion") or hit.doubt == RESOLVED
        ]
        if doubtful:
            denied = [hit for hit in inside if hit.modality == "negation" and not hit.doubt]
            return _Answer(REVIEW, [hit.doubt or "suspicion" for hit in doubtful], doubtful, denied)
        reasons = [hit.modality for hit in inside] or ["outside-window" if hits else "no-mention"]
        return _Answer(EXCLUDED, reasons, [], inside)
    dated = [hit for hit in affirmed if hit.day]
    counted = dated if criterion.since or criterion.until else affirmed
    if not _is_enough(criterion, counted):
        reason = "undated" if len(dated) < len(affirmed) >= criterion.min_notes else "too-few"
        return _Answer(REVIEW, [reason], affirmed, [])
    denials = [hit for hit in inside if hit.modality == "negation" and hit.name and not hit.doubt]
    latest = {hit.name: hit for hit in affirmed}.values()
    disputes = [[denial for denial in denials if _disputes(denial, hit)] for hit in latest]
    if all(disputes):
        return _Answer(REVIEW, ["contradiction"], counted, disputes[-1])
    return _Answer(INCLUDED, [RELATED_CODE] * all(hit.is_related for hit in counted), counted, [])


def _is_enough(criterion: Criterion, hits: list[Hit]) -> bool:
    days = len({hit.day for hit in hits if hit.day})
    return len({hit.note for hit in hits}) >= criterion.min_notes and max(days, 1) >= criterion.min_days


def _disputes(denial: Hit, finding: Hit) -> bool:
    """An earlier denial only precedes the onset, and 糖尿病性腎症なし says nothing against 糖尿病."""
    is_earlier = denial.day and finding.day and denial.day < finding.day
    return not is_earlier and denial.name in finding.name


def _best(answer: _Answer) -> list[Evidence]:
    """The first for each criterion, the last that speaks against, and then the latest. No sentence twice."""
    support = sorted(answer.support, key=lambda hit: (hit.day or date.max, hit.note))
    firsts: dict[int, Hit] = {}
    for hit in support:
        firsts.setdefault(hit.criterion, hit)
    chosen: dict[tuple[str, ...], Evidence] = {}
    for hit in (*firsts.values(), *answer.against[-1:], *reversed(support)):
        quote = hit.before, hit.text, hit.after
        chosen.setdefault((*quote, hit.modality), Evidence(hit.note_id, hit.day, hit.modality, *quote))
        if len(chosen) == MOST_EVIDENCE:
            break
    return list(chosen.values())
