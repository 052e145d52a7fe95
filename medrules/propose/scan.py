"""One pass over a corpus: every possible term, what the rules make of it, and the text around it."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

from medrules.engine import Extractor, Phrase, Sentence, Span, Template, head_start, tail_end
from medrules.model.documents import Document
from medrules.model.results import DISEASE
from medrules.propose.gold import Labels, Mistakes
from medrules.propose.instance import Instance
from medrules.propose.misses import Misses
from medrules.propose.passages import Corpus, Passage, read_passages, written

HOLE = "◇"
# A term's first contexts say as much as all of them, and the cap keeps frequent words cheap.
MAX_CONTEXTS = 40
_BRACKETS = "（）"


@dataclass
class Side:
    """One head or tail of a template. For each context: a hash of its text and its length, or 0 and 0."""

    hashes: "array[int]" = field(default_factory=lambda: array("q"))
    lengths: "array[int]" = field(default_factory=lambda: array("I"))


@dataclass
class Contexts:
    """Columns with a row for each occurrence: strings for millions of rows would not fit in memory."""

    heads: list[Side]
    tails: list[Side]
    instances: "array[int]" = field(default_factory=lambda: array("I"))
    passages: "array[int]" = field(default_factory=lambda: array("I"))
    starts: "array[int]" = field(default_factory=lambda: array("I"))

    def drop_hashes(self) -> None:
        """They are most of the memory, and of no use once the patterns are found."""
        for side in (*self.heads, *self.tails):
            side.hashes = array("q")


@dataclass
class Scan:
    corpus: Corpus
    instances: list[Instance]
    contexts: Contexts
    mistakes: Mistakes


def scan(extractor: Extractor, template: Template, documents: Iterable[Document]) -> Scan:
    scanner = _Scanner(extractor, template)
    passages: list[Passage] = []
    mistakes = Mistakes()
    current, labels = None, None
    for document, sentence in read_passages(extractor, documents, passages):
        if document is not current:
            # XML without a single tag is bare text, and says nothing against any term.
            current, labels = document, Labels(document.gold) if document.gold else None
        scanner.read(sentence, len(passages) - 1, labels)
        if labels:
            mistakes.read(sentence, labels, extractor.terms, len(passages) - 1)
    return Scan(Corpus(passages, extractor.sources.normaliser), scanner.instances, scanner.contexts, mistakes)


class _Scanner:
    def __init__(self, extractor: Extractor, template: Template) -> None:
        self.extractor = extractor
        self.template = template
        self.shaped = extractor.matcher.finder(template.terms)
        self.misses = Misses(extractor)
        self.instances: list[Instance] = []
        self.numbers: dict[str, int] = {}
        self.tags: dict[tuple[str, ...], tuple[str, ...]] = {}
        self.contexts = Contexts([Side() for _ in template.heads], [Side() for _ in template.tails])

    def read(self, sentence: Sentence, passage: int, labels: Labels | None) -> None:
        bounds, spans = sentence.bounds, sentence.spans
        exact = {(span.start, span.end): span for span in spans}
        ends = {span.end: sentence.text[span.start : span.end] for span in spans if span.label == DISEASE}
        covered = bytearray(len(sentence.text))
        for span in spans:
            # 2 marks where a mention starts, so that the mentions in a stretch can be counted.
            covered[span.start : span.end] = b"\2" + b"\1" * (span.end - span.start - 1)
        for first, last, clause in self.shaped(sentence):
            start, end = bounds[first], bounds[last]
            if start == end:
                continue
            instance = self._count(sentence, start, end, first, last, passage, labels)
            instance.shaped += 1
            instance.whole += clause is self.template.terms[0]
            if start - 1 in ends and sentence.text[start - 1] + sentence.text[end : end + 1] == _BRACKETS:
                instance.bracketed += 1
                # Two are enough to know that it is ambiguous.
                definition = ends[start - 1], written(sentence, start, end)
                instance.definitions = tuple(dict.fromkeys([*instance.definitions, definition]))[:2]
            if mention := exact.pop((start, end), None):
                self._extracted(mention, instance)
            elif not any(covered[start:end]):
                instance.missed += 1
                if self.misses.is_used and instance.observed < MAX_CONTEXTS:
                    self.misses.observe(instance, sentence, first, last)
            elif (
                covered.count(2, start, end) == 1 and covered[start] != 1 and covered[end : end + 1] != b"\1"
            ):
                instance.partial += 1
        # A mention of any shape may be a seed, or another spelling of an entry.
        for span in exact.values():
            if span.label == DISEASE and not span.predicate:
                instance = self._count(sentence, span.start, span.end, span.first, span.last, passage, labels)
                self._extracted(span, instance)

    def _extracted(self, span: Span, instance: Instance) -> None:
        if span.label == DISEASE:
            instance.extracted += 1
            instance.coded += span.concept is not None

    def _count(
        self,
        sentence: Sentence,
        start: int,
        end: int,
        first: int,
        last: int,
        passage: int,
        labels: Labels | None,
    ) -> Instance:
        key = sentence.text[start:end]
        number = self.numbers.setdefault(key, len(self.instances))
        if number == len(self.instances):
            tags = tuple([token.pos for token in sentence.tokens[first:last]])
            ending = sentence.text[max(sentence.bounds[last - 1], start) : end]
            self.instances.append(
                Instance(key, written(sentence, start, end), self.tags.setdefault(tags, tags), ending)
            )
        instance = self.instances[number]
        instance.count += 1
        if labels:
            place = sentence.original(start, end)
            instance.judged += 1
            instance.labelled += labels.has(*place)
            instance.unlabelled += not labels.touches(*place)
        if instance.count <= MAX_CONTEXTS:
            self.contexts.instances.append(number)
            self.contexts.passages.append(passage)
            self.contexts.starts.append(start)
            self._surround(sentence, self.extractor.phrases(sentence, heads=False), start, end, first, last)
        return instance

    def _surround(
        self, sentence: Sentence, phrases: list[Phrase], start: int, end: int, first: int, last: int
    ) -> None:
        """Where the sentence is too short for a head or a tail, what there is of it counts, with the edge.

        Alternatives that give the same text count once.
        """
        text, bounds = sentence.text, sentence.bounds
        seen = []
        for units, side in zip(self.template.heads, self.contexts.heads, strict=True):
            reach = head_start(units, phrases, first)
            words = "\n" + text[:start] if reach is None else text[bounds[reach] : start]
            side.hashes.append(hash(words + HOLE) if words and words not in seen else 0)
            side.lengths.append(len(words))
            seen.append(words)
        seen = []
        for units, side in zip(self.template.tails, self.contexts.tails, strict=True):
            reach = tail_end(units, phrases, last)
            words = text[end:] + "\n" if reach is None else text[end : bounds[reach]]
            side.hashes.append(hash(HOLE + words) if words and words not in seen else 0)
            side.lengths.append(len(words))
            seen.append(words)
