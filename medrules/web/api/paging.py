"""Long lists go to a page a part at a time, with what it needs to say so."""

from collections.abc import Sequence
from typing import Annotated, Final, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")

SIZE: Final = 50


class Page(Struct, kw_only=True):
    first: Annotated[int, Meta(ge=0, le=10**9)] = 0


def page_of(rows: Sequence[T], page: Page) -> tuple[Sequence[T], dict[str, object]]:
    """A list that has shrunk below `first` gives its last page."""
    first = min(page.first, max(len(rows) - 1, 0) // SIZE * SIZE)
    return rows[first : first + SIZE], {"first": first, "size": SIZE, "total": len(rows)}
