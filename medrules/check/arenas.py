"""Which clauses compete for the same words, and what each gives when it wins."""

from collections import defaultdict
from dataclasses import dataclass

from medrules.check.subject import Subject, shared
from medrules.dsl.clauses import Attach, Clause, Heading, Join, Link, Match, Sets, Skip, Take, When
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import EMPTY, Pattern
from medrules.engine import Contest, contests_of
from medrules.model.diagnostics import Location


@dataclass(frozen=True, eq=False)
class Rival:
    rule: Rule
    clause: Clause
    arenas: tuple[Contest, ...]

    @property
    def at(self) -> Location:
        return self.clause.at

    @property
    def pattern(self) -> Pattern:
        return self.clause.pattern

    @property
    def target(self) -> Pattern:
        return self.clause.target if isinstance(self.clause, Attach) else EMPTY

    @property
    def is_cue(self) -> bool:
        return isinstance(self.clause, When)

    @property
    def negated(self) -> str:
        return self.clause.negated.text if isinstance(self.clause, When) and self.clause.negated else ""

    @property
    def outcome(self) -> str:
        """Clauses with different outcomes disagree."""
        rule = self.rule
        match self.clause:
            case When(value=value) | Sets(value=value):
                return value.text
            case Match():
                return rule.labels[0].text + (f"({rule.type})" if rule.type else "")
            case Heading():
                return f"the section {rule.name}"
            case Take():
                return Join.keyword
        return self.clause.keyword

    def can_shadow(self, later: "Rival") -> bool:
        """A `link` and a `skip` act at different moments, and a `take` goes on where a `join` must stop."""
        if isinstance(self.clause, Link):
            return isinstance(later.clause, Link)
        return (type(self.clause), type(later.clause)) not in ((Skip, Link), (Join, Take))


@shared
def rivals(subject: Subject) -> dict[Location, Rival]:
    """The clauses that this profile can apply, in order of precedence."""
    found = (Rival(rule, it, contests_of(rule, it, subject.sources.labels)) for rule, it in subject.clauses())
    return {rival.at: rival for rival in found if rival.arenas}


@shared
def arenas(subject: Subject) -> dict[Contest, list[Rival]]:
    members = defaultdict(list)
    for rival in rivals(subject).values():
        for arena in rival.arenas:
            members[arena].append(rival)
    return members
