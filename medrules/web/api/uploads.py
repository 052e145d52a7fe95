"""A corpus or gold from the page. It is read from memory, and stays there."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from medrules.corpus.gold import check_labels, gold_records
from medrules.corpus.reading import read_stream
from medrules.corpus.source import Item, ReadOptions, Record
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.study.notes import USUAL_COLUMNS
from medrules.web.workbench import Texts, Visit

MAX_CHARACTERS = 50_000_000


class Which(Struct):
    kind: Literal["corpus", "gold"]


class File(Struct):
    """A request whose body is a file, and whose other fields are in the query."""

    name: str
    data: bytes

    @property
    def base_name(self) -> str:
        return re.split(r"[\\/]", self.name)[-1]


class Upload(File):
    """With `more`, the file joins what is loaded. `text_columns` has commas between the names."""

    kind: Literal["corpus", "gold"]
    more: bool = False
    text_columns: str = ""


def upload(visit: Visit, file: Upload) -> None:
    old = visit.workbench.texts[file.kind]
    kept = old if file.more else Texts()
    name = file.base_name
    # The readers look on the disk for the other half of a brat pair.
    if re.search(r"\.ann(\.gz)?$", name, re.IGNORECASE):
        raise MedrulesError(
            tr("brat files come in pairs: load their folder with `medrules serve --gold FOLDER`")
        )
    gold = file.kind == "gold"
    read_as = re.sub(r"\.(te?xt)", r" (\1)", name, flags=re.IGNORECASE) if gold else name
    columns = tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,，、\t]", file.text_columns)))))
    options = ReadOptions(gold=gold, text_columns=columns, keep_if_there=() if gold else USUAL_COLUMNS)
    room = MAX_CHARACTERS - sum(len(document.text) for document in kept.documents)
    items = list(_within(room, read_stream(io.BytesIO(file.data), read_as, options)))
    records = gold_records(items) if gold else [item for item in items if isinstance(item, Record)]
    documents = [record.document for record in records]
    problems = [item for item in items if isinstance(item, Diagnostic)]
    if gold:
        needed = visit.project.profile(visit.profile).labels or ()
        problems += check_labels(documents, name, visit.project.config.labels, needed)
    if not documents:
        raise MedrulesError(tr("no document could be read from {name}", name=name), problems)
    visit.workbench.texts[file.kind] = Texts(
        [*kept.names, name], kept.documents + documents, kept.problems + problems, old.version + 1
    )


def forget(visit: Visit, which: Which) -> None:
    texts = visit.workbench.texts
    texts[which.kind] = Texts(version=texts[which.kind].version + 1)


def _within(room: int, items: Iterable[Item]) -> Iterator[Item]:
    """A small compressed file can hold any amount of text, or any number of empty records."""
    for item in items:
        room -= max(len(item.document.text) if isinstance(item, Record) else 0, 50)
        if room < 0:
            raise MedrulesError(
                tr("the workbench holds at most {most:,} characters: load a sample", most=MAX_CHARACTERS)
            )
        yield item
