"""What a long-lived process keeps between loads of a project, so that an edit costs only what it changes."""

import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
# For each slot its latest versions and their values, the last used first.
Memory: TypeAlias = dict[Hashable, list[tuple[Hashable, Any]]]

# One for what is saved, and one for what is being typed.
_VERSIONS = 2
_active: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(memory: Memory) -> Iterator[None]:
    """Loads in this block reuse what is in `memory`. Threads may share one: a race only costs time."""
    before = _active.set(memory)
    try:
        yield
    finally:
        _active.reset(before)


def remembered(slot: Hashable, version: Hashable, build: Callable[[], T]) -> T:
    """`build()`, or inside `remembering` what it gave for this version. Nothing may change the value."""
    memory = _active.get()
    if memory is None:
        return build()
    known = next((it for it in memory.get(slot, ()) if it[0] == version), None) or (version, build())
    memory[slot] = [known, *(it for it in memory.get(slot, ()) if it[0] != version)][:_VERSIONS]
    value: T = known[1]
    return value


def when_dropped(owner: object, release: Callable[[], None]) -> None:
    """Inside `remembering`, call `release` when `owner` goes. A command that soon ends is spared the work."""
    if _active.get() is not None:
        weakref.finalize(owner, release).atexit = False
