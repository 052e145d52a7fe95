"""A corpus as sentences, which is the form that evidence and previews need."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, islice
from operator import attrgetter

from msgspec import Struct

from medrules.engine.extractor import Extractor
from medrules.engine.sections import section_changes
from medrules.engine.sentence import Sentence
from medrules.model.documents import Document
from medrules.text.fold import Folder

_DOCUMENTS_AT_ONCE = 100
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


def read_passages(
    extractor: Extractor, documents: Iterable[Document], passages: list[Passage]
) -> Iterator[tuple[Document, Sentence]]:
    """Every sentence with its document. Each is appended to `passages` before it is yielded."""
    headings = extractor.tables.headings
    for document, sentences in _by_document(extractor, documents):
        name = document.id.translate(_CLEANED)
        section: str | None = None
        heading = -1
        for sentence in sentences:
            passages.append(Passage(name, written(sentence, 0, len(sentence.text)), heading))
            near = sentence.survey.get(headings)
            if headings and near and (changes := section_changes(sentence, headings, near, section)):
                section = changes[-1][1]
                heading = len(passages) - 1 if section else -1
            yield document, sentence


def _by_document(
    extractor: Extractor, documents: Iterable[Document]
) -> Iterator[tuple[Document, Iterator[Sentence]]]:
    pending = iter(documents)
    while batch := list(islice(pending, _DOCUMENTS_AT_ONCE)):
        owners = iter(batch)
        sentences = extractor.sentences(*(document.text for document in batch))
        for folded, in_document in groupby(sentences, attrgetter("document")):
            # A document with no sentence has no group.
            yield next(owner for owner in owners if owner.text is folded.original), in_document
