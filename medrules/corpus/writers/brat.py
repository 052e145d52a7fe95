"""brat standoff: a folder with a .txt and an .ann file for each document, and annotation.conf."""

import re
from collections import Counter
from pathlib import Path
from typing import IO

import msgspec

from medrules.corpus.writing import Context, Format, Result
from medrules.model.results import MODALITIES, modifier_words

_LINE = re.compile("[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$", re.IGNORECASE)
_LONGEST_NAME = 50


def _render(result: Result, _: Context) -> bytes:
    text = result.document.text
    lines = []
    for number, it in enumerate(result.mentions, 1):
        # A span may not hold a line break, so a wrapped mention is written in fragments.
        fragments = list(_LINE.finditer(text, it.start, it.end))
        offsets = ";".join(f"{part.start()} {part.end()}" for part in fragments)
        lines.append(f"T{number}\t{it.label} {offsets}\t{' '.join(part[0] for part in fragments)}\n")
        lines.append(f"A{number}\tModality T{number} {it.modality}\n")
        if it.concept:
            note = " ".join([it.concept.name, it.concept.id, *map("=".join, it.concept.codes.items())])
            note += f" ({modifier_words(it.concept)})" * bool(it.concept.modifiers)
            lines.append(f"#{number}\tAnnotatorNotes T{number}\t{' '.join(note.split())}\n")
    return msgspec.json.encode([result.document.id, text, "".join(lines)]) + b"\n"


def _finish(spooled: IO[bytes], folder: Path, context: Context) -> None:
    taken: Counter[str] = Counter()
    for line in spooled:
        name, text, labels = msgspec.json.decode(line)
        # An id may be a path, may repeat, and may differ from another only in case.
        stem = (
            re.sub(r"[^\w-]+", "_", re.sub(r"(?i)\.txt$", "", name))[-_LONGEST_NAME:].strip("_") or "document"
        )
        stem += "_" * bool(_RESERVED_ON_WINDOWS.match(stem))
        taken[stem.casefold()] += 1
        if (count := taken[stem.casefold()]) > 1:
            stem += f"~{count}"
        for suffix, content in ((".txt", text), (".ann", labels)):
            with (folder / f"{stem}{suffix}").open("xb") as file:
                file.write(content.encode())
    modality = f"Modality\tArg:<ENTITY>, Value:{'|'.join(MODALITIES)}"
    settings = ["[entities]", *context.labels, "[relations]", "[events]", "[attributes]", modality, ""]
    (folder / "annotation.conf").write_bytes("\n".join(settings).encode())


FORMAT = Format(_render, finish_folder=_finish, holds_fields=())
