"""Lining up two sets of spans over one text, and showing them in context."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

from medrules.text.display import printable

_CONTEXT = 16


class Spanned(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


A = TypeVar("A", bound=Spanned)
B = TypeVar("B", bound=Spanned)


class Excerpt(Struct, frozen=True):
    start: int
    end: int
    before: str
    text: str
    after: str

    def __str__(self) -> str:
        return one_line(f"{self.before}«{self.text}»{self.after}")


def one_line(text: str) -> str:
    return printable(text.replace("\r\n", "\n").replace("\n", "⏎"))


def excerpt(text: str, spans: Iterable[Spanned]) -> Excerpt:
    edges = [edge for span in spans for edge in (span.start, span.end)]
    start, end = min(edges), max(edges)
    return Excerpt(
        start, end, text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
    )


def clusters(ones: Sequence[A], others: Sequence[B]) -> Iterator[tuple[list[A], list[B]]]:
    """Groups of spans that overlap one another, from left to right."""
    order = [(span.start, span.end, 0, index) for index, span in enumerate(ones)]
    order += [(span.start, span.end, 1, index) for index, span in enumerate(others)]
    group: tuple[list[A], list[B]] = [], []
    reach = 0
    for start, end, side, index in sorted(order):
        if start >= reach and any(group):
            yield group
            group = [], []
        if side:
            group[1].append(others[index])
        else:
            group[0].append(ones[index])
        reach = max(reach, end)
    if any(group):
        yield group
