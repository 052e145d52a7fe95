"""How often each clause and each cue word acts on a corpus. No text of the corpus is kept."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from medrules.check.active_clause import ActiveClause
from medrules.check.profile import CheckedProfile, once_per_check
from medrules.check.trials import NO_EFFECT_EVENTS
from medrules.dsl.syntax import Pattern, Word
from medrules.engine import Analysis, Event
from medrules.model.diagnostics import Location
from medrules.text.tokens import Token

# A clause, and the place of one of its words or else of the clause itself.
Use = tuple[ActiveClause, Location]


@dataclass
class Usage:
    """`overridden` counts, for each use, the rules that won in its place."""

    documents: int = 0
    fired: set[Use] = field(default_factory=set)
    overridden: dict[Use, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def cue_words(profile: CheckedProfile, clause: ActiveClause) -> list[Word]:
    """The words that are each a whole cue of the clause."""
    parts = profile.speller.alternatives(clause.pattern) if clause.is_cue else ()
    return [part for part, at in parts if isinstance(part, Word) and at.path not in profile.skipped]


@once_per_check
def usage(profile: CheckedProfile) -> Usage:
    extractor, known, found = profile.extractor, profile.active_clauses, Usage()

    @cache
    def words_of(clause: ActiveClause) -> Callable[[list[Token]], list[Pattern]]:
        loose = profile.sources.profile.boundaries == "characters" and clause.contests[0].place != "predicate"
        return extractor.matcher.which(cue_words(profile, clause), loose=loose)

    for document in profile.corpus or ():
        found.documents += 1
        analysis = extractor.analyse(document.text)
        for sentence in analysis.sentences:
            extractor.phrases(sentence)
        starts = [sentence.original(0, len(sentence.text))[0] for sentence in analysis.sentences]
        selected = {
            (event.start, event.end): event.rule or "a term"
            for event in analysis.events
            if event.kind == "selected"
        }
        for event in analysis.events:
            if event.kind == "candidate" or event.at is None or (clause := known.get(event.at)) is None:
                continue
            words = _words_at(analysis, starts, event, words_of(clause)) if clause.is_cue else []
            uses = [(clause, at) for at in (clause.at, *words)]
            if event.kind not in NO_EFFECT_EVENTS:
                found.fired.update(uses)
                continue
            winner = event.detail if event.kind == "overridden" else selected.get(event.about or (0, 0), "")
            for use in uses:
                found.overridden[use][winner] += 1
    return found


def _words_at(
    analysis: Analysis, starts: list[int], event: Event, words: Callable[[list[Token]], list[Pattern]]
) -> list[Location]:
    sentence = analysis.sentences[max(bisect_right(starts, event.start) - 1, 0)]
    tokens = range(1, len(sentence.tokens) - 2)
    first, last = (
        1 + bisect_left(tokens, edge, key=lambda at: sentence.token_span(at, at + 1)[0])
        for edge in (event.start, event.end)
    )
    return [word.at for word in words(sentence.tokens[first:last]) if isinstance(word, Word)]
