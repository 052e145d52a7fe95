"""Where a command's results and messages go."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from medrules.files.atomic import replacing
from medrules.files.guard import is_stream
from medrules.model.diagnostics import Diagnostic
from medrules.text.display import printable, render_diagnostic


@contextmanager
def opened(output: Path | None) -> Iterator[IO[bytes]]:
    """A file is replaced only if the block ends well."""
    if output:
        with output.open("wb") if is_stream(output) else replacing(output) as out:
            yield out
    else:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def emit(data: bytes, output: Path | None) -> None:
    with opened(output) as out:
        out.write(data)


def write_report(output: Path | None, form: str, data: object, lines: Iterable[str]) -> None:
    """`lines` if `form` is text, else `data` as JSON."""
    if form == "text":
        emit("".join(f"{line}\n" for line in lines).encode(), output)
    else:
        emit(msgspec.json.format(msgspec.json.encode(data)) + b"\n", output)


def show(form: str, data: object, lines: Iterable[str]) -> None:
    """Print `lines` if `form` is text, else `data` as JSON on one line."""
    for line in map(printable, lines) if form == "text" else [msgspec.json.encode(data).decode()]:
        print(line, flush=True)


def report(problem: Diagnostic) -> None:
    print(render_diagnostic(problem), file=sys.stderr)


def say(message: str) -> None:
    print(printable(f"medrules: {message}"), file=sys.stderr, flush=True)
