"""Where a command's results and messages go."""

import sys
from pathlib import Path

from medrules.files.atomic import write_atomically
from medrules.files.guard import is_stream
from medrules.text.display import printable


def emit(data: bytes, output: Path | None) -> None:
    if output and is_stream(output):
        output.write_bytes(data)
    elif output:
        write_atomically(output, data)
    else:
        sys.stdout.buffer.write(data)


def say(message: str) -> None:
    print(printable(f"medrules: {message}"), file=sys.stderr, flush=True)
