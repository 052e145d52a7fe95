"""The lines of a fact rule. docs/reference/facts.md says what each does."""

from typing import Final, TypeAlias

from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import Pattern, Ref, Word

# The ways to read a slot, each with the kind of value that it gives.
MEANS: Final = {
    **dict.fromkeys(("number", "largest", "difference"), "number"),
    "date": "date",
    **dict.fromkeys(("text", "concept", "roman", "upper", "lower"), "text"),
}
# A slot's name is a scope too.
SCOPES: Final = ("next", "previous", "later", "earlier", "inside")


class Slot(Clause, frozen=True, kw_only=True):
    """Declares a slot of the rule's type. Its value is by the first of the `means` that can read it."""

    keyword = "slot"

    name: Word
    means: tuple[Word, ...] = ()
    table: Ref | None = None

    def patterns(self) -> list[Pattern]:
        return [self.table] if self.table else []

    def names(self) -> list[Word]:
        return [self.name, *self.means]


class Filling(Clause, frozen=True):
    """A clause that fills slots: those that its pattern captures, and those in `settings`."""

    settings: tuple[tuple[Word, Word], ...] = ()

    def names(self) -> list[Word]:
        return [slot for slot, _ in self.settings]


class Anchor(Filling, frozen=True):
    """The words that make a fact."""

    keyword = "fact"


class Reaching(Filling, frozen=True, kw_only=True):
    """A clause whose words stand in a scope of the anchor. `gap`, repeated, is what may lie between."""

    scope: Word
    gap: Pattern | None = None

    def patterns(self) -> list[Pattern]:
        return super().patterns() + ([self.gap] if self.gap else [])

    def names(self) -> list[Word]:
        return [*super().names(), self.scope]


class With(Reaching, frozen=True, kw_only=True):
    """With `each`, every match within reach gives a fact, and not the nearest alone."""

    keyword = "with"

    each: bool = False


class FactCue(Reaching, frozen=True, kw_only=True):
    keyword = "when"

    value: Word

    def names(self) -> list[Word]:
        return [self.scope, self.value]


class Unless(Reaching, frozen=True, kw_only=True):
    keyword = "unless"


class Needs(Clause, frozen=True, kw_only=True):
    """One of the `slots` must be filled."""

    keyword = "needs"

    slots: tuple[Word, ...]

    def names(self) -> list[Word]:
        return list(self.slots)


class Like(Clause, frozen=True, kw_only=True):
    """Modality comes from the mention in the slot `source`, or by the rules of the label of that name."""

    keyword = "like"

    source: Word
    axes: tuple[Word, ...] = ()

    def names(self) -> list[Word]:
        return [self.source, *self.axes]


class Under(Clause, frozen=True, kw_only=True):
    """The rule's facts stand only in these sections, or, if they are not `wanted`, only outside them."""

    keyword = "under"

    sections: tuple[Word, ...]
    wanted: bool = True


class Recall(Clause, frozen=True, kw_only=True):
    """An empty slot is filled from the nearest earlier fact or mention. `source` is its type or label."""

    keyword = "recall"

    slot: Word
    source: Word

    def names(self) -> list[Word]:
        return [self.slot, self.source]


class Merge(Clause, frozen=True, kw_only=True):
    """The fact becomes one with an earlier fact that it agrees with. In `slots` it may overrule that fact."""

    keyword = "merge"

    slots: tuple[Word, ...] = ()

    def names(self) -> list[Word]:
        return list(self.slots)


FactClause: TypeAlias = Slot | Anchor | With | FactCue | Unless | Needs | Like | Under | Recall | Merge
