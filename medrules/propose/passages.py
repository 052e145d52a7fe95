"""A corpus as sentences, which is the form that evidence and previews need."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from operator import attrgetter, itemgetter

from msgspec import Struct

from medrules.engine import Extractor, Sentence
from medrules.model.documents import Document
from medrules.text.edges import occurrences
from medrules.text.fold import Normaliser

# A sentence holds a line break only where it was wrapped. Lone surrogates cannot be stored.
_CLEANED = {ord("\r"): None, ord("\n"): None, **dict.fromkeys(range(0xD800, 0xE000), "\ufffd")}
_INFLECTS = re.compile("[うくぐすつぬぶむるい]")


class Passage(Struct, frozen=True, array_like=True, gc=False):
    """A sentence. `heading` is the index of the earlier passage that began its section, or -1.

    `breaks` counts the line breaks before it, up to the two that end a paragraph.
    """

    document: str
    text: str
    heading: int = -1
    breaks: int = 0


class Corpus:
    """Passages, searchable by folded text."""

    def __init__(self, passages: list[Passage], normaliser: Normaliser) -> None:
        self.passages, self._normaliser = passages, normaliser
        folded = [normaliser.key(passage.text) for passage in passages]
        self._starts = [0, *accumulate(len(text) + 1 for text in folded)]
        self._text = "\n".join(folded)

    def folded(self, index: int) -> str:
        return self._text[self._starts[index] : self._starts[index + 1] - 1]

    def documents(self) -> "Corpus":
        """The same text with a passage for each document."""
        whole = [
            Passage(name, "".join("\n" * passage.breaks + passage.text for passage in passages))
            for name, passages in groupby(self.passages, attrgetter("document"))
        ]
        return Corpus(whole, self._normaliser)

    def inflected(self, word: str) -> list[int]:
        """The passages that may hold a list's word. Only its closing hiragana can inflect."""
        return list(dict.fromkeys(index for index, _ in self.find(stem(self._normaliser.key(word)))))

    def find_word(self, key: str) -> Iterator[tuple[int, int]]:
        """As `find`, but not inside a longer Latin word, as ER stands in adverse."""
        for index, places in groupby(self.find(key), itemgetter(0)):
            whole = set(occurrences(key, self.folded(index)))
            yield from (place for place in places if place[1] in whole)

    def find(self, key: str) -> Iterator[tuple[int, int]]:
        """Each place where the folded `key` stands: the passage, and the offset in its folded text."""
        at = self._text.find(key) if key else -1
        while at >= 0:
            index = bisect_right(self._starts, at) - 1
            yield index, at - self._starts[index]
            at = self._text.find(key, at + len(key))


def stem(key: str) -> str:
    """What every inflection of a word starts with."""
    return key[:-1] if len(key) > 1 and _INFLECTS.match(key[-1]) else key


def written(sentence: Sentence, start: int, end: int) -> str:
    """Part of a sentence as its author spelt it."""
    return sentence.written(start, end).translate(_CLEANED)


def read_passages(
    extractor: Extractor, documents: Iterable[Document], passages: list[Passage]
) -> Iterator[tuple[Document, Sentence]]:
    """Every sentence, as read, with its document. Each is appended to `passages` before it is yielded."""
    for document in documents:
        name = document.id.translate(_CLEANED)
        heading, end = -1, 0
        for sentence in extractor.analyse(document.text, trace=False).sentences:
            start, last = sentence.original(0, len(sentence.text))
            breaks, end = min(document.text.count("\n", end, start), 2), last
            passages.append(Passage(name, written(sentence, 0, len(sentence.text)), heading, breaks))
            if sentence.passage.has_heading:
                heading = len(passages) - 1 if sentence.passage.section else -1
            yield document, sentence
