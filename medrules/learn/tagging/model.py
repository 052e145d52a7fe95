"""The model file: a zip of `model.json` and the backend's weights. Nothing in it is a pickle."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

import msgspec
from msgspec import Struct

from medrules.engine import Extractor, Sentence
from medrules.extras import require
from medrules.files.atomic import write_atomically
from medrules.learn.tagging.evidence import Evidence
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.cache import digest
from medrules.project.sources import Sources

FORMAT = 1
# Each backend's module in this package, and its extra.
BACKENDS = {"crf": ("crf", "crf"), "flair": ("bilstm", "neural")}
MAX_BYTES = 2**31
_CARD = "model.json"
_WEIGHTS = "weights"


class Settings(Struct, frozen=True):
    """The last five are for Flair, and default to Table 3 of the NTCIR-16 paper."""

    backend: str = "crf"
    seed: int = 0
    embeddings: tuple[str, ...] = ("ja-forward", "ja-backward")
    hidden_size: int = 256
    learning_rate: float = 0.1
    batch_size: int = 32
    epochs: int = 150


class Card(Struct, frozen=True):
    """`files` has a hash of each rule file and lexicon; `details` is the backend's own."""

    format: int
    medrules: str
    backend: str
    labels: tuple[str, ...]
    profile: str
    ruleset: str
    files: dict[str, str]
    documents: int
    details: dict[str, Any]


class Guess(NamedTuple):
    """A span of a sentence's folded text."""

    start: int
    end: int
    label: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Model:
    card: Card
    weights: bytes

    @cached_property
    def id(self) -> str:
        return digest(msgspec.json.encode(self.card), self.weights)[:16]


Predictor = Callable[[Sentence, Evidence], list[Guess]]
Progress = Callable[[str], None]


class Backend(Protocol):
    def fit(
        self, families: list[list[Document]], sources: Sources, settings: Settings, progress: Progress
    ) -> tuple[dict[str, Any], bytes]:
        """A family is a document followed by its augmented copies, and is never split."""

    def predictor(self, model: Model, extractor: Extractor) -> Predictor: ...


def backend(name: str) -> Backend:
    module, extra = BACKENDS[name]
    require(extra, tr("the {name} backend", name=name))
    return cast(Backend, import_module(f"medrules.learn.tagging.{module}"))


def save_model(model: Model, path: Path) -> None:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        card = msgspec.json.format(msgspec.json.encode(model.card))
        for name, data in ((_CARD, card), (_WEIGHTS, model.weights)):
            # A ZipInfo has a fixed date, so the same training gives the same file.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    write_atomically(path, out.getvalue())


def load_model(path: Path) -> Model:
    if not path.is_file():
        raise MedrulesError(tr("there is no model {path}: make one with `medrules train`", path=path))
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise MedrulesError(
                    tr(
                        "{path} unpacks to over {max_bytes} GiB, which no model does",
                        path=path,
                        max_bytes=MAX_BYTES // 2**30,
                    )
                )
            fields = msgspec.json.decode(archive.read(_CARD), type=dict[str, Any])
            if fields["format"] != FORMAT:
                raise MedrulesError(
                    tr(
                        "{path} is in format {fields}; this medrules reads format {format}: upgrade medrules",
                        path=path,
                        fields=fields["format"],
                        format=FORMAT,
                    )
                )
            model = Model(msgspec.convert(fields, Card), archive.read(_WEIGHTS))
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        EOFError,
        RuntimeError,
        ValueError,
        msgspec.MsgspecError,
    ):
        raise MedrulesError(
            tr("{path} is damaged, or is not a model from `medrules train`", path=path)
        ) from None
    if model.card.backend not in BACKENDS:
        raise MedrulesError(
            tr("{path} needs the backend {backend}: upgrade medrules", path=path, backend=model.card.backend)
        )
    return model


def file_hashes(sources: Sources) -> dict[str, str]:
    return {path: value[:16] for path, value in sources.digests.items()}


def staleness(card: Card, sources: Sources) -> str:
    """What to tell the user if these are not the rules that the model was trained with."""
    if card.ruleset in (sources.ruleset, sources.revision):
        return ""
    if card.profile != sources.name:
        return tr(
            "the model was trained with profile {profile}, and may do worse with {sources}",
            profile=card.profile,
            sources=sources.name,
        )
    now = file_hashes(sources)
    changed = sorted(path for path in now.keys() | card.files.keys() if now.get(path) != card.files.get(path))
    named = ", ".join(changed[:3] or [tr("the profile's settings")])
    named += (
        " " + tr("and {count:,} more", count=len(changed) - 3)
        if len(changed) > 3
        else "" * (len(changed) > 3)
    )
    return tr("the rules have changed since the model was trained ({named}): train it again", named=named)
