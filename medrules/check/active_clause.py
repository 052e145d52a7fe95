"""A clause that can act in the profile under check, and what it gives when it does."""

from dataclasses import dataclass

from medrules.dsl.clauses import Attach, Clause, Heading, Join, Link, Match, Sets, Skip, Take, When
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import EMPTY, Context, Pattern
from medrules.engine import Contest
from medrules.messages import tr
from medrules.model.diagnostics import Location


@dataclass(frozen=True, eq=False)
class ActiveClause:
    """`written` is the clause as its file has it. In each of its `contests` it competes with others."""

    rule: Rule
    written: Clause
    contests: tuple[Contest, ...]

    @property
    def at(self) -> Location:
        return self.written.at

    @property
    def pattern(self) -> Pattern:
        return self.written.pattern

    @property
    def contexts(self) -> tuple[Context, ...]:
        return self.written.contexts

    @property
    def target(self) -> Pattern:
        return self.written.target if isinstance(self.written, Attach) else EMPTY

    @property
    def is_cue(self) -> bool:
        return isinstance(self.written, When)

    @property
    def when_negated(self) -> str:
        """The value that a cue gives when it is itself denied, if the rule names one."""
        return self.written.negated.text if isinstance(self.written, When) and self.written.negated else ""

    @property
    def outcome(self) -> str:
        """Clauses with different outcomes disagree."""
        match self.written:
            case When(value=value) | Sets(value=value):
                return value.text
            case Match():
                return self.rule.labels[0].text + (f"({self.rule.type})" if self.rule.type else "")
            case Heading():
                return tr("the section {name}", name=self.rule.name)
            case Take():
                return Join.keyword
        return self.written.keyword

    def can_shadow(self, later: "ActiveClause") -> bool:
        """A `link` and a `skip` act at different moments, and a `take` goes on where a `join` must stop."""
        if isinstance(self.written, Link):
            return isinstance(later.written, Link)
        return (type(self.written), type(later.written)) not in ((Skip, Link), (Join, Take))
