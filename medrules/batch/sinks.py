"""Where results go. A file takes its name only when it is whole."""

import gzip
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Protocol, cast

import msgspec

from medrules.batch.job import Tally
from medrules.corpus.writing import Context, Finish, Format
from medrules.files.atomic import remove_file, replace_file, write_atomically
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import printable

FORMAT = 1
_SECONDS_BETWEEN_CHECKPOINTS = 2.0


class Checkpoint(msgspec.Struct, frozen=True):
    """The first `size` bytes of the partial file hold the results that `tally` counts. It holds no text."""

    format: int
    fingerprint: str
    size: int = 0
    tally: Tally = Tally()


class Sink(Protocol):
    @property
    def tally(self) -> Tally:
        """What has been written so far."""

    def append(self, data: bytes, tally: Tally) -> None: ...

    def complete(self, context: Context) -> None: ...

    def close(self) -> bool:
        """Always called last. True if the run is unfinished and can be resumed."""


def _write_all(file: IO[bytes], data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) or 0 :]


class StreamSink:
    """Standard output, a pipe or a device. `out` is unbuffered, so what is counted has been written."""

    def __init__(self, out: IO[bytes], form: Format, *, coloured: bool) -> None:
        self.tally = Tally()
        self._out, self._form = out, form
        self._disarm = out.isatty() and not coloured
        self._spool = tempfile.TemporaryFile() if form.finish else None  # noqa: SIM115

    def append(self, data: bytes, tally: Tally) -> None:
        if self._spool:
            self._spool.write(data)
        else:
            _write_all(
                self._out, printable(data.decode().replace("\r\n", "\n")).encode() if self._disarm else data
            )
        self.tally += tally

    def complete(self, context: Context) -> None:
        self.append(self._form.footer, Tally())
        if self._spool and self._form.finish:
            self._spool.seek(0)
            with tempfile.TemporaryFile() as whole:
                self._form.finish(self._spool, whole, context)
                whole.seek(0)
                while block := whole.read(1 << 16):
                    _write_all(self._out, block)

    def close(self) -> bool:
        with suppress(OSError), self._out:
            if self._spool:
                self._spool.close()
        return False


class FileSink:
    """Results gather in `NAME.partial`, and `NAME.resume` says how much of that is sound.

    `fingerprint` stands for the inputs, rules and options. It is None when they cannot be read again.
    """

    def __init__(self, path: Path, form: Format, fingerprint: str | None, *, resume: bool) -> None:
        self._path, self._form = path.resolve(), form
        self._partial, self._marker, self._converted, lock = side_files(self._path)
        self._resumable = fingerprint is not None
        self._state = Checkpoint(FORMAT, fingerprint or "")
        self._saved_at = time.monotonic()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(_locked(lock, path))
            self._file = stack.enter_context(self._partial.open("a+b", buffering=0))
            if resume and self._marker.exists():
                self._state = self._stored(path)
            else:
                remove_file(self._marker)
            self._restrict(self._partial)
            self._file.truncate(self._state.size)
            self._held = stack.pop_all()

    @property
    def tally(self) -> Tally:
        return self._state.tally

    def append(self, data: bytes, tally: Tally) -> None:
        _write_all(self._file, data)
        # One assignment, so that Ctrl-C cannot come between the size and the counts.
        self._state = Checkpoint(
            FORMAT, self._state.fingerprint, self._state.size + len(data), self.tally + tally
        )
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            self._save()

    def complete(self, context: Context) -> None:
        _write_all(self._file, self._form.footer)
        finish = self._form.finish
        if self._path.suffix.lower() == ".gz":
            finish = _compressing(finish)
        # The last step can still fail, as when Excel has the old output open.
        self._save()
        if finish or self._form.finish_folder:
            self._convert(finish, context)
            replace_file(self._converted, self._path)
            self._file.close()
        else:
            os.fsync(self._file.fileno())
            self._file.close()
            replace_file(self._partial, self._path)
        self._resumable = False

    def close(self) -> bool:
        self._remove_converted()
        resumable = self._resumable and self.tally.characters > 0
        if resumable and not self._file.closed:
            with suppress(OSError):
                # On a full disk, dropping a half-written batch may be what makes room for the checkpoint.
                self._file.truncate(self._state.size)
                self._save()
        self._file.close()
        if not (resumable := resumable and self._marker.exists()):
            remove_file(self._marker)
            remove_file(self._partial)
        self._held.close()
        return resumable

    def _convert(self, finish: Finish | None, context: Context) -> None:
        self._remove_converted()
        with os.fdopen(self._file.fileno(), "rb", closefd=False) as spooled:
            spooled.seek(0)
            if self._form.finish_folder:
                self._converted.mkdir()
                self._restrict(self._converted)
                self._form.finish_folder(spooled, self._converted, context)
                if self._path.exists():
                    self._path.rmdir()
            elif finish:
                with self._converted.open("wb") as out:
                    self._restrict(self._converted)
                    finish(spooled, out, context)
                    out.flush()
                    os.fsync(out.fileno())

    def _restrict(self, path: Path) -> None:
        """Results that replace private ones are private from their first byte."""
        if self._path.exists() and self._path.is_dir() == path.is_dir():
            with suppress(OSError):
                path.chmod(self._path.stat().st_mode & 0o777 | 0o600)

    def _remove_converted(self) -> None:
        if self._converted.is_dir():
            shutil.rmtree(self._converted)
        remove_file(self._converted)

    def _save(self) -> None:
        if self._resumable:
            os.fsync(self._file.fileno())
            write_atomically(self._marker, msgspec.json.encode(self._state))
        self._saved_at = time.monotonic()

    def _stored(self, path: Path) -> Checkpoint:
        reason = tr("its files are damaged")
        with suppress(msgspec.DecodeError):
            state = msgspec.json.decode(self._marker.read_bytes(), type=Checkpoint)
            if (state.format, state.fingerprint) != (FORMAT, self._state.fingerprint):
                reason = tr("the inputs, rules, options or version of medrules have changed")
            elif state.size <= self._partial.stat().st_size:
                return state
        raise MedrulesError(
            tr(
                "cannot resume {path}: {reason}; run without --resume to start again",
                path=path,
                reason=reason,
            )
        )


def side_files(path: Path) -> list[Path]:
    """The results so far, the checkpoint, the output while it is being converted, and the lock."""
    suffixes = (".partial", ".resume", ".converting.partial", ".partial.lock")
    return [path.with_name(path.name + suffix) for suffix in suffixes]


@contextmanager
def _locked(lock: Path, output: Path) -> Iterator[None]:
    """Two runs into one output would mix their results."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise MedrulesError(tr("another run is writing {output}", output=output)) from None
    try:
        with held:
            yield
    finally:
        with suppress(OSError):
            lock.unlink()


def _compressing(
    finish: Finish | None,
) -> Finish:
    def compress(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
        with gzip.GzipFile("", "wb", 6, out, mtime=0) as packed:
            if finish:
                finish(spooled, cast(IO[bytes], packed), context)
            else:
                shutil.copyfileobj(spooled, packed)

    return compress
