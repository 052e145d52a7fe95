"""Where a command's results and messages go."""

import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec

from medrules.files.atomic import write_atomically
from medrules.files.guard import is_stream
from medrules.model.diagnostics import Diagnostic
from medrules.text.display import printable, render_diagnostic


def emit(data: bytes, output: Path | None) -> None:
    if output and is_stream(output):
        output.write_bytes(data)
    elif output:
        write_atomically(output, data)
    else:
        sys.stdout.buffer.write(data)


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
