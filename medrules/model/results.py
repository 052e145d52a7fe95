"""What extraction returns. The field names are those of the JSONL output."""

from datetime import date
from typing import Any, Final, NoReturn

from msgspec import Struct

DISEASE: Final = "disease"
# What gold and case files write for a mention that must have no code.
UNCODED: Final = "uncoded"

# The values of each axis; the first is what holds when no rule says otherwise.
AXES: Final = {
    "certainty": ("positive", "negation", "suspicion", "general"),
    "subject": ("patient", "family", "other"),
    "time": ("current", "past", "future"),
}
AXIS_OF: Final = {value: axis for axis, values in AXES.items() for value in values}
MODALITIES: Final = ("positive", "negation", "suspicion", "family", "general")
MATCHES: Final = ("exact", "composed", "near", "core", "broader")


class Cue(Struct, frozen=True, gc=False):
    """Words that decided a mention's modality."""

    start: int
    end: int
    text: str


class Attributes(Struct, frozen=True, omit_defaults=True, gc=False):
    """The three axes that `modality` folds into one word, and the `type` that a match rule gave."""

    certainty: str
    subject: str
    time: str
    type: str | None = None


class Codes(dict[str, str]):
    """A dict that cannot be changed, since every mention of a concept shares it."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a result cannot be changed: use dict(codes) for a copy that can")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Codes, (dict(self),)


class Modifier(Struct, frozen=True, gc=False):
    """A word that the concept does not cover. It has no `codes` unless a lexicon lists it as a modifier."""

    text: str
    codes: dict[str, str]


class ConceptMatch(Struct, frozen=True, gc=False):
    """A mention's concept. `match` is exact, composed, near, core or broader."""

    id: str
    name: str
    codes: dict[str, str]
    match: str
    modifiers: tuple[Modifier, ...] = ()


class Alternative(Struct, frozen=True, gc=False):
    """A concept that a wording may mean. `similarity`, from 0 to 1, is that of the wording and `term`."""

    id: str
    name: str
    codes: dict[str, str]
    term: str
    similarity: float


class Mention(Struct, frozen=True, gc=False):
    """A span that was found. `start` and `end` are code points into the text as given."""

    start: int
    end: int
    text: str
    label: str
    modality: str
    attributes: Attributes
    concept: ConceptMatch | None
    section: str | None
    rules: tuple[str, ...]
    cues: tuple[Cue, ...]


class Slot(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    """A normalised `value`, with the words that it came from unless the rule set it."""

    start: int | None = None
    end: int | None = None
    text: str | None = None
    value: str | int | float | date


class Fact(Struct, frozen=True, gc=False):
    """What a fact rule found. Facts may overlap, and a slot that nothing filled is absent."""

    type: str
    start: int
    end: int
    modality: str
    rule: str
    slots: dict[str, Slot]


class Extraction(Struct, frozen=True):
    """All that a profile finds in one text."""

    mentions: list[Mention]
    facts: list[Fact]


def slot_words(fact: Fact) -> str:
    """As in `item=CRP value=5.2`, which is how an example states a fact."""
    return " ".join(f"{name}={slot.value}" for name, slot in fact.slots.items())


def modifier_words(concept: ConceptMatch) -> str:
    """As in `右 ssk=2056; 巣`, where the second word has no code."""
    return "; ".join(" ".join([word.text, *map("=".join, word.codes.items())]) for word in concept.modifiers)


def modality_of(certainty: str, subject: str) -> str:
    """The one-word answer: only the patient's own findings can be `positive`."""
    if subject == "patient":
        return certainty
    return "family" if subject == "family" else "general"
