"""Text from a file or a pipe of any size, block by block."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, cast

from medrules.corpus import limits
from medrules.files.encoding import detect_encoding
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError

_BLOCK = 1 << 16
# Marks undecodable bytes, so that only the record that holds them is refused. No valid text has it.
BAD_BYTE = "\udcff"
codecs.register_error("medrules-mark", lambda error: (BAD_BYTE, cast(UnicodeDecodeError, error).end))
# Python's CP932 codec lets five unassigned bytes through.
_UNASSIGNED_IN_CP932 = re.compile("[\x80\uf8f0-\uf8f3]")


def unusable(path: str, line: int, message: str, hint: str = "") -> MedrulesError:
    """The error for a file that cannot be read from `line` on."""
    return MedrulesError(
        tr("cannot read {path}", path=path), [Diagnostic("bad-file", message, Location(path, line), hint)]
    )


def is_damaged(text: str) -> bool:
    """Whether `text` holds an undecodable byte or half a surrogate pair."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def byte_blocks(stream: IO[bytes], on_damage: Callable[[], None]) -> Iterator[bytes]:
    """The bytes of `stream`, unpacked if they are gzip, as far as they can be."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(io.FileIO, stream))
    if buffered.peek(2)[:2] != b"\x1f\x8b":
        yield from iter(partial(buffered.read, _BLOCK), b"")
        return
    try:
        # `read` would throw away what it had unpacked on meeting a damaged end.
        yield from iter(partial(gzip.GzipFile(fileobj=buffered).read1, _BLOCK), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        on_damage()


def text_blocks(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """Decode `blocks`, with line ends as they are and `BAD_BYTE` where decoding fails."""
    sample = b""
    if encoding is None:
        # Plain ASCII says nothing about the encoding, so the sample starts where it ends.
        for sample in blocks:
            if not sample.isascii() or b"\0" in sample:
                break
            yield sample.decode("ascii")
        else:
            return
        sample += next(blocks, b"")
        encoding = detect_encoding(sample)
    decoder = codecs.getincrementaldecoder(encoding)("medrules-mark")
    is_cp932 = codecs.lookup(encoding).name == "cp932"
    started = False
    for block in chain([sample], blocks, [None]):
        text = decoder.decode(block or b"", final=block is None)
        if text and not started:
            text, started = text.removeprefix("\ufeff"), True
        if text:
            yield _UNASSIGNED_IN_CP932.sub(BAD_BYTE, text) if is_cp932 else text


def lines_of(blocks: Iterable[str], path: str, break_before: str = "") -> Iterator[str]:
    """Lines with their ends, which are LF, CRLF or CR. A long one may be cut at `break_before`."""
    pending: list[str] = []
    size = count = 0
    for block in blocks:
        pending.append(block)
        size += len(block)
        if "\n" in block or "\r" in block:
            lines = io.StringIO("".join(pending), newline="").readlines()
            pending = [] if lines[-1].endswith("\n") else [lines.pop()]
            size = sum(map(len, pending))
            count += len(lines)
            yield from lines
        elif break_before and size > _BLOCK and (cut := block.rfind(break_before)) >= 0:
            yield from io.StringIO("".join([*pending[:-1], block[:cut]]), newline="")
            pending, size = [block[cut:]], len(block) - cut
        if size > limits.LINE_CHARACTERS:
            raise unusable(
                path,
                count + 1,
                tr(
                    "this line is over {LINE_CHARACTERS:,} characters long",
                    LINE_CHARACTERS=limits.LINE_CHARACTERS,
                ),
            )
    yield from io.StringIO("".join(pending), newline="")
