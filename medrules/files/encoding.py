"""Turning the bytes of a file into text."""

import chardet

from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp932"]


def detect_encoding(data: bytes) -> str:
    """Which of the encodings that Japanese users save in fits `data`; UTF-8 when none does."""
    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, no_match_encoding="utf-8"
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes, path: str, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as they are. No byte is ever replaced."""
    encoding = encoding or detect_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        at = Location(path, data.count(b"\n", 0, error.start) + 1)
        problem = Diagnostic(
            "encoding",
            tr("this line is not valid {encoding}", encoding=encoding),
            at,
            tr("save the file as UTF-8"),
        )
        raise MedrulesError(tr("cannot read {path}", path=path), [problem]) from None
