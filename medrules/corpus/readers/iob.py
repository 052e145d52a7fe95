"""IOB: a token and its tag on each line, and an empty line after each sentence.

`-DOCSTART-` starts a document; until the first, each sentence is one. After `# id = NAME`, as medrules writes
it, the tokens spell out the text exactly, white space included.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from medrules.corpus import limits
from medrules.corpus.labels import modality_named
from medrules.corpus.source import Item, ReadOptions, Source, too_long
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic
from medrules.model.documents import Annotation

ROW = re.compile(r"([^\t ]+| )(?:[\t ].*)?[\t ](O|[BIESLU](?:-\S+)?)[\t ]*")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_ID = "# id = "


@dataclass
class _Draft:
    line: int
    name: str | None = None
    tokens: list[str] = field(default_factory=list)
    size: int = 0
    gold: list[Annotation] = field(default_factory=list)
    open_type: str | None = None
    ended_sentence: bool = False
    fault: Diagnostic | None = None

    def add(self, token: str, tag: str, options: ReadOptions) -> None:
        if self.ended_sentence and self.size:
            self.tokens.append("\n")
            self.size += 1
        self.ended_sentence = False
        start, self.size = self.size, self.size + len(token)
        self.tokens.append(token)
        place, kind = tag[0], tag[2:]
        if place in "IEL" and kind == self.open_type:
            self.gold[-1] = replace(self.gold[-1], end=self.size)
        elif place != "O":
            self.gold.append(Annotation(start, self.size, *_label_and_modality(kind, options)))
        self.open_type = kind if place in "BI" else None

    def finish(self, source: Source) -> Iterator[Item]:
        if self.fault:
            yield self.fault
        elif self.tokens or self.name is not None:
            yield source.record(self.line, self.name or "", "".join(self.tokens), tuple(self.gold))


def read(source: Source) -> Iterator[Item]:
    draft, has_documents = _Draft(1), False
    for number, line in enumerate(source.lines(), 1):
        line = line.rstrip("\r\n")
        if line.startswith("-DOCSTART-"):
            yield from draft.finish(source)
            draft, has_documents = _Draft(number), True
        elif line.startswith(_ID) and not draft.tokens:
            draft.name, has_documents = _unescape(line.removeprefix(_ID).strip()), True
        elif not line.strip():
            if not has_documents:
                yield from draft.finish(source)
                draft = _Draft(number + 1)
            elif draft.name is None:
                draft.ended_sentence, draft.open_type = True, None
        elif draft.fault:
            continue
        elif row := ROW.fullmatch(line):
            draft.add(row[1] if draft.name is None else _unescape(row[1]), row[2], source.options)
            if draft.size > limits.DOCUMENT_CHARACTERS:
                draft.fault = source.refuse(draft.line, too_long())
        elif not line.startswith("#"):
            draft.fault = source.refuse(number, tr("this line is not a token followed by an IOB tag"))
    yield from draft.finish(source)


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def _label_and_modality(kind: str, options: ReadOptions) -> tuple[str, str | None]:
    parts = re.fullmatch(r"(.+)[-_:/](\w+)", kind)
    if parts and (modality := modality_named(parts[2])):
        return options.label(parts[1]), modality
    return options.label(kind or "disease"), None
