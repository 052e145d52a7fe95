"""The default backend: a linear-chain CRF over characters, with the rules' findings among its features."""

from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import pycrfsuite

from medrules.engine import Extractor, Sentence
from medrules.learn.labelled import outermost
from medrules.learn.tagging import features, tags
from medrules.learn.tagging.crf_weights import is_whole
from medrules.learn.tagging.evidence import Evidence, gather
from medrules.learn.tagging.folds import blind_extractors
from medrules.learn.tagging.model import Guess, Model, Predictor, Progress, Settings
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.sources import Sources

PARAMETERS = {"c1": 0.0, "c2": 1.5, "max_iterations": 60, "feature.possible_transitions": True}
# Rules and lexicons are usually written with the gold in view, so they fit it better than they fit new text.
# Hiding this share of their terms and matches in training keeps the model from leaning on them alone.
HIDDEN = 0.1


def fit(
    families: list[list[Document]], sources: Sources, settings: Settings, progress: Progress
) -> tuple[dict[str, Any], bytes]:
    # A copy is no new evidence: without this, each one would weaken the penalty on large weights.
    penalty = PARAMETERS["c2"] * sum(map(len, families)) / len(families)
    trainer = pycrfsuite.Trainer("lbfgs", {**PARAMETERS, "c2": penalty}, verbose=False)
    lists, random = features.word_lists(sources), Random(settings.seed)
    characters = 0
    for extractor, fold in blind_extractors(families, sources):
        for document in (document for family in fold for document in family):
            characters += len(document.text)
            for rows, answers in _examples(document, extractor, lists, random):
                trainer.append(rows, answers)
    progress(tr("fitting a CRF to {characters:,} characters", characters=characters))
    # On Windows CRFsuite cannot open a path that is not ASCII, and the temporary folder has the user's name.
    with TemporaryDirectory() as folder, chdir(folder):
        path = Path("weights")
        trainer.train(str(path))
        weights = path.read_bytes()
    if not is_whole(weights):
        raise MedrulesError(tr("the temporary folder has no room for the weights, so no model was written"))
    return {"features": features.VERSION}, weights


def _examples(
    document: Document, extractor: Extractor, lists: dict[str, list[str]], random: Random
) -> Iterator[tuple[features.Rows, list[str]]]:
    gold = outermost(span for span in document.gold or () if span.label in extractor.sources.labels)
    for sentence in extractor.sentences(document.text):
        rows = features.text_rows(sentence, lists)
        answers = tags.encode(
            ((start, end, span.label) for start, end, span in sentence.within(gold)), len(rows)
        )
        yield features.with_evidence(rows, gather(extractor, sentence, HIDDEN, random)), answers


def predictor(model: Model, extractor: Extractor) -> Predictor:
    if model.card.details.get("features") != features.VERSION:
        raise MedrulesError(tr("the model's features are those of a later medrules: upgrade medrules"))
    if not is_whole(model.weights):
        raise MedrulesError(tr("the model's weights are damaged: train it again"))
    return _Predictor(model.weights, extractor.sources)


class _Predictor:
    def __init__(self, weights: bytes, sources: Sources) -> None:
        # CRFsuite reads the bytes in place, so they must live as long as the tagger.
        self._weights = weights
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(weights)
        self._known = set(self._tagger.labels())
        self._lists = features.word_lists(sources)

    def __call__(self, sentence: Sentence, evidence: Evidence) -> list[Guess]:
        rows = features.text_rows(sentence, self._lists)
        found = self._tagger.tag(features.with_evidence(rows, evidence))
        return [Guess(*span, self._confidence(found, *span)) for span in tags.decode(found)]

    def _confidence(self, found: list[str], start: int, end: int, label: str) -> float:
        """The least sure of its characters, and of its ending there, bounds the span's probability."""
        chances: list[float] = [self._tagger.marginal(found[at], at) for at in range(start, end)]
        if end < len(found):
            onward = self._known & {f"I-{label}", f"E-{label}"}
            chances.append(1 - sum(self._tagger.marginal(tag, end) for tag in sorted(onward)))
        return min(chances)
