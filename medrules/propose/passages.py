"""A corpus as sentences, which is the form that evidence and previews need."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec import Struct

from medrules.engine.extractor import Extractor
from medrules.engine.sections import section_changes
from medrules.engine.sentence import Sentence
from medrules.model.documents import Document
from medrules.text.fold import Folder

# A sentence holds a line break only where it was wrapped. Lone surrogates cannot be stored.
_CLEANED = {ord("\r"): None, ord("\n"): None, **dict.fromkeys(range(0xD800, 0xE000), "\ufffd")}


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """A sentence. `heading` is the index of the earlier passage that began its section, or -1."""

    document: str
    text: str
    heading: int = -1


class Corpus:
    """Passages, searchable by folded text."""

    def __init__(self, passages: list[Passage], folder: Folder) -> None:
        self.passages = passages
        folded = [folder.key(passage.text) for passage in passages]
        self._starts = [0, *accumulate(len(text) + 1 for text in folded)]
        self._text = "\n".join(folded)

    def folded(self, index: int) -> str:
        return self._text[self._starts[index] : self._starts[index + 1] - 1]

    def find(self, key: str) -> Iterator[tuple[int, int]]:
        """Each place where the folded `key` stands: the passage, and the offset in its folded text."""
        at = self._text.find(key) if key else -1
        while at >= 0:
            index = bisect_right(self._starts, at) - 1
            yield index, at - self._starts[index]
            at = self._text.find(key, at + len(key))


def written(sentence: Sentence, start: int, end: int) -> str:
    """Part of a sentence as its author spelt it."""
    return sentence.document.original[slice(*sentence.original(start, end))].translate(_CLEANED)


def read_passages(extractor: Extractor, document: Document, passages: list[Passage]) -> Iterator[Sentence]:
    """The sentences of `document`. Each is appended to `passages` before it is yielded."""
    headings = extractor.tables.headings
    name = document.id.translate(_CLEANED)
    section: str | None = None
    heading = -1
    for sentence in extractor.sentences(document.text):
        passages.append(Passage(name, written(sentence, 0, len(sentence.text)), heading))
        near = sentence.survey.get(headings)
        if headings and near and (changes := section_changes(sentence, headings, near, section)):
            section = changes[-1][1]
            heading = len(passages) - 1 if section else -1
        yield sentence


def corpus_of(extractor: Extractor, documents: Iterable[Document]) -> Corpus:
    passages: list[Passage] = []
    for document in documents:
        for _ in read_passages(extractor, document, passages):
            pass
    return Corpus(passages, extractor.sources.folder)
