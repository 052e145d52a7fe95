"""The Flair backend: a BiLSTM-CRF over the tokenizer's words, on frozen embeddings. It uses no rule."""

import io
import logging
import random
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr
from itertools import groupby, pairwise
from tempfile import TemporaryDirectory
from typing import Any

import flair
import safetensors.torch
import torch
from flair.data import Corpus, Dictionary
from flair.data import Sentence as FlairSentence
from flair.embeddings import StackedEmbeddings
from flair.models import SequenceTagger
from flair.trainers import ModelTrainer
from flair.trainers.plugins import TrainerPlugin

from medrules.engine import Extractor, Sentence
from medrules.learn.labelled import outermost
from medrules.learn.tagging.embeddings import describe, dictionary_of, open_embedding, rebuild
from medrules.learn.tagging.evidence import Evidence
from medrules.learn.tagging.model import Guess, Model, Predictor, Progress, Settings
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.sources import Sources

_LAYER = "ner"
# Flair's own default, but by document: one in ten steers the learning rate and picks the best epoch.
_HELD_OUT = 10
# A transformer reads 512 subwords at most, so a longer sentence goes in pieces.
_PIECE = 400
_EMBEDDED_AT_ONCE = 8


def fit(
    families: list[list[Document]], sources: Sources, settings: Settings, progress: Progress
) -> tuple[dict[str, Any], bytes]:
    if len(families) < 2:
        raise MedrulesError(
            tr("Flair needs at least two documents, as it holds some out to pick its best epoch")
        )
    _prepare()
    flair.set_seed(settings.seed)
    extractor = Extractor(sources)
    families = random.Random(settings.seed).sample(families, len(families))
    held = max(len(families) // _HELD_OUT, 1)
    dev = [example for family in families[:held] for example in _examples(extractor, family[0])]
    train = [
        example for family in families[held:] for copy in family for example in _examples(extractor, copy)
    ]
    if not train or not dev:
        raise MedrulesError(tr("there is too little text to train Flair on"))
    parts = [open_embedding(name, number) for number, name in enumerate(settings.embeddings)]
    labels = sorted({span.label for family in families for span in family[0].gold or ()})
    tags = ["O", *(f"{place}-{label}" for label in labels for place in "SBEI")]
    tagger = _tagger(parts, dictionary_of(tags), settings.hidden_size)
    # Frozen embeddings are computed once. Batches of like length waste little of that on padding.
    by_length = sorted(train + dev, key=len)
    progress(tr("embedding {count:,} sentences", count=len(by_length)))
    for at in range(0, len(by_length), _EMBEDDED_AT_ONCE):
        tagger.embeddings.embed(by_length[at : at + _EMBEDDED_AT_ONCE])
    best = _KeepBest(tagger, progress)
    # Flair draws a progress bar for every evaluation, and has no switch for it.
    with TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
        ModelTrainer(tagger, Corpus(train, dev, [], sample_missing_splits=False)).train(
            folder,
            learning_rate=settings.learning_rate,
            mini_batch_size=settings.batch_size,
            max_epochs=settings.epochs,
            use_final_model_for_eval=True,
            save_final_model=False,
            create_file_logs=False,
            create_loss_file=False,
            plugins=[best],
        )
    if not best.weights:
        raise MedrulesError(tr("training was stopped before the end of its first epoch"))
    details = {
        "embeddings": list(map(describe, parts, settings.embeddings)),
        "tags": tags,
        "hidden_size": settings.hidden_size,
        "learning_rate": settings.learning_rate,
        "batch_size": settings.batch_size,
        "epochs": best.epochs,
        "best_epoch": best.epoch,
    }
    return details, best.weights


def predictor(model: Model, extractor: Extractor) -> Predictor:
    _prepare()
    details = model.card.details
    parts = [rebuild(embedding, number) for number, embedding in enumerate(details["embeddings"])]
    tagger = _tagger(parts, dictionary_of(details["tags"]), details["hidden_size"])
    weights = safetensors.torch.load(model.weights)
    if weights.keys() != _own_weights(tagger).keys():
        raise MedrulesError(tr("this version of Flair lays its network out differently from the model's"))
    tagger.load_state_dict(weights, strict=False)
    tagger.eval()

    def predict(sentence: Sentence, _: Evidence) -> list[Guess]:
        guesses = []
        for words, tokens in _pieces(sentence, sentence.bounds):
            tagger.predict(tokens)
            for span in tokens.get_spans(_LAYER):
                start, end = words[span[0].idx - 1][0], words[span[-1].idx - 1][1]
                guesses.append(Guess(start, end, span.tag, span.score))
        return guesses

    return predict


def _prepare() -> None:
    # Flair logs to stdout, where results go, and quotes sentences in its warnings.
    logging.getLogger("flair").disabled = True
    # Gradients this small make a CPU many times slower, and change nothing.
    torch.set_flush_denormal(True)


def _tagger(parts: list[Any], tags: Dictionary, hidden_size: int) -> Any:
    stack = StackedEmbeddings(parts, overwrite_names=False)
    return SequenceTagger(stack, tags, _LAYER, hidden_size=hidden_size, use_crf=True)


def _pieces(sentence: Sentence, cuts: Sequence[int]) -> Iterator[tuple[list[tuple[int, int]], Any]]:
    """Where each word stands, and the words as Flair's sentence."""
    words = [(start, end) for start, end in pairwise(sorted(set(cuts))) if sentence.text[start:end].strip()]
    for _, group in groupby(words, key=lambda word: word[0] // _PIECE):
        piece = list(group)
        yield piece, FlairSentence([sentence.text[start:end] for start, end in piece])


def _examples(extractor: Extractor, document: Document) -> list[Any]:
    examples = []
    gold = outermost(document.gold)
    for sentence in extractor.sentences(document.text):
        spans = list(sentence.within(gold))
        # A label may end inside a token, which is then cut in two.
        cuts = [*sentence.bounds, *(edge for span in spans for edge in span[:2])]
        for words, tokens in _pieces(sentence, cuts):
            examples.append(tokens)
            for start, end, annotation in spans:
                first, last = bisect_left(words, (start,)), bisect_left(words, (end,))
                if first < last:
                    tokens[first:last].add_label(_LAYER, annotation.label)
    return examples


def _own_weights(tagger: Any) -> dict[str, Any]:
    """All but a transformer's weights, which are large, frozen, and fetched by name."""
    state = tagger.state_dict().items()
    return {name: tensor for name, tensor in state if not name.startswith("embeddings.") or ".lm." in name}


class _KeepBest(TrainerPlugin):  # type: ignore[misc]
    """Stands in for Flair's checkpoint, which is a pickle of the whole network."""

    def __init__(self, tagger: Any, progress: Progress) -> None:
        super().__init__()
        self._tagger, self._progress, self._stderr = tagger, progress, sys.stderr
        self.weights = b""
        self.epoch = self.epochs = 0
        self._score = -1.0

    @TrainerPlugin.hook  # type: ignore[untyped-decorator]
    def after_evaluation(self, epoch: int, validation_scores: tuple[float, ...], **_: object) -> None:
        self.epochs = epoch
        with redirect_stderr(self._stderr):
            self._progress(
                tr(
                    "epoch {epoch}: held-out F1 {validation_scores:.3f}",
                    epoch=epoch,
                    validation_scores=validation_scores[0],
                )
            )
        if validation_scores[0] >= self._score:
            self.epoch, self._score = epoch, validation_scores[0]
            weights = _own_weights(self._tagger).items()
            self.weights = safetensors.torch.save({name: tensor.cpu().clone() for name, tensor in weights})
