"""IOB2, one character on each line, so that no span is forced onto a tokenizer's boundaries."""

import re
from collections.abc import Iterable, Sequence

from medrules.corpus.writing import Format, pieces
from medrules.model.documents import Annotation, Document
from medrules.model.results import Mention

# Readers of this format split at white space, and take `#` for a comment.
_AWKWARD = re.compile("[\\s\\\\#\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
_AWKWARD_IN_ID = re.compile("^\\s|\\s$|[\\\\\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SENTENCE_END = re.compile("\n")


def iob_bytes(documents: Iterable[Document]) -> bytes:
    """A whole file of `documents` with their gold labels. An empty line follows each line of text."""
    return b"".join(
        _block(it, it.gold or (), {found.end() for found in _SENTENCE_END.finditer(it.text)})
        for it in documents
    )


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def _block(document: Document, spans: Sequence[Mention | Annotation], breaks: set[int]) -> bytes:
    """`breaks` are the offsets at which sentences start."""
    lines = ["-DOCSTART-\tO", f"# id = {_AWKWARD_IN_ID.sub(_escape, document.id)}", ""]
    at = 0
    for text, span in pieces(document.text, spans):
        kind = span and "_".join(filter(None, ["-".join(span.label.split()), span.modality]))
        for index, char in enumerate(text):
            if at in breaks and lines[-1] and not (span and index):
                lines.append("")
            tag = f"{'I' if index else 'B'}-{kind}" if span else "O"
            lines.append(f"{_AWKWARD.sub(_escape, char)}\t{tag}")
            at += 1
    return "\n".join([*lines, "", ""]).encode()


FORMAT = Format(
    lambda result, _: _block(result.document, result.mentions, {start for start, _ in result.sentences[1:]}),
    needs_sentences=True,
    holds_fields=(),
)
