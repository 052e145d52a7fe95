"""What the commands that read labelled text share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from medrules.cli.inputs import add_read_options, read_options
from medrules.learn.labelled import GoldFile, read_files
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import printable
from medrules.text.files import write_atomically


def add_gold_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "gold", metavar="GOLD", nargs="+", help="MedTxt XML, NTCIR-10 markup, brat, IOB or JSONL"
    )
    add_read_options(parser)


def gold_files(args: Namespace) -> list[GoldFile]:
    return read_files(args.gold, read_options(args))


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
