"""The release as it was imported, kept beside the lexicon so that an update can tell the curator's edits.

A baseline is named by its content, and the lexicon's header names its baseline. Replacing the lexicon
therefore switches both at once.
"""

import gzip
import zlib
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from medrules.exchange.imports.base import CorpusCounts
from medrules.lexicon.model import Concept, Lexicon
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.cache import digest

FORMAT: Final = 1
FOLDER: Final = "baseline"


class Content(Struct, frozen=True):
    """Entries have no line numbers here, so equal entries compare equal."""

    concepts: list[Concept] = []
    lists: dict[str, list[str]] = {}


class Baseline(Struct, frozen=True):
    """The terms and list words that the curator has deleted are kept, so that no release brings them back."""

    format: int = FORMAT
    content: Content = Content()
    removed: list[str] = []
    removed_words: dict[str, list[str]] = {}
    memory: CorpusCounts = CorpusCounts()


class _Versioned(Struct):
    format: int


def content_of(lexicon: Lexicon) -> Content:
    concepts = [msgspec.structs.replace(concept, line=0) for concept in lexicon.concepts]
    return Content(concepts, {listed.name: [word.text for word in listed.words] for listed in lexicon.lists})


def fingerprint(baseline: Baseline) -> str:
    return digest(msgspec.json.encode([baseline.content, baseline.memory]))[:16]


def baseline_path(lexicon: Path, version: str) -> Path:
    return lexicon.parent / FOLDER / f"{lexicon.stem}.{version}.json.gz"


def encode(baseline: Baseline) -> bytes:
    return gzip.compress(msgspec.json.encode(baseline), compresslevel=6, mtime=0)


def read_baseline(path: Path) -> Baseline | None:
    """None if it is missing or damaged."""
    try:
        data = gzip.decompress(path.read_bytes())
        if (found := msgspec.json.decode(data, type=_Versioned).format) != FORMAT:
            raise MedrulesError(tr("{path} is in format {found}; upgrade medrules", path=path, found=found))
        return msgspec.json.decode(data, type=Baseline)
    except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        return None
