"""Parsed files, kept as MessagePack under a hash of all that went into them."""

import hashlib
import os
import time
import unicodedata
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from medrules.files.atomic import write_atomically

T = TypeVar("T")

_KEEP_SECONDS = 30 * 24 * 3600
_PACKAGES_THAT_BUILD = ("model", "text", "dsl", "lexicon", "project")


def digest(*parts: bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(len(part).to_bytes(8))
        total.update(part)
    return total.hexdigest()


def folder() -> Path:
    return Path(os.environ.get("MEDRULES_CACHE") or platformdirs.user_cache_dir("medrules", appauthor=False))


@cache
def _code() -> bytes:
    """Stands for the code that builds entries, so that an upgrade never reads an older one's."""
    package = Path(__file__).parents[1]
    files = sorted(path for name in _PACKAGES_THAT_BUILD for path in (package / name).glob("*.*"))
    return digest(unicodedata.unidata_version.encode(), *(path.read_bytes() for path in files)).encode()


def cached(key: str, kind: type[T], build: Callable[[], T]) -> T:
    """The stored value for `key`, or else `build()`, stored. A broken cache only costs time."""
    name = digest(_code(), kind.__name__.encode(), key.encode())
    path = folder() / f"{name}.msgpack"
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(path.read_bytes())
        if data[:4] == _checksum(name, data[4:]):
            with suppress(OSError):
                path.touch()
            return msgspec.msgpack.decode(data[4:], type=kind)
    value = build()
    with suppress(OSError):
        body = msgspec.msgpack.encode(value)
        write_atomically(path, _checksum(name, body) + body)
        _drop_unused()
    return value


def _checksum(name: str, body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(name.encode())).to_bytes(4)


@cache
def _drop_unused() -> None:
    for path in folder().glob(f"{'[0-9a-f]' * 64}.msgpack"):
        if path.stat().st_mtime < time.time() - _KEEP_SECONDS:
            path.unlink()
