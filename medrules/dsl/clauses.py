"""The lines of a rule: one type for each kind of clause. docs/reference/language.md says what each does."""

from typing import ClassVar, Final, Literal, TypeAlias

from msgspec import Struct

from medrules.dsl.syntax import EMPTY, Context, Pattern, Word
from medrules.model.diagnostics import Location
from medrules.model.results import AXIS_OF

SCOPES: Final = ("predicate", "previous", "next", "earlier", "later", "inside", "list", "phrase", "head")
UNITS: Final = ("morph", "phrase")
MEASURES: Final = ("spelling", "reading")
Side = Literal["left", "right"]


class Clause(Struct, frozen=True, tag=True, omit_defaults=True):
    """`keyword` is the word that the clause is written with. `pattern` is empty where it has none."""

    keyword: ClassVar[str]

    at: Location
    pattern: Pattern = EMPTY
    contexts: tuple[Context, ...] = ()

    def patterns(self) -> list[Pattern]:
        return [self.pattern] * (self.pattern != EMPTY) + [context.pattern for context in self.contexts]

    def names(self) -> list[Word]:
        """The labels, values and other names that the clause uses outside its patterns."""
        return []


class Match(Clause, frozen=True):
    """`means` is the name of the concept that the match stands for.

    With `misspelt`, only the end of the match that misspells a term counts, if there is one.
    """

    keyword = "match"

    means: Word | None = None
    misspelt: bool = False


class Drop(Clause, frozen=True):
    keyword = "drop"


class DropBeside(Clause, frozen=True):
    """A `drop` that has only contexts."""

    keyword = "drop"


class Ignore(Clause, frozen=True, kw_only=True):
    keyword = "ignore"

    source: str


class Sided(Clause, frozen=True):
    """A clause that works at one end of a mention, or at both where `side` is None."""

    side: Side | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.side,) if self.side else ("right", "left")


class Join(Sided, frozen=True):
    keyword = "join"


class Take(Sided, frozen=True):
    keyword = "take"


class StopJoining(Sided, frozen=True):
    keyword = "stop"


class Absorb(Sided, frozen=True, kw_only=True):
    """`pattern` is what may lie between the two mentions."""

    keyword = "absorb"

    label: Word

    def names(self) -> list[Word]:
        return [self.label]


class Strip(Sided, frozen=True):
    keyword = "strip"


class Omit(Sided, frozen=True):
    keyword = "omit"


class OmitUnknown(Clause, frozen=True):
    """An `omit` of the words that no other clause knows."""

    keyword = "omit"


class Keep(Clause, frozen=True):
    keyword = "keep"


class Equate(Clause, frozen=True):
    keyword = "equate"


class Overlook(Clause, frozen=True):
    """The words do count within those of `outside`."""

    keyword = "overlook"

    outside: Pattern = EMPTY

    def patterns(self) -> list[Pattern]:
        return [self.pattern] + [self.outside] * (self.outside != EMPTY)


class Reword(Clause, frozen=True):
    """A clause that offers `words` in place of what it matches. With none, its pattern is a table."""

    words: tuple[Word, ...] = ()


class Read(Reword, frozen=True):
    keyword = "read"


class Widen(Reword, frozen=True):
    keyword = "widen"


class Refuse(Clause, frozen=True):
    keyword = "refuse"


class Recode(Clause, frozen=True, kw_only=True):
    keyword = "recode"

    source: str


class Gather(Sided, frozen=True, kw_only=True):
    """`pattern` is the words together with the `gap` between them and the mention."""

    keyword = "gather"

    gap: Pattern


class Share(Clause, frozen=True, kw_only=True):
    """`pattern` is the `item` and then the `gap`."""

    keyword = "share"

    item: Pattern
    gap: Pattern


class Respell(Clause, frozen=True):
    keyword = "respell"

    written_measure: Word | None = None

    @property
    def measure(self) -> str:
        return self.written_measure.text if self.written_measure else MEASURES[0]

    def names(self) -> list[Word]:
        return [self.written_measure] if self.written_measure else []


class Append(Clause, frozen=True):
    keyword = "append"


class AppendWhen(Clause, frozen=True, kw_only=True):
    """An `append` of a fixed word, to a mention that has this value on one of its axes."""

    keyword = "append"

    word: Word
    value: Word

    def names(self) -> list[Word]:
        return [self.value]


class Scoped(Clause, frozen=True):
    """A clause of a modality rule. It bears on one axis, and its words stand in one scope."""

    written_scope: Word | None = None

    @property
    def scope(self) -> str:
        return self.written_scope.text if self.written_scope else "predicate"

    @property
    def axis(self) -> str:
        return "certainty"

    def names(self) -> list[Word]:
        return [self.written_scope] if self.written_scope else []


class When(Scoped, frozen=True, kw_only=True):
    """A cue. `negated` is the value that it gives when it is itself denied."""

    keyword = "when"

    value: Word
    negated: Word | None = None

    @property
    def axis(self) -> str:
        return AXIS_OF.get(self.value.text, "certainty")

    def names(self) -> list[Word]:
        return [word for word in (self.written_scope, self.value, self.negated) if word]


class Link(Scoped, frozen=True):
    keyword = "link"


class Obstacle(Scoped, frozen=True):
    """Words on the way to a cue that are no cue themselves."""

    written_axis: Word | None = None

    @property
    def axis(self) -> str:
        return self.written_axis.text if self.written_axis else "certainty"

    def names(self) -> list[Word]:
        return [word for word in (self.written_scope, self.written_axis) if word]


class Skip(Obstacle, frozen=True):
    keyword = "skip"


class Barrier(Obstacle, frozen=True):
    keyword = "stop"


class Heading(Clause, frozen=True):
    keyword = "heading"


class EndSection(Clause, frozen=True):
    keyword = "stop"


class EndAtParagraph(Clause, frozen=True):
    keyword = "stop"


class Sets(Clause, frozen=True, kw_only=True):
    keyword = "sets"

    value: Word

    @property
    def axis(self) -> str:
        return AXIS_OF.get(self.value.text, "certainty")

    def names(self) -> list[Word]:
        return [self.value]


class Answer(Clause, frozen=True):
    """Matched on characters, before there are tokens."""

    keyword = "answer"


class Bullet(Clause, frozen=True):
    """Matched on characters, before there are tokens."""

    keyword = "bullet"


class Close(Clause, frozen=True):
    keyword = "close"


class Cut(Clause, frozen=True, kw_only=True):
    """`pattern` is the `words` in sequence."""

    keyword = "cut"

    words: tuple[Word, ...]


class Aside(Clause, frozen=True):
    keyword = "aside"


class Item(Clause, frozen=True):
    keyword = "item"


class Divider(Clause, frozen=True):
    keyword = "divider"


class Define(Clause, frozen=True):
    keyword = "define"


class Begin(Clause, frozen=True):
    keyword = "begin"


class Continue(Clause, frozen=True):
    keyword = "continue"


class Attach(Clause, frozen=True, kw_only=True):
    keyword = "attach"

    target: Pattern

    def patterns(self) -> list[Pattern]:
        return [self.pattern, self.target]


class Surrounding(Clause, frozen=True):
    """A template's alternative for the text on one side of a term."""

    units: tuple[Word, ...] = ()

    def names(self) -> list[Word]:
        return list(self.units)


class Head(Surrounding, frozen=True):
    keyword = "head"


class Tail(Surrounding, frozen=True):
    keyword = "tail"


class TermShape(Clause, frozen=True):
    keyword = "term"


AnyClause: TypeAlias = (
    Match
    | (Drop | DropBeside | Ignore)
    | (Join | Take | StopJoining | Absorb)
    | (When | Link | Skip | Barrier)
    | (Strip | Omit | OmitUnknown | Keep | Equate | Overlook | Read | Widen)
    | (Refuse | Recode | Gather | Share | Respell | Append | AppendWhen)
    | (Heading | EndSection | EndAtParagraph | Sets)
    | (Answer | Bullet | Close | Cut | Aside | Item | Divider | Define)
    | (Begin | Continue | Attach)
    | (Head | Tail | TermShape)
)
