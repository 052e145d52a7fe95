"""The INPUT arguments and options that commands share."""

import sys
from collections.abc import Iterator, Sequence
from functools import wraps

from click import Choice, argument, option

from medrules.cli.options import NAME, Function
from medrules.cli.output import report
from medrules.cli.scope import Scope
from medrules.corpus.reading import READERS, STDIN, read_documents
from medrules.corpus.source import ReadOptions, no_text
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.documents import Document

gold_argument = argument("gold", type=NAME, nargs=-1, required=True)


def reading_options(function: Function) -> Function:
    """Adds the options on how to read, which `function` gets together as `options`."""

    @option("--input-format", type=Choice(READERS), help="default: by extension, else by content")
    @option("--encoding", metavar="NAME", help="default: UTF-8, CP932 or UTF-16, as found")
    @option("--text-column", metavar="NAME", multiple=True, help="the column with the text; may be repeated")
    @option("--id-column", metavar="NAME", help="the column that names each document")
    @option("--sheet", metavar="NAME", help="default: every sheet that has a text column")
    @wraps(function)
    def gathering(
        scope: Scope,
        input_format: str | None,
        encoding: str | None,
        text_column: Sequence[str],
        id_column: str | None,
        sheet: str | None,
        **others: object,
    ) -> int:
        options = ReadOptions(
            input_format, encoding, tuple(dict.fromkeys(text_column)), id_column, sheet=sheet
        )
        return function(scope, options=options, **others)

    return gathering


def input_paths(names: Sequence[str]) -> Sequence[str]:
    if not names and sys.stdin.isatty():
        raise MedrulesError(tr("name the files or folders to read, or pipe text in"))
    return names or [STDIN]


class Inputs:
    """The documents of the INPUT arguments. Bad records are reported as they are met; end with `finish`."""

    def __init__(self, names: Sequence[str], options: ReadOptions) -> None:
        self.paths, self.options = input_paths(names), options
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
            print(
                "medrules: " + tr("{read:,} read, {failed:,} failed", read=self.read, failed=self.failed),
                file=sys.stderr,
            )
        return int(bool(self.failed))

    def _note(self, problem: Diagnostic) -> None:
        self.failed += problem.severity == "error"
        report(problem)
