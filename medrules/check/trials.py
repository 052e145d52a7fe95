"""Running the engine on trial sentences: who wins there, and what the loser would have given."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from medrules.check.active_clause import ActiveClause
from medrules.check.profile import CheckedProfile
from medrules.check.trial_sentences import Range, TrialSentence
from medrules.dsl.clauses import Scoped
from medrules.dsl.marks import marked
from medrules.engine import Analysis, Event, Given
from medrules.model.diagnostics import Location, Witness
from medrules.model.documents import Annotation

# How the mention gets into a trial: found as in any note, given and then grown, or given as it is.
Mode = Literal["found", "grown", "fixed"]
# Trace events in which a clause matched to no effect.
NO_EFFECT_EVENTS = ("overridden", "overlapped", "candidate")
_MAX_AHEAD = 5


class Takeover(NamedTuple):
    """`winner` acted on the text in `where`, in place of a clause that would have given `otherwise`."""

    winner: ActiveClause
    where: Range
    gives: str
    otherwise: str


def run(
    profile: CheckedProfile, trial: TrialSentence, mode: Mode, without: Collection[Location] = ()
) -> Analysis:
    profile.checkpoint()
    given = None
    if trial.term and mode != "found":
        given = Given([Annotation(*trial.term, trial.label)], "", grow=mode == "grown")
    return profile.extractor.analyse(trial.text, given, without=without)


def acts(analysis: Analysis, clause: ActiveClause, trial: TrialSentence) -> bool:
    """Whether the clause had an effect at the trial's word."""
    return any(
        event.at == clause.at and event.kind not in NO_EFFECT_EVENTS and overlaps(event, trial.word)
        for event in analysis.events
    )


def overlaps(event: Event, where: Range) -> bool:
    return event.start < where[1] and where[0] < event.end


def takeover(
    profile: CheckedProfile, loser: ActiveClause, trial: TrialSentence, mode: Mode, first: Analysis
) -> Takeover | None:
    """Sets aside the clauses that act in place of `loser`, one by one, until it acts."""
    ahead: list[tuple[ActiveClause, Event]] = []
    analysis = first
    while len(ahead) < _MAX_AHEAD and (found := next(_in_place_of(profile, loser, trial, analysis), None)):
        ahead.append(found)
        analysis = run(profile, trial, mode, {clause.at for clause, _ in ahead})
        if acts(analysis, loser, trial):
            # Some only acted because another had already taken the loser's words.
            for winner, event in ahead:
                others = {clause.at for clause, _ in ahead if clause is not winner}
                if not others or not acts(run(profile, trial, mode, others), loser, trial):
                    answers = (marked(trial.text, answer.mentions) for answer in (first, analysis))
                    return Takeover(winner, (event.start, event.end), *answers)
    return None


def witness(
    profile: CheckedProfile, loser: ActiveClause, winner: ActiveClause, trials: Iterable[TrialSentence]
) -> Witness | None:
    """A sentence on which the engine lets `winner` act, and answers differently when `loser` does.

    One in which the lexicons find the mention is preferred, since `explain` then shows the same.
    """
    listed = list(trials)
    modes: tuple[Mode, ...] = ("found", "grown", "fixed")
    for mode in modes:
        for trial in listed:
            first = run(profile, trial, mode)
            if acts(first, loser, trial) or (mode == "found" and not _finds_term(first, trial)):
                continue
            lost = takeover(profile, loser, trial, mode, first)
            if lost and lost.winner.outcome == winner.outcome and lost.gives != lost.otherwise:
                return Witness(trial.text, lost.gives, lost.otherwise, lost.winner.at)
    return None


def _finds_term(analysis: Analysis, trial: TrialSentence) -> bool:
    chosen = {(event.start, event.end) for event in analysis.events if event.kind == "selected"}
    return trial.term is None or chosen == {trial.term}


def _in_place_of(
    profile: CheckedProfile, loser: ActiveClause, trial: TrialSentence, analysis: Analysis
) -> Iterator[tuple[ActiveClause, Event]]:
    known = profile.active_clauses
    # A decision comes first: it outranks whatever else happened on the way to it.
    for event in sorted(analysis.events, key=lambda event: event.kind != "decided"):
        clause = known.get(event.at) if event.at and event.kind not in NO_EFFECT_EVENTS else None
        if clause is None or clause is loser or clause.rule.kind != loser.rule.kind:
            continue
        if (
            isinstance(clause.written, Scoped)
            and isinstance(loser.written, Scoped)
            and (clause.written.axis != loser.written.axis or event.kind == "link")
        ):
            continue
        if (event.kind == "decided" and clause.is_cue) or overlaps(event, trial.setting):
            yield clause, event
