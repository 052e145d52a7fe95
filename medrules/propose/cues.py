"""Cue words and headings that mend wrong modalities, as measured by running the rules with each of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from medrules.engine import Extractor
from medrules.messages import in_each_language
from medrules.model.results import DISEASE, Mention
from medrules.propose import approved
from medrules.propose.cue_search import Cue, CueSearch
from medrules.propose.model import Suggestion, TermChange
from medrules.propose.passages import Corpus, Passage
from medrules.study.judgements import JudgedNote, JudgedSpan

_MOST_MISTAKES = 500
_TRIED_FOR_A_MISTAKE = 4
_MOST_COMPILATIONS = 150
_MOST_NOTES = 200
# Readers slip too, so a word may break a judgement for every so many that it mends.
_MENDS_FOR_A_BREAK = 4

# A judged finding, and the number of its note.
_Finding = tuple[int, JudgedSpan]


class _Hope(NamedTuple):
    """What a cue seems to mend, before the rules have been run with it."""

    mistakes: set[_Finding]
    fit: float


class _Judge:
    """Tells which judged findings the rules get wrong. Those that they do not find are left aside."""

    def __init__(self, notes: Sequence[JudgedNote], found: Sequence[list[Mention]]) -> None:
        self.notes = notes
        self._has_family = any(span.modality == "family" for note in notes for span in note.spans)
        self._judged = [
            [span for span in note.spans if span.modality and _over(span, mentions)]
            for note, mentions in zip(notes, found, strict=True)
        ]
        self.mistakes = [self._wrong(*pair) for pair in enumerate(found)]

    def is_right(self, span: JudgedSpan, mentions: list[Mention]) -> bool:
        """Labels that never say family say general for it."""
        said = {mention.modality for mention in _over(span, mentions)}
        merged = {"general" if each == "family" and not self._has_family else each for each in said}
        return merged == {span.modality}

    def compare(self, trial: Extractor, holding: Sequence[int], hope: _Hope) -> tuple[set[_Finding], int]:
        """What `trial` mends in those notes, and how many it breaks. It gives up on a harmful cue."""
        mended: set[_Finding] = set()
        broken = 0
        for at in holding:
            wrong = self._wrong(at, trial(self.notes[at].text))
            mended |= self.mistakes[at] - wrong
            broken += len(wrong - self.mistakes[at])
            if _MENDS_FOR_A_BREAK * broken > len(mended | hope.mistakes):
                break
        return mended, broken

    def _wrong(self, at: int, mentions: list[Mention]) -> set[_Finding]:
        return {(at, span) for span in self._judged[at] if not self.is_right(span, mentions)}


def suggest_cues(
    extractor: Extractor, notes: Sequence[JudgedNote], found: Sequence[list[Mention]]
) -> Iterator[Suggestion]:
    """`found` is what the rules find in `notes`. A mistake counts for one cue only, the best."""
    judge = _Judge(notes, found)
    waiting = _hopes(extractor, judge)
    whole = Corpus([Passage("", note.text) for note in notes], extractor.sources.normaliser)
    holding = {
        word: sorted(whole.inflected(word), key=lambda at: not judge.mistakes[at])[:_MOST_NOTES]
        for word in {cue.word for cue in waiting}
    }
    answered: set[_Finding] = set()
    for _ in range(_MOST_COMPILATIONS):
        if not (batch := _best_apart(waiting, holding)):
            break
        trial = Extractor(approved.applied(extractor.sources, list(map(_change, batch))))
        for cue in batch:
            hope = waiting.pop(cue)
            mended, broken = judge.compare(trial, holding[cue.word], hope)
            if len(mended - answered) >= max(_MENDS_FOR_A_BREAK * broken, 1):
                yield _suggestion(cue, mended - answered, broken, hope.fit)
                answered |= mended
                waiting = {other: each for other, each in waiting.items() if other.word != cue.word}
        waiting = {
            cue: _Hope(hope.mistakes - answered, hope.fit)
            for cue, hope in waiting.items()
            if hope.mistakes - answered
        }


def _suggestion(cue: Cue, mended: set[_Finding], broken: int, fit: float) -> Suggestion:
    """The findings of one note often share their cue, so they are one piece of evidence."""
    weight = len({at for at, _ in mended}) + fit
    reason = in_each_language(
        "judged modalities that it mends: {count}; that it breaks: {broken}", count=len(mended), broken=broken
    )
    return Suggestion(_change(cue), weight / (weight + 1.5 + broken), "gold", reason, count=len(mended))


def _change(cue: Cue) -> TermChange:
    return TermChange(term=cue.word, action="cue", word_list=cue.word_list)


def _over(span: JudgedSpan, mentions: list[Mention]) -> list[Mention]:
    return [
        each for each in mentions if each.label == DISEASE and each.start < span.end and span.start < each.end
    ]


def _hopes(extractor: Extractor, judge: _Judge) -> dict[Cue, _Hope]:
    """The likeliest cues for each mistake."""
    search = CueSearch(extractor, judge.is_right)
    mistakes = sorted(set().union(*judge.mistakes))[:_MOST_MISTAKES]
    offers = {(at, span): search.cues(judge.notes[at], span) for at, span in mistakes}
    fits: dict[Cue, dict[_Finding, float]] = defaultdict(dict)
    for mistake, offer in offers.items():
        for cue, fit in offer.items():
            fits[cue][mistake] = fit
    # Almost any sentence has some phrase that would mend it alone.
    hopes = {
        cue: _Hope(set(each), max(each.values()))
        for cue, each in fits.items()
        if not search.is_phrase(cue) or len({at for at, _ in each}) > 1
    }
    # A common word seems to mend much and then breaks more, so those that fit best are tried as well.
    return {
        cue: hopes[cue]
        for offer in offers.values()
        for order in (lambda cue: _worth(hopes[cue]), offer.__getitem__)
        for cue in nlargest(_TRIED_FOR_A_MISTAKE, filter(hopes.__contains__, offer), order)
    }


def _worth(hope: _Hope) -> tuple[int, float]:
    return len(hope.mistakes), hope.fit


def _best_apart(waiting: dict[Cue, _Hope], holding: dict[str, list[int]]) -> list[Cue]:
    """Cues that can share a compilation: each is the best for its mistakes, and no two stand in one note."""
    batch: list[Cue] = []
    claimed: set[_Finding] = set()
    taken: set[int] = set()
    for cue in sorted(waiting, key=lambda cue: _worth(waiting[cue]), reverse=True):
        if claimed.isdisjoint(waiting[cue].mistakes) and taken.isdisjoint(holding[cue.word]):
            batch.append(cue)
            taken.update(holding[cue.word])
        claimed |= waiting[cue].mistakes
    return batch
