"""How two readings of one text differ. `diff`, the workbench and the effect of a proposal all count so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from medrules.model.results import Mention
from medrules.text.excerpts import clusters

KINDS = ("gained", "lost", "resized", "relabelled", "recoded")


class Differing(NamedTuple):
    """Mentions that overlap one another. `kind` is the first of KINDS that applies.

    A relabelled mention has another label, attribute or section, and a recoded one another concept.
    """

    kind: str
    before: list[Mention]
    after: list[Mention]


def mention_diff(old: Sequence[Mention], new: Sequence[Mention]) -> Iterator[Differing]:
    """From left to right. A mention that only has other rules or cues behind it is the same."""
    for before, after in clusters(old, new) if old != new else ():
        if kind := _kind(before, after):
            yield Differing(kind, before, after)


def _kind(before: list[Mention], after: list[Mention]) -> str:
    if not before or not after:
        return "lost" if before else "gained"
    old, new = before[0], after[0]
    if len(before) + len(after) > 2 or (old.start, old.end) != (new.start, new.end):
        return "resized"
    if (old.label, old.attributes, old.section) != (new.label, new.attributes, new.section):
        return "relabelled"
    return "recoded" if old.concept != new.concept else ""
