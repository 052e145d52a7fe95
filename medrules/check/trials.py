"""Running the engine on trial sentences: who wins there, and what the loser would have given."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from medrules.check.arenas import Rival, rivals
from medrules.check.frames import Frame, Range
from medrules.check.marking import marked
from medrules.check.subject import Subject
from medrules.dsl.clauses import Scoped
from medrules.engine import Analysis, Event, Given
from medrules.model.diagnostics import Location, Witness
from medrules.model.documents import Annotation

# How the mention gets into a trial: found as in any note, given and then grown, or given as it is.
Mode = Literal["found", "grown", "fixed"]
# Trace events in which a clause matched to no effect.
IDLE = ("overridden", "overlapped", "candidate")
_MAX_AHEAD = 5


class Defeat(NamedTuple):
    """`winner` acted on the text in `where`. `otherwise` is the answer once the loser gets its turn."""

    winner: Rival
    where: Range
    gives: str
    otherwise: str


def run(subject: Subject, frame: Frame, mode: Mode, muted: Collection[Location] = ()) -> Analysis:
    extractor = subject.extractor if mode == "found" else subject.stage(frame.kind)
    given = None
    if frame.term and mode != "found":
        given = Given([Annotation(*frame.term, frame.label)], "", grow=mode == "grown")
    return extractor.analyse(frame.text, given, without=muted)


def quick_mode(rival: Rival) -> Mode:
    return "grown" if rival.rule.kind == "concat" else "fixed"


def acts(analysis: Analysis, rival: Rival, frame: Frame) -> bool:
    at = rival.at
    return any(it.at == at and it.kind not in IDLE and overlaps(it, frame.word) for it in analysis.events)


def overlaps(event: Event, where: Range) -> bool:
    return event.start < where[1] and where[0] < event.end


def defeat(subject: Subject, loser: Rival, frame: Frame, mode: Mode, first: Analysis) -> Defeat | None:
    """Sets aside the clauses that act in place of `loser`, one by one, until it acts."""
    ahead: list[tuple[Rival, Event]] = []
    analysis = first
    while len(ahead) < _MAX_AHEAD and (found := next(_in_place_of(subject, loser, frame, analysis), None)):
        ahead.append(found)
        analysis = run(subject, frame, mode, {rival.at for rival, _ in ahead})
        if acts(analysis, loser, frame):
            # Some only acted because another had already taken the loser's words.
            for winner, event in ahead:
                others = {rival.at for rival, _ in ahead if rival is not winner}
                if not others or not acts(run(subject, frame, mode, others), loser, frame):
                    answers = (marked(frame.text, it.mentions) for it in (first, analysis))
                    return Defeat(winner, (event.start, event.end), *answers)
    return None


def witness(subject: Subject, loser: Rival, winner: Rival, trials: Iterable[Frame]) -> Witness | None:
    """A sentence on which the engine lets `winner` act, and answers differently when `loser` does.

    One in which the lexicons find the mention is preferred, since `explain` then shows the same.
    """
    listed = list(trials)
    modes: tuple[Mode, ...] = ("found", "grown", "fixed")
    for mode in modes:
        for frame in listed:
            first = run(subject, frame, mode)
            if acts(first, loser, frame) or (mode == "found" and not has_term(first, frame)):
                continue
            lost = defeat(subject, loser, frame, mode, first)
            if lost and lost.winner.outcome == winner.outcome and lost.gives != lost.otherwise:
                return Witness(frame.text, lost.gives, lost.otherwise, lost.winner.at)
    return None


def has_term(analysis: Analysis, frame: Frame) -> bool:
    chosen = {(event.start, event.end) for event in analysis.events if event.kind == "selected"}
    return frame.term is None or chosen == {frame.term}


def _in_place_of(
    subject: Subject, loser: Rival, frame: Frame, analysis: Analysis
) -> Iterator[tuple[Rival, Event]]:
    known = rivals(subject)
    # A decision comes first: it outranks whatever else happened on the way to it.
    for event in sorted(analysis.events, key=lambda event: event.kind != "decided"):
        rival = known.get(event.at) if event.at and event.kind not in IDLE else None
        if rival is None or rival is loser or rival.rule.kind != loser.rule.kind:
            continue
        if (
            isinstance(rival.clause, Scoped)
            and isinstance(loser.clause, Scoped)
            and (rival.clause.axis != loser.clause.axis or event.kind == "link")
        ):
            continue
        if (event.kind == "decided" and rival.is_cue) or overlaps(event, frame.setting):
            yield rival, event
