"""What extraction returns. The field names are those of the JSONL output."""

from typing import Final

from msgspec import Struct

DISEASE: Final = "disease"

# The values of each axis; the first is what holds when no rule says otherwise.
AXES: Final = {
    "certainty": ("positive", "negation", "suspicion", "general"),
    "subject": ("patient", "family", "other"),
    "time": ("current", "past", "future"),
}
AXIS_OF: Final = {value: axis for axis, values in AXES.items() for value in values}
MODALITIES: Final = ("positive", "negation", "suspicion", "family", "general")


class Cue(Struct, frozen=True, gc=False):
    start: int
    end: int
    text: str


class Attributes(Struct, frozen=True, omit_defaults=True, gc=False):
    certainty: str
    subject: str
    time: str
    type: str | None = None


class ConceptMatch(Struct, frozen=True, gc=False):
    """`match` is "exact" when the whole span is in a lexicon, "core" when only its core is."""

    id: str
    name: str
    codes: dict[str, str]
    match: str


class Mention(Struct, frozen=True, gc=False):
    """`start` and `end` are code points into the text as given."""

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


def modality_of(certainty: str, subject: str) -> str:
    """The one-word answer: only the patient's own findings can be `positive`."""
    if subject == "patient":
        return certainty
    return "family" if subject == "family" else "general"
