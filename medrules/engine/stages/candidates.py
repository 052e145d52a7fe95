"""Finding candidates: lexicon terms, as written or inflected, and the matches of match rules."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from msgspec import Struct

from medrules.dsl.clauses import Clause, Define, Match
from medrules.engine.compiled import Compiled, Hit
from medrules.engine.scanner import winners
from medrules.engine.sentence import Sentence, Span
from medrules.engine.tables import Tables
from medrules.engine.terms import Term
from medrules.text.edges import occurrences


class Candidate(Struct, gc=False):
    """`text[start:end]` of a sentence, from a lexicon `term` that is spelt `key`, or from a `rule`."""

    start: int
    end: int
    label: str
    key: str = ""
    term: Term | None = None
    rule: Compiled[Clause] | None = None
    inflected: bool = False
    # The folded name of the concept, where the note or the rule says what the words stand for.
    meaning: str = ""

    def precedence(self) -> tuple[int, int, int, str]:
        """The longest first. Then one with a meaning, then a term, and then the rules in their order."""
        order = -2 if self.meaning else self.rule.order if self.rule else -1
        return self.start - self.end, order, self.start, self.label


def find_candidates(sentence: Sentence, tables: Tables) -> list[Candidate]:
    text, bounds = sentence.text, sentence.bounds
    stands_alone = _outside_latin_words if tables.loose else tables.normaliser.edges.stands_alone
    found: list[Candidate] = []
    for last, key in sentence.terms:
        start, end = last + 1 - len(key), last + 1
        term = tables.terms.winner(key)
        cuts_first, cuts_last = (
            bounds[bisect_left(bounds, start)] > start,
            bounds[bisect_left(bounds, end)] > end,
        )
        if not (cuts_first or cuts_last) or stands_alone(text, start, end, cuts_first, cuts_last):
            found.append(Candidate(start, end, term.concept.label, key, term))
        elif sentence.tracing:
            sentence.passage.note("misaligned", start, end, term.concept.label, at=term.at)
    # A `misspelt` hit mostly comes to nothing, so it must not push out that of a later rule.
    contests: dict[tuple[str, bool], list[Hit[Clause]]] = {}
    for hit in sentence.scan.get(Match, ()):
        is_guess = isinstance(hit.by.clause, Match) and hit.by.clause.misspelt
        contests.setdefault((hit.by.rule.labels[0].text, is_guess), []).append(hit)
    for (label, _), hits in contests.items():
        for hit in winners(sentence, hits):
            start, end = bounds[hit.first], bounds[hit.last]
            if isinstance(hit.by.clause, Match):
                if hit.by.clause.misspelt:
                    is_slip = tables.labels[label].coder.is_misspelling
                    start = next((at for at in bounds[hit.first : hit.last] if is_slip(text[at:end])), end)
                if start < end:
                    meaning = tables.normaliser.key(hit.by.clause.means.text) if hit.by.clause.means else ""
                    found.append(Candidate(start, end, label, rule=hit.by, meaning=meaning))
            elif text[start:end] not in tables.terms and (base := sentence.tokens[hit.last - 1].base):
                key = text[start : bounds[hit.last - 1]] + base
                if key in tables.terms:
                    found.append(Candidate(start, end, label, key, tables.terms.winner(key), inflected=True))
    return _as_defined(sentence, found) if sentence.passage.senses else found


def _as_defined(sentence: Sentence, found: list[Candidate]) -> list[Candidate]:
    """What the note has defined replaces whatever else its abbreviations could be."""
    for sense in sentence.passage.senses:
        places = {
            start: start + len(sense.abbreviation) for start in occurrences(sense.abbreviation, sentence.text)
        }
        found = [candidate for candidate in found if places.get(candidate.start) != candidate.end]
        if sense.name:
            found += [
                Candidate(*place, sense.label, rule=sense.by, meaning=sense.name) for place in places.items()
            ]
    return found


def _outside_latin_words(text: str, start: int, end: int, cuts_first: bool, cuts_last: bool) -> bool:
    """Letter case is folded, so even a plain substring search must not find DM in admission."""
    ends = (start, cuts_first), (end, cuts_last)
    return not any(cuts and text[at - 1 : at + 1].isascii() for at, cuts in ends)


def span_of(sentence: Sentence, candidate: Candidate) -> Span:
    term, rule = candidate.term, candidate.rule
    origin = rule.name if rule else term.lexicon.path if term else ""
    span = sentence.span(candidate.start, candidate.end, candidate.label, origin)
    token = sentence.tokens[span.last - 1]
    if rule:
        span.predicate, span.type = bool(token.base), rule.rule.type
    elif candidate.inflected:
        span.predicate, span.key = True, candidate.key
    else:
        # A term that stands as listed may be a noun made from a verb, unless it is in dictionary form.
        span.predicate = token.base == token.surface
    return span


def spell_out(sentence: Sentence, candidate: Candidate, spans: list[Span]) -> None:
    """Let the span that grew from the candidate be looked up with the candidate's meaning in its place."""
    span = spans[bisect_right(spans, candidate.start, key=attrgetter("start")) - 1]
    span.key = (
        sentence.text[span.start : candidate.start]
        + candidate.meaning
        + sentence.text[candidate.end : span.end]
    )
    span.defined = candidate.rule is not None and isinstance(candidate.rule.clause, Define)
