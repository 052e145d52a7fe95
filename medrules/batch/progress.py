"""How far a long run has got, on stderr."""

import sys
import time
from contextlib import suppress
from datetime import timedelta
from typing import IO

from medrules.batch.job import Tally
from medrules.messages import tr, trn
from medrules.text.display import columns

_SECONDS_ON_TERMINAL = 0.5
_SECONDS_IN_LOG = 10.0


def counted(tally: Tally, fact_table: str = "") -> str:
    parts = [
        trn("{count:,} document", "{count:,} documents", tally.documents),
        trn("{count:,} {type} fact", "{count:,} {type} facts", tally.facts, type=fact_table)
        if fact_table
        else trn("{count:,} mention", "{count:,} mentions", tally.mentions),
    ]
    if tally.failed:
        parts.append(tr("{count:,} failed", count=tally.failed))
    return tr(", ").join(parts)


class Progress:
    """One line that is rewritten on a terminal, and a line now and then in a log."""

    def __init__(self, total_bytes: int, *, enabled: bool) -> None:
        self._total, self._enabled = total_bytes, enabled
        self._terminal = sys.stderr.isatty()
        self._shown_at = time.monotonic()
        self._first: tuple[float, float] | None = None
        self._width = self._before = self._size = 0
        self._stream: IO[bytes] | None = None

    def opened(self, stream: IO[bytes]) -> None:
        self._before += self._size
        self._stream, self._size = stream, 0
        if self._total and stream.seekable():
            start = stream.tell()
            self._size = stream.seek(0, 2)
            stream.seek(start)

    def update(self, tally: Tally) -> None:
        now = time.monotonic()
        self._first = self._first or (now, self._share())
        if not self._enabled or now - self._shown_at < (
            _SECONDS_ON_TERMINAL if self._terminal else _SECONDS_IN_LOG
        ):
            return
        self._shown_at = now
        line = counted(tally)
        (began, first), share = self._first, self._share()
        if first < share < 1:
            left = timedelta(seconds=round((now - began) * (1 - share) / (share - first)))
            line += tr("; {percent}%, about {left} left", percent=int(100 * share), left=left)
        if self._terminal:
            print(f"\r{line}{' ' * (self._width - columns(line))}", end="", file=sys.stderr, flush=True)
            self._width = columns(line)
        else:
            print(f"medrules: {line}", file=sys.stderr)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def _share(self) -> float:
        position = self._size
        with suppress(OSError, ValueError):
            position = self._stream.tell() if self._stream else 0
        return (self._before + position) / self._total if self._total else 0.0
