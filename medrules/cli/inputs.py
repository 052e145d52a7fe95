"""The INPUT arguments and options that commands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from medrules.corpus.reading import READERS, STDIN, read_documents
from medrules.corpus.source import ReadOptions, no_text
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.documents import Document
from medrules.text.display import render_diagnostic


def add_input_arguments(parser: ArgumentParser, *, required: bool = True) -> None:
    """Adds INPUT..., as `args.inputs`, and the options on how to read it."""
    parser.add_argument(
        "inputs", metavar="INPUT", nargs="+" if required else "*", help="files, folders, or - for stdin"
    )
    add_read_options(parser)


def add_read_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--input-format", choices=READERS, help="default: by extension, else by content")
    group.add_argument("--encoding", metavar="NAME", help="default: UTF-8, CP932 or UTF-16, as found")
    group.add_argument(
        "--text-column", metavar="NAME", action="append", help="the column with the text; may be repeated"
    )
    group.add_argument("--id-column", metavar="NAME", help="the column that names each document")
    group.add_argument("--sheet", metavar="NAME", help="default: every sheet that has a text column")


def read_options(args: Namespace) -> ReadOptions:
    kept = (name.strip() for names in getattr(args, "keep", None) or () for name in names.split(","))
    return ReadOptions(
        format=args.input_format,
        encoding=args.encoding,
        text_columns=tuple(dict.fromkeys(args.text_column or ())),
        id_column=args.id_column,
        keep=tuple(dict.fromkeys(filter(None, kept))),
        sheet=args.sheet,
    )


def input_paths(args: Namespace) -> list[str]:
    if not args.inputs and sys.stdin.isatty():
        raise MedrulesError("name the files or folders to read, or pipe text in")
    return args.inputs or [STDIN]


def report(problem: Diagnostic) -> None:
    print(render_diagnostic(problem), file=sys.stderr)


class Inputs:
    """The documents of `args.inputs`. Bad records are reported as they are met; end with `finish`."""

    def __init__(self, args: Namespace) -> None:
        self.paths = input_paths(args)
        self.options = read_options(args)
        self.read = self.failed = 0

    def __iter__(self) -> Iterator[Document]:
        self.read = self.failed = 0
        has_text = False
        for document in read_documents(self.paths, self.options, self._note):
            self.read += 1
            has_text = has_text or bool(document.text.strip())
            yield document
        if not has_text:
            raise no_text(self.failed)

    def finish(self) -> int:
        """Print the closing count of bad records, if there were any, and return the exit code."""
        if self.failed:
            print(f"medrules: {self.read:,} read, {self.failed:,} failed", file=sys.stderr)
        return int(bool(self.failed))

    def _note(self, problem: Diagnostic) -> None:
        self.failed += problem.severity == "error"
        report(problem)
