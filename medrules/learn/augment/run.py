"""Augmented copies of documents."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from medrules.engine import Extractor, Given
from medrules.learn.augment import masked, mentions, shuffle, synonyms
from medrules.learn.augment.options import Options, Setting
from medrules.learn.augment.segments import Line, Method, join, split
from medrules.learn.labelled import COPY
from medrules.model.documents import Document

Prepare = Callable[[Setting], Method]

METHODS: dict[str, Prepare] = {
    "synonym": synonyms.prepare,
    "shuffle": shuffle.prepare,
    "mlm": masked.prepare,
    "mention": mentions.prepare,
}
DEFAULT_METHOD = "mention"
_TRIES = 5


def augment(
    documents: Sequence[Document], extractor: Extractor, methods: Mapping[str, Prepare], options: Options
) -> Iterator[Document]:
    """`options.copies` of each document by each method, less those that came out unchanged."""
    texts = [split(document, extractor) for document in documents]
    setting = Setting([line for lines in texts for line in lines], extractor, options)
    changes = {name: prepare(setting) for name, prepare in methods.items()}
    for document, lines in zip(documents, texts, strict=True):
        readings = [_reading(line, extractor) for line in lines]
        seen = {document.text}
        for name, change in changes.items():
            for number in range(1, options.copies + 1):
                random = Random(f"{options.seed} {name} {number} {document.text}")
                pairs = zip(lines, readings, strict=True)
                text, gold = join(
                    segment for pair in pairs for segment in _changed(*pair, change, random, extractor)
                )
                if text not in seen:
                    seen.add(text)
                    yield Document(f"{document.id}{COPY}{name}{number}", text, gold, document.fields)


def _changed(line: Line, reading: list[str], change: Method, random: Random, extractor: Extractor) -> Line:
    """Replacing or moving a cue would leave a mention with a certainty that its sentence no longer gives."""
    for _ in range(_TRIES):
        changed = change(line, random)
        if changed == line or _reading(changed, extractor) == reading:
            return changed
    return line


def _reading(line: Line, extractor: Extractor) -> list[str]:
    """The modality that the rules give each mention whose gold has one."""
    text, gold = join(line)
    stated = [span for span in gold if span.modality]
    if not stated:
        return []
    found = extractor.analyse(text, Given(gold, "gold", grow=False), trace=False).mentions
    modalities = {mention.start: mention.modality for mention in found}
    return [modalities.get(span.start, "") for span in stated]
