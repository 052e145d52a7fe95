"""How two readings of one text differ. `diff`, the workbench and the effect of a proposal all count so."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from medrules.lexicon.codes import ICD10
from medrules.messages import deferred, tr
from medrules.model.results import ConceptMatch, Mention
from medrules.text.excerpts import clusters

KINDS = (
    deferred("gained"),
    deferred("lost"),
    deferred("resized"),
    deferred("relabelled"),
    deferred("recoded"),
)


def tallied(counts: Mapping[str, int]) -> list[str]:
    """Each of KINDS that `counts` has, in words."""
    return [tr("{count:,} {kind}", count=counts[kind], kind=tr(kind)) for kind in KINDS if counts.get(kind)]


class Differing(NamedTuple):
    """Mentions that overlap one another. `kind` is the first of KINDS that applies.

    A relabelled mention has another label, attribute or section, and a recoded one another code.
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
    return "recoded" if _is_recoded(old.concept, new.concept) else ""


def _is_recoded(old: ConceptMatch | None, new: ConceptMatch | None) -> bool:
    """An ICD-10 code that stays may be reached another way, or be joined by codes of further systems."""
    if old is None or new is None:
        return old is not new
    if ICD10 in old.codes:
        return not old.codes.items() <= new.codes.items()
    return (old.name, old.codes) != (new.name, new.codes)
