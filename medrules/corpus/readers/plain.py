"""A text file is one document."""

from collections.abc import Iterator

from medrules.corpus import limits
from medrules.corpus.source import Item, Source, encoding_hint, too_long
from medrules.corpus.streams import BAD_BYTE
from medrules.messages import tr
from medrules.model.documents import Annotation


def read(source: Source, gold: tuple[Annotation, ...] | None = None) -> Iterator[Item]:
    blocks = []
    size = 0
    for block in source.blocks():
        blocks.append(block)
        size += len(block)
        if size > limits.DOCUMENT_CHARACTERS:
            yield source.refuse(0, too_long(), tr("a text file is one document: give many as JSONL or CSV"))
            return
    text = "".join(blocks)
    if (bad := text.find(BAD_BYTE)) >= 0:
        line = text.count("\n", 0, bad) + 1
        yield source.refuse(line, tr("this line has bytes that are not valid text"), encoding_hint())
    else:
        yield source.record(0, "", text, gold)
