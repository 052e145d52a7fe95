"""Sharing the shadowings out among the lints, so that each is reported once."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from medrules.check.active_clause import ActiveClause
from medrules.check.lint import Lint
from medrules.check.profile import CheckedProfile, once_per_check
from medrules.check.quoting import quote_some
from medrules.check.shadowing import Shadowing, find_shadowings, witness_of
from medrules.dsl.syntax import Word
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, Severity

_FEW = 3


class Conflict(NamedTuple):
    """Shadowings of one clause by one other that a single edit would mend."""

    shadowings: list[Shadowing]
    at: Location

    @property
    def shadowing(self) -> Shadowing:
        """The first, which speaks for them all."""
        return self.shadowings[0]

    @property
    def winner(self) -> ActiveClause:
        return self.shadowing.winner

    @property
    def loser(self) -> ActiveClause:
        return self.shadowing.loser

    @property
    def names(self) -> tuple[str, str]:
        """How a message calls the winner and the loser."""
        winner, loser = self.winner, self.loser
        if winner.rule is loser.rule:
            return tr("line {line} of rule {name}", line=winner.at.line, name=winner.rule.name), tr(
                "line {line}", line=loser.at.line
            )
        return tr("rule {name}", name=winner.rule.name), tr("rule {name}", name=loser.rule.name)

    def gives(self, winning: str, losing: str) -> str:
        """Says that the two clauses give these values for the same words."""
        first, second = self.names
        return tr(
            "{words} gives {winning} in {first} and {losing} in {second}; the first wins",
            words=self.words,
            winning=winning,
            first=first,
            losing=losing,
            second=second,
        )

    @property
    def words(self) -> str:
        words = list(dict.fromkeys(shadowing.word for shadowing in self.shadowings if shadowing.word))
        return quote_some(words) or tr("one pattern")


def report(
    profile: CheckedProfile,
    lint: Lint,
    conflict: Conflict,
    message: str,
    hint: str,
    severity: Severity | None = None,
    endings: tuple[str, ...] = ("",),
) -> Diagnostic:
    related = [*conflict.shadowing.places, *(shadowing.winner.at for shadowing in conflict.shadowings)]
    shown = (shadowing for shadowing in conflict.shadowings[:_FEW] if shadowing.disagrees or endings != ("",))
    witness = next(filter(None, (witness_of(profile, shadowing, endings) for shadowing in shown)), None)
    return lint.finding(message, conflict.at, hint, related, severity=severity, witness=witness)


@once_per_check
def _conflicts_by_lint(profile: CheckedProfile) -> dict[str, list[Conflict]]:
    found = find_shadowings(profile)
    by_lint: dict[str, list[Conflict]] = defaultdict(list)
    reported_whole: set[ActiveClause] = set()
    for clause, reasons in found.unreachable.items():
        if original := _duplicated_clause(profile, clause):
            shadowing = replace(reasons[0], winner=original, at=clause.at, winner_at=None)
            by_lint["duplicate-rule"].append(Conflict([shadowing], clause.at))
        elif name := _lint_for_clause(reasons):
            by_lint[name].append(
                Conflict(sorted(reasons, key=lambda shadowing: not shadowing.disagrees), clause.at)
            )
        else:
            continue
        reported_whole.add(clause)
    pairs: dict[tuple[str, ActiveClause, ActiveClause], list[Shadowing]] = defaultdict(list)
    for shadowing in found.parts:
        if shadowing.loser not in reported_whole and (name := _lint_for_part(shadowing)):
            pairs[name, shadowing.loser, shadowing.winner].append(shadowing)
    for (name, loser, _), lost in pairs.items():
        # Where the fault is in how a clause uses a whole list or class, its words are reported together.
        taken_by_class = len({shadowing.at for shadowing in lost if shadowing.winner_at is None}) > _FEW
        groups: dict[Location, list[Shadowing]] = defaultdict(list)
        for shadowing in lost:
            together = taken_by_class if shadowing.winner_at is None else shadowing.at == shadowing.winner_at
            groups[loser.at if together else shadowing.at].append(shadowing)
        by_lint[name] += [Conflict(group, at) for at, group in groups.items()]
    return by_lint


def _lint_for_part(shadowing: Shadowing) -> str:
    winner, loser = shadowing.winner, shadowing.loser
    spelt_twice = shadowing.winner_at is not None
    if winner.is_cue and loser.is_cue and spelt_twice:
        if shadowing.disagrees or (winner.when_negated or winner.outcome) != (
            loser.when_negated or loser.outcome
        ):
            return "cue-conflict"
        # Two longer patterns may well meet in a few of their combinations.
        return "repeated-word" if isinstance(shadowing.part, Word) else ""
    if not shadowing.disagrees:
        return ""
    if loser.rule.kind == "concat":
        return "join-stop-conflict"
    if loser.is_cue:
        return "shadowed-cue" if shadowing.word else "unreachable-rule"
    return "rule-conflict" if spelt_twice and loser.rule.kind != "modality" else ""


def _lint_for_clause(reasons: list[Shadowing]) -> str:
    """The lint for a clause that never wins; none where the findings on its words say it better."""
    if not {_lint_for_part(shadowing) for shadowing in reasons} <= {"", "unreachable-rule", "repeated-word"}:
        return ""
    return "unreachable-rule" if any(shadowing.disagrees for shadowing in reasons) else "subsumed-rule"


def _duplicated_clause(profile: CheckedProfile, clause: ActiveClause) -> ActiveClause | None:
    """An earlier clause that says just the same."""
    proof = profile.prover
    for other in takewhile(lambda other: other is not clause, profile.contests[clause.contests[0]]):
        alike = (other.outcome, other.when_negated, other.contests) == (
            clause.outcome,
            clause.when_negated,
            clause.contests,
        )
        if alike and all(
            proof.covers(a.pattern, b.pattern)
            and proof.covers(a.target, b.target)
            and not proof.extra_contexts(a.written, b.written)
            for a, b in ((other, clause), (clause, other))
        ):
            return other
    return None


def conflicts_for(profile: CheckedProfile, lint: Lint) -> list[Conflict]:
    return _conflicts_by_lint(profile).get(lint.name, [])
