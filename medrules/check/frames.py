"""Short sentences that put a clause's words where the clause looks for them."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from medrules.check.arenas import Rival
from medrules.check.samples import sampler
from medrules.check.spelling import speller
from medrules.check.subject import Subject
from medrules.dsl.clauses import Absorb, Link
from medrules.dsl.marks import read_marks
from medrules.dsl.syntax import MENTION
from medrules.engine import Contest
from medrules.model.results import DISEASE

RIGHT = ("predicate", "next", "later", "phrase", "head", "right")
LEFT = ("previous", "earlier", "left")
MAX_CONTEXTS = 12
_TOUCHING = ("next", "previous", "right", "left", "inside")
_MAX_FRAMES = 60

Range = tuple[int, int]


class Frame(NamedTuple):
    """Where the clause's `word` stands, alone and in the `setting` of its contexts, and the mention."""

    text: str
    word: Range
    setting: Range
    term: Range | None
    label: str
    kind: str = "modality"


def frames(
    subject: Subject, rival: Rival, arena: Contest, word: str, endings: Sequence[str] = ("",)
) -> Iterator[Frame]:
    """The most natural first. There are none for clauses whose effect a sentence would not show."""
    material = sampler(subject)
    label = arena.label or (DISEASE if DISEASE in subject.sources.labels else subject.sources.labels[0])
    stop = subject.sources.folding.sentence_ends[:1]
    contexts = rival.clause.contexts
    touches = arena.place in _TOUCHING or any(it.wanted and it.pattern == MENTION for it in contexts)
    gaps = [*material.gaps[:1], "", *material.gaps[1:], "(", " "]
    if touches:
        gaps = [""]
    elif arena.place in LEFT or word[:1] in material.gaps:
        gaps.sort(key=bool)
    if arena.kind == "match" or arena.place == "heading":
        gaps = [""]
    elif arena.kind not in ("modality", "concat") or isinstance(rival.clause, Link | Absorb):
        return
    term = material.term(label)
    sides = _context(subject, rival, "after"), _context(subject, rival, "before")
    for tail, ending, after, before, gap in islice(product((stop, ""), endings, *sides, gaps), _MAX_FRAMES):
        own = after + word + before
        close = ")" if gap == "(" else ""
        if arena.kind == "match":
            start, text, mention = 0, own, None
        elif arena.place in RIGHT:
            start, text, mention = len(term + gap), term + gap + own + ending + close, (0, len(term))
        elif arena.place == "inside":
            start, text, mention = 0, own + term, (len(after), len(own + term))
        else:
            lead = own + ("\n" if arena.place == "heading" else gap)
            start, text, mention = 0, lead + term + close, (len(lead), len(lead + term))
        place = start + len(after), start + len(after + word)
        yield Frame(text + tail, place, (start, start + len(own)), mention, label, arena.kind)
        if before and arena.place in LEFT:
            # A context that starts with `any*` may lie beyond the mention.
            mention = place[1], place[1] + len(term)
            yield Frame(after + word + term + before + tail, place, (0, place[1]), mention, label, arena.kind)


def example_frames(rival: Rival, arena: Contest) -> Iterator[Frame]:
    """The examples of the clause's rule, for a pattern that has no words to make a sentence from."""
    for example in rival.rule.examples if arena.label else ():
        text, marks = read_marks(example.text)
        whole = 0, len(text)
        yield from (
            Frame(text, whole, whole, (it.start, it.end), arena.label, arena.kind) for it in marks[:1]
        )


def _context(subject: Subject, rival: Rival, where: str) -> list[str]:
    found: list[str] = []
    for context in rival.clause.contexts:
        if context.wanted and context.where == where and context.pattern != MENTION:
            spelt = speller(subject).spellings(context.pattern)
            found += [it.text for it in islice(spelt.values(), MAX_CONTEXTS if spelt.complete else 1)]
            found += [] if spelt.complete else sampler(subject).samples(context.pattern)
    return sorted(dict.fromkeys(found), key=bool) or [""]
