"""What a Japanese page calls each section. The rule files know."""

from collections.abc import Iterable

from medrules.dsl.clauses import Heading
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Choice, Word

_LONGEST = 20


def section_titles(rules: Iterable[Rule]) -> dict[str, str]:
    return {rule.name: _title(rule) for rule in rules if rule.kind == "section"}


def _title(rule: Rule) -> str:
    """The first sentence of its description if that is short, or else its first heading that is one word."""
    titles = [rule.description.partition("。")[0]]
    for pattern in (clause.pattern for clause in rule.clauses if isinstance(clause, Heading)):
        choices = pattern.items if isinstance(pattern, Choice) else (pattern,)
        titles += [choice.text for choice in choices if isinstance(choice, Word)]
    return next((title for title in titles if 0 < len(title) <= _LONGEST), rule.name)
