"""Letting patterns see mentions. A token in a mention is replaced by one whose `form` says so."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from medrules.dsl import syntax
from medrules.dsl.rules import NamedPattern
from medrules.dsl.syntax import Pattern
from medrules.engine.sentence import Sentence
from medrules.text.tokens import Token

_PLACES = ("only", "first", "inner", "last")


@lru_cache(maxsize=50_000)
def _marked(token: Token, label: str, place: str) -> Token:
    return Token(token.surface, token.pos, f"{label}/{place}", token.base)


def marked_tokens(sentence: Sentence) -> list[Token]:
    tokens = sentence.tokens
    marked = tokens.copy()
    for span in sentence.spans:
        first, last, label = span.first, span.last - 1, span.label
        if first == last:
            marked[first] = _marked(tokens[first], label, "only")
            continue
        marked[first], marked[last] = (
            _marked(tokens[first], label, "first"),
            _marked(tokens[last], label, "last"),
        )
        for at in range(first + 1, last):
            marked[at] = _marked(tokens[at], label, "inner")
    return marked


def over_marks(pattern: Pattern, named: Mapping[str, NamedPattern], *, one_token: bool = False) -> Pattern:
    """The pattern with each `mention(…)` spelt in marked tokens.

    Beside `and` or `except`, which test `one_token`, it stands for any token of a mention.
    """

    def part(inner: Pattern) -> Pattern:
        return over_marks(inner, named, one_token=one_token)

    match pattern:
        case syntax.Tag(feature="mention"):
            if one_token:
                return _tag(pattern, *_PLACES)
            only, first, inner, last = (_tag(pattern, place) for place in _PLACES)
            return syntax.Choice((only, syntax.Sequence((first, syntax.Repeat(inner, 0, None), last))))
        case syntax.Ref() if pattern.name in named:
            is_plain = not any(map(syntax.is_for_facts, syntax.written_out(pattern, named)))
            return pattern if is_plain else part(named[pattern.name].pattern)
        case syntax.Sequence() | syntax.Choice():
            return replace(pattern, items=tuple(map(part, pattern.items)))
        case syntax.Repeat():
            return replace(pattern, item=part(pattern.item))
        case syntax.Filter():
            first, second = (over_marks(side, named, one_token=True) for side in syntax.children(pattern))
            return syntax.Filter(first, second, pattern.wanted)
    return pattern


def _tag(mention: syntax.Tag, *places: str) -> Pattern:
    forms = (replace(label, text=f"{label.text}/{place}") for label in mention.values for place in places)
    return syntax.Tag("mention", tuple(forms))
