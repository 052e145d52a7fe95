"""The pipeline, from text to mentions."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from medrules.engine import phrases
from medrules.engine.candidates import find_candidates, make_span
from medrules.engine.concat import concatenate
from medrules.engine.concepts import resolve
from medrules.engine.mentions import make_mention
from medrules.engine.modality import Decisions, apply_section, decide, note_decisions
from medrules.engine.scopes import Chunker
from medrules.engine.sections import section_changes
from medrules.engine.selection import select
from medrules.engine.sentence import Phrase, Sentence, Span
from medrules.engine.tables import Tables
from medrules.engine.trace import Event
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation
from medrules.model.results import Mention
from medrules.project.sources import Sources
from medrules.text.fold import Folded
from medrules.text.sentences import sentence_pattern
from medrules.text.tokens import Tokenizer

# Picks a sentence's mentions, disjoint and from left to right.
Finder = Callable[[Sentence], list[Span]]
# A sentence's spans, and the decisions on each.
_Judged = tuple[list[Span], list[Decisions]]

# What the automata and the tokenizer may remember about words, in dictionary entries: about 90 MB.
_MEMORY_BUDGET = 1_000_000
# The tokenizer's tables and ours push each other out of the processor's cache, so each runs for a good while.
CHARACTERS_AT_ONCE = 120_000
# Few enough that what one stage makes is still in that cache for the next.
_SENTENCES_AT_ONCE = 100


@dataclass(frozen=True)
class Analysis:
    mentions: list[Mention]
    sentences: list[Sentence]
    events: list[Event]


class Extractor:
    """A compiled profile. Call it on a text. Use one extractor in one thread at a time."""

    def __init__(self, sources: Sources, beside: "Extractor | None" = None) -> None:
        """`beside` is an extractor of the same thread, whose tokenizer and its memory are then shared."""
        if errors := sources.diagnostics:
            count = f"{len(errors)} error{'s' * (len(errors) > 1)}"
            raise MedrulesError(f"profile {sources.name} cannot run: {count} in its files", errors)
        self.sources = sources
        self.ruleset = sources.ruleset
        self.tables = Tables(sources)
        self._growing = [own for own in self.tables.labels.values() if own.grows]
        self._tokenize: Tokenizer = beside._tokenize if beside else Tokenizer()
        self._split = sentence_pattern(sources.folder.sentence_ends).finditer
        self._since_check = 0
        self._chunk: Chunker = partial(phrases.chunk, tables=self.tables)
        if sources.profile.phrases == "ginza":
            from medrules.engine.ginza import ginza_chunker

            self._chunk = ginza_chunker(self._chunk)

    def __call__(self, text: str) -> list[Mention]:
        """The mentions in `text`, from left to right. They never overlap."""
        return self.read(self.sentences(text))

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """The mentions of each text in turn. This is faster than a loop, as it reads a little ahead."""
        pending = iter(texts)
        while documents := list(map(self.sources.folder, _some_of(pending))):
            judged: dict[Sentence, _Judged] = {}
            groups = groupby(self._judged_ahead(documents, judged), attrgetter("document"))
            owner, sentences = next(groups, (None, ()))
            for document in documents:
                if document is owner:
                    yield self._mentions(sentences, judged.pop)
                    owner, sentences = next(groups, (None, ()))
                else:
                    yield []

    def _judged_ahead(self, documents: list[Folded], judged: dict[Sentence, _Judged]) -> Iterator[Sentence]:
        """The sentences, each with its entry already in `judged`."""
        for batch in self._batches(documents):
            while some := batch[:_SENTENCES_AT_ONCE]:
                del batch[:_SENTENCES_AT_ONCE]
                for sentence, spans in [(sentence, self.find(sentence)) for sentence in some]:
                    judged[sentence] = spans, self._decide(sentence, spans)
                yield from some

    def analyse(self, text: str, find: Finder | None = None) -> Analysis:
        """Extract by the same code as a plain call, keeping the sentences and a trace of every step."""
        events: list[Event] = []
        sentences = list(self.sentences(text))
        for sentence in sentences:
            sentence.events = events
        return Analysis(self.read(sentences, find), sentences, events)

    def sentences(self, *texts: str) -> Iterator[Sentence]:
        """The sentences of each text in turn. Several short texts at once are read faster."""
        return chain.from_iterable(self._batches([self.sources.folder(text) for text in texts]))

    def _batches(self, documents: list[Folded]) -> Iterator[list[Sentence]]:
        parts: list[tuple[Folded, int, str]] = []
        room = CHARACTERS_AT_ONCE
        for document in documents:
            for found in self._split(document.text):
                parts.append((document, found.start(), text := found[0]))
                if (room := room - len(text)) <= 0:
                    yield self._prepare(parts)
                    parts, room = [], CHARACTERS_AT_ONCE
        if parts:
            yield self._prepare(parts)

    def _prepare(self, parts: list[tuple[Folded, int, str]]) -> list[Sentence]:
        documents, offsets, texts = zip(*parts, strict=True)
        self._bound_memory(sum(map(len, texts)))
        terms = list(map(list, map(self.tables.terms.search, texts)))
        tokens, bounds = zip(*self._tokenize.many(texts), strict=True)
        survey = self.tables.surveyor.survey
        surveys = [survey(own) for own in tokens]
        return list(map(Sentence, documents, offsets, texts, tokens, bounds, terms, surveys))

    def phrases(self, sentence: Sentence) -> list[Phrase]:
        if sentence.phrases is None:
            sentence.phrases = self._chunk(sentence)
        return sentence.phrases

    def find(self, sentence: Sentence) -> list[Span]:
        """Candidates, exclusions and concat: the spans that the rules give."""
        candidates = find_candidates(sentence, self.tables)
        return self.grow(sentence, select(sentence, candidates, self.tables)) if candidates else []

    def grow(self, sentence: Sentence, spans: list[Span]) -> list[Span]:
        for own in self._growing:
            spans = concatenate(sentence, spans, own)
        return spans

    def given(self, annotations: Sequence[Annotation], origin: str, *, grow: bool) -> Finder:
        """A finder that takes its spans from the disjoint `annotations`, in place of the candidates."""
        ordered = sorted(annotations, key=attrgetter("start"))

        def find(sentence: Sentence) -> list[Span]:
            spans = [
                make_span(sentence, first, last, it.label, origin)
                for first, last, it in sentence.within(ordered)
                if it.label in self.tables.labels
            ]
            return self.grow(sentence, spans) if grow else spans

        return find

    def read(self, sentences: Iterable[Sentence], find: Finder | None = None) -> list[Mention]:
        """Give the spans of one document's sentences their section, modality and concept."""
        finder = find or self.find
        return self._mentions(sentences, lambda it: (spans := finder(it), self._decide(it, spans)))

    def _mentions(self, sentences: Iterable[Sentence], judge: Callable[[Sentence], _Judged]) -> list[Mention]:
        tables = self.tables
        headings = tables.headings
        mentions: list[Mention] = []
        section: str | None = None
        for sentence in sentences:
            near = sentence.survey.get(headings)
            changes = section_changes(sentence, headings, near, section) if near and headings else ()
            spans, decisions = judge(sentence)
            for number, span in enumerate(spans):
                decided = decisions[number]
                passed = bisect_right(changes, span.start, key=itemgetter(0)) if changes else 0
                current = changes[passed - 1][1] if passed else section
                if current in tables.section_values:
                    apply_section(sentence, span, decided, tables.section_values[current])
                if sentence.events is not None:
                    note_decisions(sentence, span, decided)
                concept = resolve(sentence, span, tables.labels[span.label], tables.terms)
                mention = make_mention(sentence, span, decided, concept, current)
                # One character such as ㎎ folds to several, which two spans could share.
                if not mentions or mentions[-1].end <= mention.start:
                    mentions.append(mention)
            if changes:
                section = changes[-1][1]
        return mentions

    def _decide(self, sentence: Sentence, spans: list[Span]) -> list[Decisions]:
        if not spans:
            return []
        labels = self.tables.labels
        if len(labels) == 1:
            return decide(sentence, spans, labels[spans[0].label], self.phrases)
        decided: dict[Span, Decisions] = {}
        for label in dict.fromkeys(span.label for span in spans):
            own = [span for span in spans if span.label == label]
            decided.update(zip(own, decide(sentence, own, labels[label], self.phrases), strict=True))
        return [decided[span] for span in spans]

    def _bound_memory(self, characters: int) -> None:
        self._since_check += characters
        if self._since_check < CHARACTERS_AT_ONCE:
            return
        self._since_check = 0
        if self.tables.patterns.size() + 4 * len(self._tokenize.vocabulary) > _MEMORY_BUDGET:
            self.tables.patterns.forget()
            self._tokenize.vocabulary.clear()


def _some_of(texts: Iterator[str]) -> Iterator[str]:
    room = CHARACTERS_AT_ONCE
    for text in texts:
        yield text
        if (room := room - len(text) - 1) <= 0:
            return
