"""Exclusions, for lexicon terms that labelled text shows to be wrong in a context or everywhere."""

from collections.abc import Callable, Iterator

from medrules.engine import Extractor
from medrules.messages import in_each_language
from medrules.propose.gold import Mistakes
from medrules.propose.model import Suggestion, TermChange
from medrules.propose.shapes import word_test


def _proof_needed(term: str, phrase: str, compounds: set[str], is_content: Callable[[str], bool]) -> int:
    """How often a term must be wrong. Beside a particle, the labels have mostly just missed it."""
    if not phrase:
        return 3
    if not is_content(phrase.replace(term, "", 1)):
        return 6
    return 1 if phrase in compounds else 2


def suggest_exclusions(extractor: Extractor, mistakes: Mistakes, compounds: set[str]) -> Iterator[Suggestion]:
    """Each wrong mention is answered once, by the exclusion that mends the most and breaks nothing."""
    is_content = word_test(extractor, "exclusion-content-word")
    answered: set[tuple[int, int]] = set()
    safe = [(pair, places) for pair, places in mistakes.wrong.items() if not mistakes.right[pair]]
    # Of two that mend the same mentions, the phrase is the narrower.
    for (term, phrase), places in sorted(safe, key=lambda mistake: (-len(mistake[1]), not mistake[0][1])):
        if len(places - answered) < _proof_needed(term, phrase, compounds, is_content):
            continue
        answered |= places
        entry = extractor.terms.entries(term)[0][1]
        spelt = next(
            (surface for surface in entry.surfaces if extractor.sources.normaliser.key(surface) == term), term
        )
        change = TermChange(term=spelt, action="exclude", phrase=mistakes.written[phrase] if phrase else "")
        reason = (
            in_each_language("wrong in all {count} labelled places", count=len(places))
            if len(places) > 1
            else in_each_language("wrong in 1 labelled place")
        )
        yield Suggestion(change, len(places) / (len(places) + 1.5), "gold", reason, count=len(places))
