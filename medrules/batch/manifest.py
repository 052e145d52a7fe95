"""The manifest beside an output: which medrules, rules, options and inputs made it."""

import hashlib
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Struct

from medrules.corpus.reading import MANIFEST, STDIN, find_files
from medrules.corpus.source import ReadOptions
from medrules.files.atomic import write_atomically
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.history import Provenance

FORMAT = 1


class Content(Struct, frozen=True):
    """A hash of some files' bytes, in order. It is empty if one is a pipe, which cannot be read again."""

    files: int
    sha256: str


class Manifest(Provenance, frozen=True):
    """The paths in `options` start from `folder`, which is given from the manifest's own."""

    format: int
    made: str
    command: str
    options: dict[str, Any]
    folder: str
    inputs: Content
    output: Content


def manifest_path(output: Path) -> Path:
    return output.with_name(output.name + MANIFEST)


def write_manifest(path: Path, manifest: Manifest) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def read_manifest(path: Path) -> Manifest:
    """`path` is a manifest, or the output that has one beside it."""
    path = path if is_manifest(path) or path.name.endswith(MANIFEST) else manifest_path(path)
    try:
        manifest = msgspec.json.decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Manifest)
    except FileNotFoundError:
        raise MedrulesError(tr("there is no manifest {path}", path=path)) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MedrulesError(
            tr("{path} is damaged, or is not a manifest: {error}", path=path, error=error)
        ) from None
    if manifest.format != FORMAT:
        raise MedrulesError(
            tr(
                "{path} is in format {format}; this medrules reads format {other}",
                path=path,
                format=manifest.format,
                other=FORMAT,
            )
        )
    return manifest


def is_manifest(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b"".join(file.read(40).split()).startswith(b'{"medrules":')
    return False


def input_content(names: Sequence[str]) -> Content:
    found = [name for name in find_files(names, ReadOptions()) if isinstance(name, str)]
    if all(name != STDIN and Path(name).is_file() for name in found):
        with suppress(OSError):
            return Content(len(found), _hash(Path(name).open("rb") for name in found))
    return Content(len(found), "")


def output_content(path: Path) -> Content:
    """A workbook counts by its sheets, as the rest of it holds the time."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        return Content(len(files), _hash(file.open("rb") for file in files))
    if path.suffix.lower() == ".xlsx" and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as book:
            return Content(1, _hash(book.open(name) for name in book.namelist() if name.startswith("xl/")))
    return Content(1, _hash([path.open("rb")]))


def _hash(files: Iterable[IO[bytes]]) -> str:
    total = hashlib.sha256()
    for file in files:
        with file:
            while block := file.read(1 << 20):
                total.update(block)
    return total.hexdigest()
