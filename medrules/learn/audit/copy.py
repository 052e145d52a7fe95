"""The corrected copy: the tags of the accepted cases change, and no other byte."""

import codecs
import difflib
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from medrules.corpus.labels import CERTAINTY_WORDS
from medrules.corpus.layout import Element, Layout
from medrules.corpus.reading import read_stream
from medrules.corpus.source import ReadOptions, Record
from medrules.corpus.writers.markup import element
from medrules.files.encoding import decode, detect_encoding
from medrules.learn.audit.decisions import Correction
from medrules.learn.labelled import GoldFile, WrittenAnnotation
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation
from medrules.text.lines import split_lines

# A stretch of the source, a rank that puts a closing tag before an opening one, and the new text.
_Edit = tuple[int, int, int, str]
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)


@dataclass(frozen=True)
class Copy:
    data: bytes
    before: str
    after: str

    def diff(self, original: Path, copy: Path) -> str:
        old, new = split_lines(self.before), split_lines(self.after)
        lines = difflib.unified_diff(old, new, original.as_posix(), copy.as_posix(), n=0, lineterm="")
        return "".join(f"{line}\n" for line in lines)


def require_correctable(file: GoldFile) -> list[Layout]:
    if file.layouts is None:
        raise MedrulesError(
            tr(
                "a corrected copy needs labels that are XML tags in a plain file, unlike {path}",
                path=file.path,
            )
        )
    return file.layouts


def corrected(file: GoldFile, corrections: Sequence[Correction], first: int, encoding: str | None) -> Copy:
    """`first` is the index of the file's first document among all that were audited."""
    layouts = require_correctable(file)
    data = file.path.read_bytes()
    encoding = encoding or detect_encoding(data)
    source = decode(data, str(file.path), encoding)
    in_file = [
        correction for correction in corrections if 0 <= correction.place.document - first < len(layouts)
    ]
    edits = sorted(
        edit
        for correction in in_file
        for edit in _edits(correction, layouts[correction.place.document - first], source)
    )
    result = _spliced(data, source, edits, encoding)
    items = read_stream(io.BytesIO(result), str(file.path), ReadOptions("xml", encoding, gold=True))
    texts = [item.document.text if isinstance(item, Record) else None for item in items]
    if texts != [document.text for document in file.documents]:
        raise MedrulesError(
            tr("a correction would cross another element in {path}: make it in an editor", path=file.path)
        )
    return Copy(result, source, decode(result, str(file.path), encoding))


def _edits(correction: Correction, layout: Layout, source: str) -> Iterator[_Edit]:
    old = {
        span: next(found for found in layout.elements if (found.start, found.end, found.tag) == _key(span))
        for span in correction.now
        if span not in correction.fix
    }
    for new in correction.fix:
        if new in correction.now:
            continue
        assert isinstance(new, WrittenAnnotation)
        if twin := next((span for span in old if _key(span) == _key(new)), None):
            found: Element = old.pop(twin)
            start, end = found.opening.start, found.opening.end
            yield start, end, 1, _with_certainty(source[start:end], new)
            continue
        first, last = layout.place(new.start), layout.place(new.end - 1)
        if first is None or last is None:
            raise MedrulesError(
                tr("case {id} is in a CDATA section, which cannot hold a tag", id=correction.id)
            )
        closing = f"</{new.tag}>"
        opening = element(new.tag, dict(new.attributes), "").removesuffix(closing)
        yield first.start, first.start, 1, _with_certainty(opening, new)
        yield last.end, last.end, 0, closing
    for found in old.values():
        yield found.opening.start, found.opening.end, 0, ""
        yield found.closing.start, found.closing.end, 0, ""


def _key(span: Annotation) -> tuple[int, int, str]:
    assert isinstance(span, WrittenAnnotation)
    return span.start, span.end, span.tag


def _with_certainty(opening: str, mark: WrittenAnnotation) -> str:
    if mark.label != "disease" or not mark.modality:
        return opening
    # NTCIR-10 markup uses medrules' own words, and leaves `positive` unsaid.
    name, word = (
        ("certainty", CERTAINTY_WORDS[mark.modality]) if mark.tag == "d" else ("modality", mark.modality)
    )
    for found in _ATTRIBUTE.finditer(opening):
        if found[1].lower() == name:
            return opening[: found.start(3)] + word + opening[found.end(3) :]
    return opening if (name, word) == ("modality", "positive") else f'{opening[:-1]} {name}="{word}">'


def _spliced(data: bytes, source: str, edits: list[_Edit], encoding: str) -> bytes:
    """Bytes are copied, never encoded again: CP932 has two codes for some characters, such as Ⅱ and 髙."""
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec == "utf-16":
        codec += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
    at = len(data) - len(source.encode(codec))
    parts, done = [data[:at]], 0
    for start, end, _, text in edits:
        kept = len(source[done:start].encode(codec))
        parts += data[at : at + kept], text.encode(codec, "xmlcharrefreplace")
        at, done = at + kept + len(source[start:end].encode(codec)), end
    return b"".join([*parts, data[at:]])
