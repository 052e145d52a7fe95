"""Proving that one pattern matches all that another does. A "no" means only that no proof was found."""

from medrules.check.spelling import Speller
from medrules.dsl import syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.syntax import Context, Pattern


class Prover:
    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        # Keeping the patterns keeps their ids from being used again.
        self._known: dict[tuple[int, int], tuple[bool, Pattern, Pattern]] = {}

    def covers(self, wide: Pattern, narrow: Pattern) -> bool:
        wide, narrow = self._speller.resolved(wide), self._speller.resolved(narrow)
        key = id(wide), id(narrow)
        if key not in self._known:
            self._known[key] = wide is narrow or self._covers(wide, narrow), wide, narrow
        return self._known[key][0]

    def extra_contexts(self, wide: Clause, narrow: Clause) -> list[Context]:
        """The contexts of `wide` that need not hold wherever those of `narrow` do."""
        return [
            context
            for context in wide.contexts
            if not any(self._implies(given, context) for given in narrow.contexts)
        ]

    def matches_empty(self, pattern: Pattern) -> bool:
        match self._speller.resolved(pattern):
            case syntax.Repeat(item, least, _):
                return not least or self.matches_empty(item)
            case syntax.Sequence(items):
                return all(map(self.matches_empty, items))
            case syntax.Choice(items):
                return any(map(self.matches_empty, items))
            case syntax.Regex(_, tree, _):
                return self.matches_empty(tree)
        return False

    def _implies(self, given: Context, context: Context) -> bool:
        if (given.where, given.wanted) != (context.where, context.wanted):
            return False
        wide, narrow = (context, given) if context.wanted else (given, context)
        return self.covers(wide.pattern, narrow.pattern)

    def _covers(self, wide: Pattern, narrow: Pattern) -> bool:
        if isinstance(wide, syntax.Ref) and isinstance(narrow, syntax.Ref) and wide.name == narrow.name:
            return True
        narrow_words = self._speller.spellings(narrow)
        if narrow_words.complete and narrow_words:
            wide_words = self._speller.spellings(wide)
            if all(
                key in wide_words and wide_words[key].exact <= spelling.exact
                for key, spelling in narrow_words.items()
            ):
                return True
        if isinstance(narrow, syntax.Choice):
            return all(self.covers(wide, item) for item in narrow.items)
        if isinstance(narrow, syntax.Filter) and (
            self.covers(wide, narrow.first) or (narrow.wanted and self.covers(wide, narrow.second))
        ):
            return True
        if isinstance(wide, syntax.Choice):
            others = (item for item in wide.items if not isinstance(item, syntax.Word))
            return any(self.covers(item, narrow) for item in others)
        return self._covers_alike(wide, narrow)

    def _covers_alike(self, wide: Pattern, narrow: Pattern) -> bool:
        match wide, narrow:
            case syntax.Special("any"), syntax.Tag() | syntax.Filter():
                return True
            case syntax.Special(), syntax.Special():
                return wide == narrow
            case syntax.Tag(feature, values), syntax.Tag():
                classes = tuple(f"{value.text}-" for value in values)
                return feature == narrow.feature and all(
                    f"{value.text}-".startswith(classes) for value in narrow.values
                )
            case syntax.Regex(_, tree, _), syntax.Regex():
                return self.covers(tree, narrow.tree)
            case syntax.Chars(ranges, False), syntax.Chars(inner, False):
                return all(any(a <= low and high <= b for a, b in ranges) for low, high in inner)
            case syntax.Chars(), syntax.Chars():
                return wide == narrow or not wide.ranges
            case syntax.Filter(first, second, True), syntax.Tag() | syntax.Filter():
                return self.covers(first, narrow) and self.covers(second, narrow)
            case syntax.Filter(first, second, False), syntax.Filter(_, _, False):
                return self.covers(first, narrow.first) and self.covers(narrow.second, second)
            case syntax.Repeat(item, least, most), syntax.Repeat():
                fits = least <= narrow.least and (most is None or (narrow.most or most + 1) <= most)
                return fits and self.covers(item, narrow.item)
            case syntax.Repeat(item, least, most), _:
                return least <= 1 and most != 0 and self.covers(item, narrow)
            case syntax.Sequence(items), _:
                return self._in_turn(
                    items, narrow.items if isinstance(narrow, syntax.Sequence) else (narrow,)
                )
        return False

    def _in_turn(self, wide: tuple[Pattern, ...], narrow: tuple[Pattern, ...]) -> bool:
        reached = {0}
        for item in wide:
            following = {at + 1 for at in reached if at < len(narrow) and self.covers(item, narrow[at])}
            if not (reached := following | reached if self.matches_empty(item) else following):
                break
        return len(narrow) in reached
