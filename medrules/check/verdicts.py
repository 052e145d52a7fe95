"""Sorting losses among the lints, so that each is reported once, and wording them alike."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from medrules.check.arenas import Rival, arenas
from medrules.check.covers import prover
from medrules.check.lint import Lint
from medrules.check.losses import Loss, losses, witness_of
from medrules.check.marking import quote_some
from medrules.check.subject import Subject, shared
from medrules.dsl.syntax import Word
from medrules.model.diagnostics import Diagnostic, Location, Severity

_FEW = 3


class Verdict(NamedTuple):
    """Losses of one clause to one other that a single edit would mend."""

    losses: list[Loss]
    at: Location

    @property
    def first(self) -> Loss:
        return self.losses[0]

    @property
    def words(self) -> str:
        words = list(dict.fromkeys(loss.word for loss in self.losses if loss.word))
        return quote_some(words) or "one pattern"


def report(
    subject: Subject,
    lint: Lint,
    verdict: Verdict,
    message: str,
    hint: str,
    severity: Severity | None = None,
    endings: tuple[str, ...] = ("",),
) -> Diagnostic:
    related = [*verdict.first.places, *(it.winner.at for it in verdict.losses)]
    shown = (it for it in verdict.losses[:_FEW] if it.disagrees or endings != ("",))
    witness = next(filter(None, (witness_of(subject, it, endings) for it in shown)), None)
    return lint.finding(message, verdict.at, hint, related, severity=severity, witness=witness)


def _names(loss: Loss) -> tuple[str, str]:
    """How a message calls the winner and the loser."""
    winner, loser = loss.winner, loss.loser
    if winner.rule is loser.rule:
        return f"line {winner.at.line} of rule {winner.rule.name}", f"line {loser.at.line}"
    return f"rule {winner.rule.name}", f"rule {loser.rule.name}"


@shared
def _sorted(subject: Subject) -> dict[str, list[Verdict]]:
    found = losses(subject)
    sorted_: dict[str, list[Verdict]] = defaultdict(list)
    settled: set[Rival] = set()
    for rival, reasons in found.dead.items():
        if twin := _twin(subject, rival):
            loss = replace(reasons[0], winner=twin, at=rival.at, winner_at=None)
            sorted_["duplicate-rule"].append(Verdict([loss], rival.at))
        elif name := _of_clause(reasons):
            sorted_[name].append(Verdict(sorted(reasons, key=lambda loss: not loss.disagrees), rival.at))
        else:
            continue
        settled.add(rival)
    pairs: dict[tuple[str, Rival, Rival], list[Loss]] = defaultdict(list)
    for loss in found.parts:
        if loss.loser not in settled and (name := _of_part(loss)):
            pairs[name, loss.loser, loss.winner].append(loss)
    for (name, loser, _), lost in pairs.items():
        # Where the fault is in how a clause uses a whole list or class, its words are reported together.
        taken_by_class = len({loss.at for loss in lost if loss.winner_at is None}) > _FEW
        groups: dict[Location, list[Loss]] = defaultdict(list)
        for loss in lost:
            together = taken_by_class if loss.winner_at is None else loss.at == loss.winner_at
            groups[loser.at if together else loss.at].append(loss)
        sorted_[name] += [Verdict(group, at) for at, group in groups.items()]
    return sorted_


def _of_part(loss: Loss) -> str:
    winner, loser = loss.winner, loss.loser
    spelt_twice = loss.winner_at is not None
    if winner.is_cue and loser.is_cue and spelt_twice:
        if loss.disagrees or (winner.negated or winner.outcome) != (loser.negated or loser.outcome):
            return "cue-conflict"
        # Two longer patterns may well meet in a few of their combinations.
        return "repeated-word" if isinstance(loss.part, Word) else ""
    if not loss.disagrees:
        return ""
    if loser.rule.kind == "concat":
        return "join-stop-conflict"
    if loser.is_cue:
        return "shadowed-cue" if loss.word else "unreachable-rule"
    return "rule-conflict" if spelt_twice and loser.rule.kind != "modality" else ""


def _of_clause(reasons: list[Loss]) -> str:
    """The lint for a clause that never wins; none where the findings on its words say it better."""
    if not {_of_part(loss) for loss in reasons} <= {"", "unreachable-rule", "repeated-word"}:
        return ""
    return "unreachable-rule" if any(loss.disagrees for loss in reasons) else "subsumed-rule"


def _twin(subject: Subject, rival: Rival) -> Rival | None:
    """An earlier clause that says just the same."""
    proof = prover(subject)
    for other in takewhile(lambda it: it is not rival, arenas(subject)[rival.arenas[0]]):
        alike = (other.outcome, other.negated, other.arenas) == (rival.outcome, rival.negated, rival.arenas)
        if alike and all(
            proof.covers(a.pattern, b.pattern)
            and proof.covers(a.target, b.target)
            and not proof.unimplied(a.clause, b.clause)
            for a, b in ((other, rival), (rival, other))
        ):
            return other
    return None


def each(subject: Subject, lint: Lint) -> Iterator[tuple[Verdict, Loss, str, str]]:
    """Each verdict for `lint` with its first loss, and the names of the winner and the loser."""
    for verdict in _sorted(subject).get(lint.name, ()):
        yield verdict, verdict.first, *_names(verdict.first)
