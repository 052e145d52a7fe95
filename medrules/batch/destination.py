"""Checks on a run's inputs and output that are made before any work is done."""

import hashlib
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from medrules.corpus.reading import STDIN, find_files
from medrules.corpus.source import ReadOptions
from medrules.corpus.writing import Format
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError


@dataclass(frozen=True)
class Survey:
    """`digest` changes when an input does. It is None if one is a pipe, which cannot be read again."""

    size: int
    digest: str | None


def survey(paths: Sequence[str], options: ReadOptions) -> Survey:
    total, size, repeatable = hashlib.sha256(), 0, True
    for name in find_files(paths, options):
        if not isinstance(name, str):
            continue
        repeatable = repeatable and name != STDIN
        # The reader reports a file that cannot be opened.
        with suppress(OSError):
            found = os.fstat(sys.stdin.fileno()) if name == STDIN else Path(name).stat()
            repeatable = repeatable and stat.S_ISREG(found.st_mode)
            size += found.st_size
            total.update(repr((name, found.st_size, found.st_mtime_ns)).encode())
    return Survey(size, total.hexdigest() if repeatable else None)


def check_output(output: Path | None, name: str, form: Format, options: ReadOptions) -> None:
    form.requires()
    if form.holds_fields is not None and (
        lost := [field for field in options.keep if field not in form.holds_fields]
    ):
        raise MedrulesError(
            tr(
                "{name} has no place for --keep {lost}: use --id-column, or another format",
                name=name,
                lost=lost[0],
            )
        )
    if form.finish_folder:
        if output is None:
            raise MedrulesError(tr("{name} is a folder of files: name it with -o DIR", name=name))
        # It may hold labels that someone has corrected since.
        if output.exists() and (not output.is_dir() or any(output.iterdir())):
            raise MedrulesError(tr("{output} already exists: give -o a new or empty folder", output=output))
    elif output is None:
        if form.binary and sys.stdout.isatty():
            raise MedrulesError(tr("{name} cannot be shown on a terminal: name a file with -o", name=name))
    elif form.binary and output.suffix.lower() == ".gz":
        raise MedrulesError(tr("{name} is already compressed: leave out .gz", name=name))
