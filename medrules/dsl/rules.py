"""The syntax tree of a rule file."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.clauses import AnyClause
from medrules.dsl.fact_clauses import FactClause
from medrules.dsl.syntax import Pattern, Word
from medrules.model.diagnostics import Diagnostic, Location
from medrules.model.results import DISEASE

FORMAT: Final = 1
Kind = Literal[
    "match", "exclude", "concat", "modality", "concept", "section", "layout", "phrase", "template", "fact"
]
OTHER_NAMES: Final[dict[str, Kind]] = {"core": "concept"}


class Example(Struct, frozen=True):
    """Marked text, see `medrules.dsl.marks`. `fails` gives the reason for a known failure.

    A `counter` example shows where the rule must keep out, so the rule need not fire in it.
    """

    text: str
    at: Location
    gives: str | None = None
    fails: str | None = None
    counter: bool = False


class Rule(Struct, frozen=True):
    """`labels` are as written; `targets` are those that the rule applies to.

    `extends` is a template's parent, or the label whose modality rules the targets take too.
    """

    kind: Kind
    name: str
    at: Location
    labels: tuple[Word, ...] = ()
    type: str | None = None
    extends: Word | None = None
    clauses: tuple[AnyClause | FactClause, ...] = ()
    examples: tuple[Example, ...] = ()
    description: str = ""

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(label.text for label in self.labels)) or [DISEASE]


def with_borrowers(rules: list[Rule]) -> list[Rule]:
    """After `modality … for A like B`, each modality rule for B is for A too."""
    loans = [(rule.extends.text, rule.targets) for rule in rules if rule.kind == "modality" and rule.extends]

    def lent(rule: Rule) -> Rule:
        more = [label for lender, labels in loans if lender in rule.targets for label in labels]
        if rule.kind != "modality" or not more:
            return rule
        return replace(rule, labels=tuple(Word(label, rule.at) for label in rule.targets + more))

    return list(map(lent, rules))


class WordList(Struct, frozen=True):
    name: str
    at: Location
    words: tuple[Word, ...]


class NamedPattern(Struct, frozen=True):
    name: str
    at: Location
    pattern: Pattern


class RuleFile(Struct, frozen=True):
    """Everything that parsed, with a diagnostic for each line that did not."""

    path: str
    lists: tuple[WordList, ...] = ()
    patterns: tuple[NamedPattern, ...] = ()
    rules: tuple[Rule, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
