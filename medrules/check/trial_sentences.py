"""Short sentences that put a clause's words where the clause looks for them."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from medrules.check.active_clause import ActiveClause
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Absorb, Link
from medrules.dsl.marks import read_marks
from medrules.dsl.syntax import MENTION
from medrules.engine import Contest
from medrules.model.results import DISEASE

RIGHT = ("predicate", "next", "later", "phrase", "head", "right")
LEFT = ("previous", "earlier", "left")
_MAX_CONTEXTS = 12
_TOUCHING = ("next", "previous", "right", "left", "inside")
_MAX_SENTENCES = 60

Range = tuple[int, int]


class TrialSentence(NamedTuple):
    """Where the clause's `word` stands, alone and in the `setting` of its contexts, and the `term`."""

    text: str
    word: Range
    setting: Range
    term: Range | None
    label: str


def trial_sentences(
    profile: CheckedProfile, clause: ActiveClause, contest: Contest, word: str, endings: Sequence[str] = ("",)
) -> Iterator[TrialSentence]:
    """The most natural first. There are none for clauses whose effect a sentence would not show."""
    alone = contest.kind == "match" or contest.place == "heading"
    if not alone and (
        contest.kind not in ("modality", "concat") or isinstance(clause.written, Link | Absorb)
    ):
        return
    labels = profile.sources.labels
    label = contest.label or (DISEASE if DISEASE in labels else labels[0])
    term = profile.sampler.term(label)
    choices = product(
        (profile.sources.folding.sentence_ends[:1], ""),
        endings,
        _context_words(profile, clause, "after"),
        _context_words(profile, clause, "before"),
        [""] if alone else _gaps(profile, clause, contest, word),
    )
    for stop, ending, preceding, following, gap in islice(choices, _MAX_SENTENCES):
        setting = preceding + word + following
        close = ")" if gap == "(" else ""
        if contest.kind == "match":
            start, text, mention = 0, setting, None
        elif contest.place in RIGHT:
            start, text, mention = len(term + gap), term + gap + setting + ending + close, (0, len(term))
        elif contest.place == "inside":
            start, text, mention = 0, setting + term, (len(preceding), len(setting + term))
        else:
            lead = setting + ("\n" if contest.place == "heading" else gap)
            start, text, mention = 0, lead + term + close, (len(lead), len(lead + term))
        place = start + len(preceding), start + len(preceding + word)
        yield TrialSentence(text + stop, place, (start, start + len(setting)), mention, label)
        if following and contest.place in LEFT:
            # A context that starts with `any*` may lie beyond the mention.
            text, mention = preceding + word + term + following, (place[1], place[1] + len(term))
            yield TrialSentence(text + stop, place, (0, place[1]), mention, label)


def _gaps(profile: CheckedProfile, clause: ActiveClause, contest: Contest, word: str) -> list[str]:
    """What may stand between the mention and the word, the most natural first."""
    if contest.place in _TOUCHING or any(each.wanted and each.pattern == MENTION for each in clause.contexts):
        return [""]
    particles = profile.sampler.particles
    gaps = [*particles[:1], "", *particles[1:], "(", " "]
    return sorted(gaps, key=bool) if contest.place in LEFT or word[:1] in particles else gaps


def example_sentences(clause: ActiveClause, contest: Contest) -> Iterator[TrialSentence]:
    """The examples of the clause's rule, for a pattern that has no words to make a sentence from."""
    for example in clause.rule.examples if contest.label else ():
        text, marks = read_marks(example.text)
        whole = 0, len(text)
        for mark in marks[:1]:
            yield TrialSentence(text, whole, whole, (mark.start, mark.end), contest.label)


def tries_every_context(profile: CheckedProfile, clause: ActiveClause) -> bool:
    """Whether the clause's trial sentences hold all the words that its contexts accept."""
    spelt = (profile.speller.spellings(context.pattern) for context in clause.contexts if context.wanted)
    return all(words.complete and len(words) <= _MAX_CONTEXTS for words in spelt)


def _context_words(profile: CheckedProfile, clause: ActiveClause, where: str) -> list[str]:
    found: list[str] = []
    for context in clause.contexts:
        if context.wanted and context.where == where and context.pattern != MENTION:
            spelt = profile.speller.spellings(context.pattern)
            found += [
                spelling.text for spelling in islice(spelt.values(), _MAX_CONTEXTS if spelt.complete else 1)
            ]
            found += [] if spelt.complete else profile.sampler.samples(context.pattern)
    return sorted(dict.fromkeys(found), key=bool) or [""]
