"""From XML events to documents. Only the record being read is held."""

from msgspec.structs import replace

from medrules.corpus import limits
from medrules.corpus.layout import Element, Run, Stretch
from medrules.corpus.readers.xml_text import MarkupError, annotations, flatten, is_inline
from medrules.corpus.rows import header_key
from medrules.corpus.source import Item, Record, Source, too_long
from medrules.messages import tr

RECORD_TAGS = ("article", "record", "document", "doc")


class Builder:
    """Collects `items` from the events. Text outside any record is one document if there are no records."""

    def __init__(self, source: Source) -> None:
        self.items: list[Item] = []
        self.open: list[Element] = []
        # Where the record being read starts; 0 between records.
        self.record_line = 0
        self._source = source
        self._file = Element("", {}, Stretch(0, 0), Stretch(0, 0))
        self._record_depth: int | None = None
        self._metadata: dict[str, str] = {}
        self._size = 0
        self._has_records = self._has_text = self._is_list = self._reported_stray = False

    def start(self, name: str, attributes: dict[str, str], written: Stretch, line: int) -> None:
        if len(self.open) >= limits.XML_DEPTH:
            raise MarkupError(
                tr("elements are nested more than {XML_DEPTH} deep", XML_DEPTH=limits.XML_DEPTH)
            )
        element = Element(name, attributes, written, written)
        self._is_list |= element.tag in ("articles", "records")
        if element.tag in RECORD_TAGS:
            if self._record_depth is not None and self.open[self._record_depth].tag == element.tag:
                raise MarkupError(tr("this record is not closed before the next one starts"))
            # One that holds records, as a root named <document> does, is only a container.
            if self._has_text:
                self._report_stray(self.record_line or 1)
            self._record_depth, self.record_line = len(self.open), line
            self._has_records, self._has_text, self._size = True, False, 0
        else:
            self._hold(element)
        self.open.append(element)

    def data(self, run: Run, line: int) -> None:
        if not self.record_line and len(self.open) > 1 and self.open[-2].tag == "metadata":
            self._metadata[self.open[-1].tag] = self._metadata.get(self.open[-1].tag, "") + run.text
        elif run.text.strip():
            if self._has_records and not self.record_line:
                self._report_stray(line)
            else:
                self._has_text = True
        self._hold(run)

    def end(self, written: Stretch) -> None:
        element = self.open.pop()
        element.closing = written
        if len(self.open) == self._record_depth:
            self.items.append(self._record(element, self.record_line))
            self.abandon()
        elif not self.record_line and self.open and self.open[-1].tag == "metadata":
            self._metadata.setdefault(element.tag, "")

    def abandon(self) -> None:
        """Forget the record being read."""
        if self._record_depth is not None:
            del self.open[self._record_depth :]
        self._record_depth, self.record_line, self._size = None, 0, 0
        self._has_text = self._reported_stray = False

    def finish(self) -> None:
        if self._has_records or (self._is_list and not self._has_text):
            return
        top = [child for child in self._file.children if isinstance(child, Element) or child.text.strip()]
        root = top[0] if len(top) == 1 else None
        if not isinstance(root, Element) or is_inline(root, self._source.options.label_map):
            root = self._file
        self.items.append(self._record(root, 0))

    def _hold(self, child: Element | Run) -> None:
        if self.record_line or not self._has_records:
            (self.open[-1] if self.open else self._file).children.append(child)
            self._size += len(child.text) if isinstance(child, Run) else 1
            if self._size > limits.DOCUMENT_CHARACTERS:
                raise MarkupError(too_long())

    def _report_stray(self, line: int) -> None:
        if not self._reported_stray:
            self._reported_stray = True
            self.items.append(self._source.refuse(line, tr("there is text outside any record")))

    def _record(self, element: Element, line: int) -> Item:
        source, options = self._source, self._source.options
        fields = dict(element.attributes)
        name = fields.pop("id", "")
        for wanted in options.keep:
            same = (
                value for key, value in element.attributes.items() if header_key(key) == header_key(wanted)
            )
            fields.setdefault(wanted, next(same, ""))
        text, layout = flatten(element, options.label_map)
        if not text.strip() and _has_words_in_attributes(element):
            return source.refuse(line, tr("this record has text only in its attributes, which are not read"))
        try:
            gold = annotations(layout.elements, options.label_map, is_article=element.tag == "article")
        except MarkupError as error:
            if options.gold:
                return source.refuse(line, str(error))
            gold = None
        item = source.record(line, name, text, gold, fields)
        if not isinstance(item, Record):
            return item
        return replace(item, metadata=tuple(self._metadata.items()), layout=layout if options.gold else None)


def _has_words_in_attributes(element: Element) -> bool:
    values = (value for name, value in element.attributes.items() if name not in ("id", "title"))
    return not all(map(str.isascii, values)) or any(
        _has_words_in_attributes(child) for child in element.children if isinstance(child, Element)
    )
