"""An extractor whose spans come from a model. Modality, sections and codes are still the rules'."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from medrules.engine import Extractor, Sentence, Span
from medrules.learn.tagging.evidence import Evidence, gather
from medrules.learn.tagging.model import Guess, Model, backend, load_model, staleness
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation
from medrules.project.cache import digest
from medrules.project.config import find_project
from medrules.project.sources import Sources, load_sources
from medrules.text.characters import SPACE

# Features take kilobytes for each character, and text that runs on like this is no prose.
LONGEST_SENTENCE = 20_000


class Tagged(Annotation, frozen=True):
    confidence: float = 1.0


class TaggedExtractor(Extractor):
    """`warning` is empty unless the rules differ from those that the model was trained with."""

    def __init__(self, sources: Sources, model: Model) -> None:
        super().__init__(sources, self._tag)
        self.model = model
        self.origin = f"tagger:{model.card.backend}"
        self.ruleset = digest(sources.ruleset.encode(), model.id.encode())[:16]
        self.warning = staleness(model.card, sources)
        self._labels = set(model.card.labels) & set(sources.labels)
        if not self._labels:
            raise MedrulesError(
                tr(
                    "profile {sources} has none of the model's labels ({labels})",
                    sources=sources.name,
                    labels=", ".join(model.card.labels),
                )
            )
        self._predict = backend(model.card.backend).predictor(model, self)

    def __reduce__(self) -> tuple[object, ...]:
        return TaggedExtractor, (self.sources, self.model)

    def _tag(self, sentence: Sentence) -> Sequence[Span]:
        if len(sentence.text) > LONGEST_SENTENCE:
            return self.find(sentence).spans
        evidence = gather(self, sentence)
        by_end = {(span.end, span.label): span for span in evidence.spans}
        taken = bytearray(len(sentence.text))
        spans = []
        for guess in self._guesses(sentence, evidence):
            spans.append(self._span(sentence, guess, by_end.get((guess.end, guess.label))))
            taken[guess.start : guess.end] = b"\1" * (guess.end - guess.start)
        kept = {(span.start, span.end, span.label) for span in spans}
        for span in evidence.spans:
            # The model has nothing to say on a label that its gold never had.
            if span.label not in self._labels and taken.find(1, span.start, span.end) < 0:
                spans.append(span)
            elif sentence.tracing and (span.start, span.end, span.label) not in kept:
                sentence.passage.note("overruled", span.start, span.end, span.label, detail=self.origin)
        return sorted(spans, key=lambda span: span.start)

    def tagged(self, text: str) -> list[Tagged]:
        """The model's own spans, each with its confidence."""
        return [
            Tagged(*sentence.original(guess.start, guess.end), guess.label, confidence=guess.confidence)
            for sentence in self.sentences(text)
            if len(sentence.text) <= LONGEST_SENTENCE
            for guess in self._guesses(sentence, gather(self, sentence))
        ]

    def _guesses(self, sentence: Sentence, evidence: Evidence) -> list[Guess]:
        guesses = (_trimmed(sentence.text, guess) for guess in self._predict(sentence, evidence))
        return [guess for guess in guesses if guess.label in self._labels and guess.start < guess.end]

    def _span(self, sentence: Sentence, guess: Guess, ruled: Span | None) -> Span:
        """`ruled` is the rules' span that ends at the same place, and so ends in the same kind of word."""
        span = sentence.span(guess.start, guess.end, guess.label, self.origin)
        span.predicate = ruled.predicate if ruled else bool(sentence.tokens[span.last - 1].base)
        if ruled:
            span.type = ruled.type
            if ruled.start == span.start:
                span.key = ruled.key
                span.rules += ruled.rules
        if sentence.tracing:
            detail = f"{self.origin}, confidence {guess.confidence:.2f}"
            sentence.passage.note("tagged", span.start, span.end, span.label, detail=detail)
        return span


def load_tagger(
    path: str | PathLike[str], project: str | PathLike[str] | None = None, profile: str | None = None
) -> TaggedExtractor:
    """Like `medrules.load`, with the model at `path`. The profile defaults to the one it was trained with."""
    model = load_model(Path(path))
    return TaggedExtractor(load_sources(find_project(project), profile or model.card.profile), model)


def _trimmed(text: str, guess: Guess) -> Guess:
    start, end = guess.start + (text[guess.start] == SPACE), guess.end - (text[guess.end - 1] == SPACE)
    return guess._replace(start=start, end=end)
