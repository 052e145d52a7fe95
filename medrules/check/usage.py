"""How often each clause and each cue word acts on a corpus. No text of the corpus is kept."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from medrules.check.arenas import Rival, rivals
from medrules.check.spelling import speller
from medrules.check.subject import Subject, shared
from medrules.check.trials import IDLE
from medrules.dsl.syntax import Pattern, Word
from medrules.engine import Analysis, Event
from medrules.model.diagnostics import Location
from medrules.text.tokens import Token

# A clause, and the place of one of its words or else of the clause itself.
Use = tuple[Rival, Location]


@dataclass
class Usage:
    """`beaten` counts, for each use, the rules that won in its place."""

    documents: int = 0
    fired: set[Use] = field(default_factory=set)
    beaten: dict[Use, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def cue_words(subject: Subject, rival: Rival) -> list[Word]:
    """The words that are each a whole cue of the clause."""
    parts = speller(subject).alternatives(rival.pattern) if rival.is_cue else ()
    return [part for part, at in parts if isinstance(part, Word) and at.path not in subject.passed_over]


@shared
def usage(subject: Subject) -> Usage:
    extractor, known, found = subject.extractor, rivals(subject), Usage()

    @cache
    def words_of(rival: Rival) -> Callable[[list[Token]], list[Pattern]]:
        loose = subject.sources.profile.boundaries == "characters" and rival.arenas[0].place != "predicate"
        return extractor.matcher.which(cue_words(subject, rival), loose=loose)

    for document in subject.corpus or ():
        found.documents += 1
        analysis = extractor.analyse(document.text)
        for sentence in analysis.sentences:
            extractor.phrases(sentence)
        starts = [sentence.original(0, len(sentence.text))[0] for sentence in analysis.sentences]
        selected = {
            (it.start, it.end): it.rule or "a term" for it in analysis.events if it.kind == "selected"
        }
        for event in analysis.events:
            if event.kind == "candidate" or event.at is None or (rival := known.get(event.at)) is None:
                continue
            words = _words_at(analysis, starts, event, words_of(rival)) if rival.is_cue else []
            uses = [(rival, at) for at in (rival.at, *words)]
            if event.kind not in IDLE:
                found.fired.update(uses)
                continue
            winner = event.detail if event.kind == "overridden" else selected.get(event.about or (0, 0), "")
            for use in uses:
                found.beaten[use][winner] += 1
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
