"""From XML events to labelled documents, in the MedTxt and NTCIR-10 vocabularies."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from medrules.corpus import limits
from medrules.corpus.labels import LABEL_OF_TAG, MEDTXT_METADATA, modality_named
from medrules.corpus.source import TOO_LONG, Item, Record, Source
from medrules.corpus.tables import header_key
from medrules.model.documents import Annotation
from medrules.model.results import DISEASE

RECORD_TAGS = ("article", "record", "document", "doc")
# <a> is a site in MedTxt and an age in NTCIR-10, so it does not tell them apart.
_ONLY_MEDTXT = LABEL_OF_TAG.keys() - {"a"}


class MarkupError(Exception):
    """Its message never quotes the text."""


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    start: int
    end: int = 0


@dataclass
class _Text:
    line: int
    attributes: dict[str, str]
    parts: list[str] = field(default_factory=list)
    size: int = 0
    elements: list[_Element] = field(default_factory=list)


class Builder:
    """Collects `items` from the events. Text outside any record is one document if there are no records."""

    def __init__(self, source: Source) -> None:
        self.items: list[Item] = []
        self.open: list[_Element] = []
        self.has_records = False
        self._source = source
        self._loose = self._text = _Text(1, {})
        self._record_depth: int | None = None
        self._metadata: dict[str, str] = {}
        self._stray = False

    @property
    def record_line(self) -> int:
        """Where the record being read starts; 0 between records."""
        return 0 if self._record_depth is None else self._text.line

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        if len(self.open) >= limits.XML_DEPTH:
            raise MarkupError(f"elements are nested more than {limits.XML_DEPTH} deep")
        if tag in RECORD_TAGS:
            if self._record_depth is not None and self.open[self._record_depth].tag == tag:
                raise MarkupError("this record is not closed before the next one starts")
            # One that holds records, as a root named <document> does, is only a container.
            self._report_stray(self._text, line)
            self._record_depth, self._text, self.has_records = len(self.open), _Text(line, attributes), True
        self.open.append(_Element(tag, attributes, self._text.size))

    def data(self, text: str, line: int) -> None:
        if self._record_depth is None:
            if len(self.open) > 1 and self.open[-2].tag == "metadata":
                self._metadata[self.open[-1].tag] = self._metadata.get(self.open[-1].tag, "") + text
                return
            if self.has_records:
                self._report_stray(_Text(line, {}, [text]), line)
                return
        self._text.parts.append(text)
        self._text.size += len(text)
        if self._text.size > limits.DOCUMENT_CHARACTERS:
            raise MarkupError(TOO_LONG)

    def end(self) -> None:
        element = self.open.pop()
        element.end = self._text.size
        if len(self.open) == self._record_depth:
            self.items.append(self._record(self._text, element.tag == "article"))
            self.abandon()
        elif self._record_depth is not None or not self.has_records:
            self._text.elements.append(element)
            if element.tag in MEDTXT_METADATA and self.open and self.open[-1].tag == "metadata":
                self._metadata.setdefault(element.tag, "")

    def abandon(self) -> None:
        """Forget the record being read."""
        if self._record_depth is not None:
            del self.open[self._record_depth :]
        self._record_depth, self._text, self._stray = None, _Text(0, {}), False

    def finish(self) -> None:
        text = self._loose
        if self.has_records or any(
            element.tag in ("articles", "records") and not "".join(text.parts).strip()
            for element in text.elements
        ):
            return
        whole = "".join(text.parts)
        root = text.elements[-1] if text.elements else None
        is_root = root and root.tag != "c" and root.tag not in LABEL_OF_TAG
        if root and is_root and not whole[: root.start].strip() and not whole[root.end :].strip():
            inner = [_shifted(element, -root.start) for element in text.elements[:-1]]
            text = _Text(0, root.attributes, [whole[root.start : root.end]], elements=inner)
        self.items.append(self._record(_Text(0, text.attributes, text.parts, 0, text.elements), False))

    def _report_stray(self, text: _Text, line: int) -> None:
        if not self._stray and any(map(str.strip, text.parts)):
            self._stray = True
            self.items.append(self._source.refuse(text.line or line, "there is text outside any record"))

    def _record(self, text: _Text, is_article: bool) -> Item:
        fields = dict(text.attributes)
        name = fields.pop("id", "")
        for wanted in self._source.options.keep:
            same = (value for key, value in text.attributes.items() if header_key(key) == header_key(wanted))
            fields.setdefault(wanted, next(same, ""))
        try:
            gold = _gold(text.elements, is_article)
        except MarkupError as error:
            if self._source.options.gold:
                return self._source.refuse(text.line, str(error))
            gold = None
        item = self._source.record(text.line, name, "".join(text.parts), gold, fields)
        return replace(item, metadata=tuple(self._metadata.items())) if isinstance(item, Record) else item


def _shifted(element: _Element, shift: int) -> _Element:
    return _Element(element.tag, element.attributes, element.start + shift, element.end + shift)


def _gold(elements: list[_Element], is_article: bool) -> tuple[Annotation, ...]:
    has_modality = any(element.tag == "c" and "modality" in element.attributes for element in elements)
    is_medtxt = not has_modality and (is_article or any(element.tag in _ONLY_MEDTXT for element in elements))
    labels = LABEL_OF_TAG if is_medtxt else {"c": DISEASE}
    gold = []
    for element in elements:
        if element.tag in labels and element.start < element.end:
            given = element.attributes
            word = given.get("certainty") or given.get("state") if is_medtxt else given.get("modality")
            # NTCIR-10 marks only what is not positive, and may list several: the first one counts.
            modality = modality_named((word or ("" if is_medtxt else "positive")).split(",")[0])
            if word and not modality:
                raise MarkupError(f"a <{element.tag}> in this record has an unknown modality")
            gold.append(Annotation(element.start, element.end, labels[element.tag], modality))
    return tuple(sorted(gold, key=lambda it: (it.start, it.end)))
