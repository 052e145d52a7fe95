"""Which clauses compete for the same words. The compiler and `check` both go by this."""

from collections.abc import Collection
from typing import NamedTuple

from medrules.dsl import clauses
from medrules.dsl.clauses import Clause
from medrules.dsl.rules import Kind, Rule


class Contest(NamedTuple):
    """Of two clauses in one contest that match the same words, only one acts.

    `label` is empty where labels make no difference. `place` is a scope, a side or a kind of clause, and
    `topic` an axis or whatever else must be the same.
    """

    kind: Kind
    label: str
    place: str
    topic: str = ""


def contests_of(rule: Rule, clause: Clause, labels: Collection[str]) -> tuple[Contest, ...]:
    """The contests that a clause is in, in a profile with these labels; none if it never acts there."""
    kind = rule.kind
    targets = [label for label in rule.targets if label in labels]

    def by_label(places: Collection[str], topic: str = "") -> tuple[Contest, ...]:
        return tuple(Contest(kind, label, place, topic) for label in targets for place in places)

    match clause:
        case clauses.Match():
            return (Contest(kind, "", "match"),) if targets else ()
        case clauses.Drop():
            return by_label(["drop"])
        case clauses.DropBeside():
            return by_label(["beside"])
        case clauses.Ignore():
            return by_label(["ignore"], clause.source)
        case clauses.Absorb():
            return by_label(clause.sides, clause.label.text)
        case clauses.Gather():
            return by_label(clause.sides, "outside")
        case clauses.Keep():
            return by_label(["right", "left"])
        case clauses.Sided():
            return by_label(clause.sides)
        case _ if kind == "concept":
            # Each of the others adds to what the rest do.
            return by_label([clause.keyword], str(clause.at))
        case clauses.Scoped():
            return by_label([clause.scope], clause.axis)
        case clauses.Heading():
            return (Contest(kind, "", "heading"),)
        case clauses.EndSection():
            return (Contest(kind, "", "stop", rule.name),)
        case clauses.EndAtParagraph():
            return (Contest(kind, "", "paragraph", rule.name),)
        case _ if kind == "layout":
            return (Contest(kind, "", clause.keyword),)
        case clauses.Sets():
            return (Contest(kind, "", "sets", f"{rule.name} {clause.axis}"),)
        case clauses.Attach():
            return (Contest(kind, "", "attach"),)
        case clauses.Begin() | clauses.Continue():
            return (Contest(kind, "", ""),)
    return ()
