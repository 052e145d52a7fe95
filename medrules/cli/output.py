"""Where a command's results and messages go."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from medrules.files.atomic import write_atomically
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import printable


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Sequence[Path]) -> None:
    """Called before the work, so that a slip in -o costs neither an input nor the wait."""
    for output in filter(None, outputs):
        if output.is_dir():
            raise MedrulesError(f"{output} is a folder: name a file")
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise MedrulesError(f"{output} is also an input: write to another file")


def emit(data: bytes, output: Path | None) -> None:
    if output:
        write_atomically(output, data)
    else:
        sys.stdout.buffer.write(data)


def say(message: str) -> None:
    print(printable(f"medrules: {message}"), file=sys.stderr, flush=True)
