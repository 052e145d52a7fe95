"""A text to read, with its gold labels if it has any."""

from typing import NamedTuple

from msgspec import Struct


class Annotation(Struct, frozen=True, order=True):
    """A labelled span, in medrules' own labels and modalities. `modality` is None where none is given.

    `codes` are pairs of a system and a code as the gold spells it. They and `time` are empty if not given.
    """

    start: int
    end: int
    label: str
    modality: str | None = None
    codes: tuple[tuple[str, str], ...] = ()
    time: str = ""


class Relation(NamedTuple):
    name: str
    first: Annotation
    second: Annotation


class Document(Struct, frozen=True):
    """`gold` is None for unlabelled text. `fields` holds kept columns, or an XML article's attributes."""

    id: str
    text: str
    gold: tuple[Annotation, ...] | None = None
    fields: dict[str, str] = {}
    relations: tuple[Relation, ...] = ()
