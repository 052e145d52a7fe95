"""What changes would do to the mentions in a corpus, found by running the real rules with them."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter

from msgspec.structs import replace

from medrules.engine import Extractor
from medrules.model.results import Mention
from medrules.propose import approved
from medrules.propose.model import BriefMention, Effect, Example, TermChange
from medrules.propose.passages import Corpus
from medrules.testing.mention_diff import Differing, mention_diff

MAX_SENTENCES = 500
CONTEXT = 30
_EXAMPLES = 3
# How many sentences' mentions are kept for the next change that stands in the same sentence.
_REMEMBERED = 5_000

# The spans of a term in folded text, by passage.
Places = dict[int, list[tuple[int, int]]]


def effects(extractor: Extractor, corpus: Corpus, changes: Sequence[TermChange]) -> list[Effect]:
    """The effect of each change on its own. Those whose terms never meet share one compilation."""
    key = extractor.sources.normaliser.key
    terms = [change for change in changes if change.action != "cue"]
    cues = [change for change in changes if change.action == "cue"]
    found = _effects(extractor, corpus, terms, [_places(corpus, key(term.words)) for term in terms])
    if cues:
        found |= _cue_effects(extractor, corpus, cues)
    return [found[change] for change in changes]


def _cue_effects(
    extractor: Extractor, corpus: Corpus, cues: Sequence[TermChange]
) -> dict[TermChange, Effect]:
    """A heading reaches beyond its sentence, so whole documents are read, each with one new cue only."""
    documents = corpus.documents()
    holding = [documents.inflected(cue.term) for cue in cues]
    places = [({at: [(0, 0)] for at in each[:MAX_SENTENCES]}, len(each)) for each in holding]
    found = _effects(extractor, documents, cues, places)
    for cue, each in zip(cues, holding, strict=True):
        read = {documents.passages[at].document for at in each[:MAX_SENTENCES]}
        sentences = [corpus.passages[at] for at in corpus.inflected(cue.term)]
        tried = sum(sentence.document in read for sentence in sentences)
        found[cue] = replace(found[cue], sentences=len(sentences), tried=tried)
    return found


def _effects(
    extractor: Extractor, corpus: Corpus, changes: Sequence[TermChange], found: list[tuple[Places, int]]
) -> dict[TermChange, Effect]:
    sources = extractor.sources
    places = [term_places for term_places, _ in found]
    results: dict[TermChange, Effect] = {}
    before = _Reader(extractor, corpus)
    for batch, sharing in _batches(places):
        trial = approved.applied(sources, [changes[number] for number in batch])
        after = _Reader(Extractor(trial), corpus)
        for number in batch:
            results[changes[number]] = _effect(before, after, places[number], found[number][1], sharing)
        if len(changes) > 1:
            # Automata are cyclic, so each compilation would otherwise stay in memory. It is young, and
            # scanning the old objects too would take longer than the work.
            del after
            gc.collect(1)
    return results


def _places(corpus: Corpus, key: str) -> tuple[Places, int]:
    """Where `key` stands in its first sentences, and the number of all its sentences."""
    groups = groupby(corpus.find(key), itemgetter(0))
    places = {index: [(at, at + len(key)) for _, at in hits] for index, hits in islice(groups, MAX_SENTENCES)}
    return places, len(places) + sum(1 for _ in groups)


def _batches(places: list[Places]) -> Iterator[tuple[list[int], Places]]:
    """Groups of changes whose terms neither overlap nor touch, each with all its places."""
    batches: list[tuple[list[int], Places]] = []
    for number, wanted in enumerate(places):
        batch = next((batch for batch in batches if not _meet(wanted, batch[1])), None)
        if batch is None:
            batches.append(batch := ([], {}))
        batch[0].append(number)
        for index, spans in wanted.items():
            batch[1].setdefault(index, []).extend(spans)
    return iter(batches)


def _meet(wanted: Places, others: Places) -> bool:
    return any(
        start <= last and first <= end
        for index, spans in wanted.items()
        for first, last in others.get(index, ())
        for start, end in spans
    )


class _Reader:
    """The mentions of single passages, each read under its section's heading."""

    def __init__(self, extractor: Extractor, corpus: Corpus) -> None:
        self.extractor = extractor
        self.passages = corpus.passages
        self._known: dict[int, list[Mention]] = {}

    def __call__(self, index: int) -> list[Mention]:
        if index not in self._known:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            self._known[index] = self._read(index)
        return self._known[index]

    def _read(self, index: int) -> list[Mention]:
        passage, extractor = self.passages[index], self.extractor
        if passage.heading < 0:
            return extractor(passage.text)
        heading = f"{self.passages[passage.heading].text}\n"
        return [
            replace(mention, start=mention.start - len(heading), end=mention.end - len(heading), cues=())
            for mention in extractor(heading + passage.text)
            if mention.start >= len(heading)
        ]


def _effect(before: _Reader, after: _Reader, places: Places, sentences: int, sharing: Places) -> Effect:
    counts: Counter[str] = Counter()
    examples: dict[str, Example] = {}
    for index, spans in places.items():
        passage = before.passages[index]
        found = list(mention_diff(before(index), after(index)))
        if len(sharing[index]) > len(spans):
            # Another change of the batch is at work in this sentence too.
            folded = before.extractor.sources.normaliser(passage.text)
            written = [folded.span(*span) for span in spans]
            found = [differing for differing in found if _touches(differing, written)]
        counts.update(differing.kind for differing in found)
        if found and len(examples) < _EXAMPLES:
            example = _example(passage.document, passage.text, found)
            examples.setdefault(example.text, example)
    return Effect(sentences=sentences, tried=len(places), examples=tuple(examples.values()), **counts)


def _touches(differing: Differing, spans: list[tuple[int, int]]) -> bool:
    mentions = [*differing.before, *differing.after]
    return any(mention.start < end and start < mention.end for mention in mentions for start, end in spans)


def _example(document: str, text: str, found: list[Differing]) -> Example:
    """The text around the first mention that differs."""
    first = min([*found[0].before, *found[0].after], key=lambda mention: (mention.start, -mention.end))
    start, end = max(first.start - CONTEXT, 0), first.end + CONTEXT
    old = [mention for differing in found for mention in differing.before if mention.start < end]
    new = [mention for differing in found for mention in differing.after if mention.start < end]
    end = max(end, *(mention.end for mention in [*old, *new]))
    sides = (tuple(_brief(mention, start) for mention in side) for side in (old, new))
    return Example(document, text[start:end].replace("\n", " "), *sides)


def _brief(mention: Mention, shift: int) -> BriefMention:
    name, codes = (mention.concept.name, mention.concept.codes) if mention.concept else ("", {})
    start, end = mention.start - shift, mention.end - shift
    return BriefMention(start, end, mention.label, mention.modality, name, codes)
