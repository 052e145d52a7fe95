"""The options of commands that print a report."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

import msgspec

from medrules.cli.output import emit


def add_report_options(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("-o", "--output", metavar="PATH", type=Path, help="default: stdout")


def write_report(args: Namespace, data: object, lines: Iterable[str]) -> None:
    if args.format == "json":
        emit(msgspec.json.format(msgspec.json.encode(data)) + b"\n", args.output)
    else:
        emit("".join(f"{line}\n" for line in lines).encode(), args.output)
