"""Documents from files, folders and standard input, in any format, one at a time."""

import codecs
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import IO

from medrules.corpus.readers.brat import partner
from medrules.corpus.recognition import format_of
from medrules.corpus.results import holds_results
from medrules.corpus.source import Item, ReadOptions, Record, Source
from medrules.messages import advice, tr
from medrules.messages.system import cause_of
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.documents import Document

__all__ = ["READERS", "STDIN", "ReadOptions", "find_files", "read_documents", "read_records", "read_stream"]

Paths = Iterable[str | PathLike[str]]

# The end of the name of the file that says what made an output.
MANIFEST = ".manifest.json"
STDIN = "-"
# Each format's function in medrules.corpus.readers, imported only when used, and its extensions.
READERS = {
    "text": ("plain.read", ".txt .text"),
    "jsonl": ("jsonl.read", ".jsonl .ndjson .json"),
    "csv": ("table.read", ".csv"),
    "tsv": ("table.read", ".tsv .tab"),
    "xlsx": ("table.read_workbook", ".xlsx .xlsm"),
    "parquet": ("parquet.read", ".parquet"),
    "xml": ("xml.read", ".xml"),
    "brat": ("brat.read", ".ann"),
    "iob": ("iob.read", ".iob .iob2 .bio .conll"),
}
_FORMAT_OF = {suffix: name for name, (_, suffixes) in READERS.items() for suffix in suffixes.split()}


def read_documents(
    paths: Paths, options: ReadOptions | None = None, on_problem: Callable[[Diagnostic], None] | None = None
) -> Iterator[Document]:
    """The documents in order. A bad record goes to `on_problem`; without one, it raises."""
    for item in read_records(paths, options):
        if isinstance(item, Record):
            yield item.document
        elif on_problem:
            on_problem(item)
        elif item.severity == "error":
            raise MedrulesError(tr("cannot read {path}", path=item.at.path), [item])


def read_records(
    paths: Paths, options: ReadOptions | None = None, on_open: Callable[[IO[bytes]], None] | None = None
) -> Iterator[Item]:
    """Every record and every problem, in order. Only a missing path or a wrong option raises."""
    options = options or ReadOptions()
    for found in find_files(paths, options):
        if isinstance(found, Diagnostic):
            yield found
            continue
        try:
            with _open(found) as stream:
                if on_open:
                    on_open(stream)
                yield from read_stream(stream, "stdin" if found == STDIN else found, options)
        except OSError as error:
            yield Diagnostic("bad-file", cause_of(error), Location(found))


def read_stream(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item]:
    """The records of one open file, such as an upload. `name` gives the format and names it in messages."""
    check_encoding(options.encoding)
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    source = Source(name, buffered, options)
    try:
        found = format_of(source, _FORMAT_OF.get(_suffix(name)), buffered.peek(8))
        module, function = READERS[found][0].split(".")
        yield from getattr(import_module(f"medrules.corpus.readers.{module}"), function)(source)
    except MedrulesError as error:
        if not error.diagnostics:
            raise
        yield from error.diagnostics
    except UnicodeError:
        yield Diagnostic(
            "bad-file", tr("this file is not in {encoding}", encoding=options.encoding), Location(name)
        )


def find_files(paths: Paths, options: ReadOptions) -> Iterator[str | Diagnostic]:
    """The files that `paths` stand for, in reading order, and warnings on what a folder also holds."""
    names = [name for path in paths for name in _expand(os.fspath(path))]
    given = set(names)
    for name in names:
        if name != STDIN and Path(name).is_dir():
            others: Counter[str] = Counter()
            yield from _walk(Path(name), options, others, frozenset())
            if others:
                kinds = ", ".join(f"{count} {suffix}" for suffix, count in sorted(others.items()))
                hint = advice("name them one by one, or pass {option}", "--input-format")
                yield Diagnostic(
                    "skipped",
                    tr("files of other types were not read: {kinds}", kinds=kinds),
                    Location(name),
                    hint,
                    "warning",
                )
        elif _suffix(name) == ".ann" and (text := partner(name, ".txt")):
            yield from {text.as_posix()} - given
        # Results as JSONL may hold their whole text, so one that is named is read.
        elif name.endswith(MANIFEST) or (
            _FORMAT_OF.get(_suffix(name)) != "jsonl"
            and not options.text_columns
            and _are_results(name, options)
        ):
            yield _passed_over(name)
        else:
            yield name


def _expand(name: str) -> list[str]:
    path = Path(name)
    if name == STDIN or path.exists():
        return [path.as_posix()]
    # Shells on Windows leave wildcards to the program.
    if re.search(r"[*?]", path.name) and (
        matches := sorted(path.parent.glob(re.sub(r"\*+", "*", path.name)))
    ):
        return [match.as_posix() for match in matches]
    raise MedrulesError(tr("there is no file or folder {name}", name=name))


def _walk(
    folder: Path, options: ReadOptions, others: Counter[str], above: frozenset[Path]
) -> Iterator[str | Diagnostic]:
    if (real := folder.resolve()) in above:
        return
    try:
        with os.scandir(folder) as entries:
            listing = sorted((entry.name, entry.is_dir()) for entry in entries)
    except OSError as error:
        yield Diagnostic("bad-file", cause_of(error), Location(folder.as_posix()))
        return
    for name, is_folder in listing:
        # Hidden files, Office's lock files and the markers of Spark and Hadoop hold no notes.
        if name.startswith((".", "~$")) or name in (
            "_SUCCESS",
            "annotation.conf",
            "Thumbs.db",
            "desktop.ini",
        ):
            continue
        path, suffix = (folder / name).as_posix(), _suffix(name)
        if is_folder:
            yield from _walk(folder / name, options, others, above | {real})
        elif name.endswith(MANIFEST) or (suffix == ".ann" and partner(path, ".txt")):
            continue
        elif (options.format or suffix in _FORMAT_OF) and _are_results(path, options):
            yield _passed_over(path)
        elif options.format or suffix in _FORMAT_OF:
            yield path
        else:
            others[suffix or tr("without an extension")] += 1


def _are_results(name: str, options: ReadOptions) -> bool:
    """Results with their text can serve as gold. Text files are many, and are seldom results."""
    return not options.gold and _FORMAT_OF.get(_suffix(name)) != "text" and holds_results(Path(name))


def _passed_over(name: str) -> Diagnostic:
    return Diagnostic(
        "skipped", tr("these are results of medrules, and were not read"), Location(name), "", "note"
    )


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def _open(name: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if name == STDIN else Path(name).open("rb")


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
        codecs.getincrementaldecoder(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise MedrulesError(
            tr("there is no encoding {encoding}: try utf-8, cp932, utf-16 or euc-jp", encoding=encoding)
        ) from None
