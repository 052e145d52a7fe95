"""From which end to look for a pattern. It decides only the speed, never a result.

Nearly every token can begin `@noun+ "症"`, and few can end it, so that pattern is read from the right.
"""

from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern
from medrules.engine.matching.nfa import Names, WordSet

# Rough shares of the tokens of a text.
_TAG = 0.3
_SENTENCE_EDGE = 0.04
_COMMON_LETTER = 0.02
_RARE_LETTER = 0.0002
# Words that a pattern puts side by side follow each other more often than by chance.
_AFFINITY = 10
_LONGEST_WALK = 5


def rarer_at_end(pattern: Pattern, names: Names) -> bool:
    return _steps(pattern, names, -1, 0) < _steps(pattern, names, 0, 0)


def _steps(pattern: Pattern | WordSet, names: Names, end: int, then: float) -> float:
    """Steps for each token of a text, reading from `end` (0 or -1), if what comes next takes `then`."""
    match pattern:
        case syntax.Word() | syntax.Chars() | syntax.Tag() | syntax.Special() | WordSet():
            return _share(pattern, end) * min(1 + _AFFINITY * then, _LONGEST_WALK)
        case syntax.Choice():
            return sum([_steps(item, names, end, then) for item in pattern.items])
        case syntax.Ref():
            return _steps(names.resolve(pattern.name, backward=False), names, end, then)
        case syntax.Filter():
            first = _steps(pattern.first, names, end, then)
            return min(first, _steps(pattern.second, names, end, then)) if pattern.wanted else first
        case syntax.Regex():
            return _steps(pattern.tree, names, end, then)
        case syntax.Repeat():
            return _steps(pattern.item, names, end, then) + (0 if pattern.least else then)
        case syntax.Sequence():
            for item in pattern.items if end else reversed(pattern.items):
                then = _steps(item, names, end, then)
            return then


def _share(edge: Pattern | WordSet, end: int) -> float:
    match edge:
        case syntax.Word():
            return _letter(edge.text[end]) if edge.text else 0
        case WordSet():
            return min(_TAG, _RARE_LETTER * len(edge.members))
        case syntax.Chars(negated=False):
            return min(_TAG, sum(_letter(low) * (ord(high) - ord(low) + 1) for low, high in edge.ranges))
        case syntax.Special(name="start" | "end"):
            return _SENTENCE_EDGE
        case syntax.Tag():
            return _TAG
        case _:
            return 1


def _letter(char: str) -> float:
    """Hiragana and punctuation are few, and each is common."""
    return _COMMON_LETTER if "ぁ" <= char <= "ん" or not char.isalnum() else _RARE_LETTER
