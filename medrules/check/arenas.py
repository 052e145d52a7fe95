"""Which clauses compete for the same words, and what each gives when it wins."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from medrules.check.subject import Subject, shared
from medrules.dsl.syntax import Clause, Pattern, Rule
from medrules.engine.patterns import EMPTY
from medrules.engine.tables import axis_and_scope, labels_of
from medrules.model.diagnostics import Location


class Arena(NamedTuple):
    """`place` is a scope, a side or a verb; `topic` is an axis or whatever else must be the same."""

    kind: str
    label: str
    place: str
    topic: str = ""


@dataclass(frozen=True, eq=False)
class Rival:
    rule: Rule
    clause: Clause
    arenas: tuple[Arena, ...]

    @property
    def at(self) -> Location:
        return self.clause.at

    @property
    def pattern(self) -> Pattern:
        return self.clause.pattern or EMPTY

    @property
    def is_cue(self) -> bool:
        return self.clause.verb == "when"

    @property
    def negated(self) -> str:
        return self.clause.negated.text if self.clause.negated else ""

    @property
    def outcome(self) -> str:
        """Clauses with different outcomes disagree."""
        verb, rule = self.clause.verb, self.rule
        if verb in ("when", "sets") and self.clause.name:
            return self.clause.name.text
        if verb == "match":
            return rule.labels[0].text + (f"({rule.type})" if rule.type else "")
        return {"heading": f"the section {rule.name}", "take": "join"}.get(verb, verb)

    def can_shadow(self, later: "Rival") -> bool:
        """A `link` and a `skip` act at different moments, and a `take` goes on where a `join` must stop."""
        verbs = self.clause.verb, later.clause.verb
        if verbs[0] == "link":
            return verbs[1] == "link"
        return verbs not in (("skip", "link"), ("join", "take"))


@shared
def rivals(subject: Subject) -> dict[Location, Rival]:
    """The clauses that this profile can apply, in order of precedence."""
    found = (Rival(rule, it, _arenas(rule, it, subject.sources.labels)) for rule, it in subject.clauses())
    return {rival.at: rival for rival in found if rival.arenas}


@shared
def arenas(subject: Subject) -> dict[Arena, list[Rival]]:
    members = defaultdict(list)
    for rival in rivals(subject).values():
        for arena in rival.arenas:
            members[arena].append(rival)
    return members


def _arenas(rule: Rule, clause: Clause, active: tuple[str, ...]) -> tuple[Arena, ...]:
    kind, verb = rule.kind, clause.verb
    name = clause.name.text if clause.name else ""
    labels = [label for label in dict.fromkeys(labels_of(rule)) if label in active]
    sides = [clause.side] if clause.side else ["right", "left"]
    if kind == "template":
        return ()
    if kind == "match":
        return (Arena(kind, "", verb),) if labels else ()
    if kind == "section":
        topic = {"heading": "", "sets": f"{rule.name} {axis_and_scope(clause)[0]}"}.get(verb, rule.name)
        return (Arena(kind, "", verb, topic),)
    if kind == "phrase":
        return (Arena(kind, "", "attach" if verb == "attach" else ""),)
    if kind == "modality":
        axis, scope = axis_and_scope(clause)
        return tuple(Arena(kind, label, scope, axis) for label in labels)
    if kind == "exclude":
        return tuple(Arena(kind, label, verb if clause.pattern else "beside", name) for label in labels)
    return tuple(Arena(kind, label, side, name) for label in labels for side in sides)
