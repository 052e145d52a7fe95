"""medrules' labels and modalities in the vocabularies of other formats."""

from medrules.model.results import DISEASE, MODALITIES

MEDTXT_TAGS = {
    DISEASE: "d",
    "anatomy": "a",
    "time": "timex3",
    "test": "t-test",
    "test-item": "t-key",
    "test-value": "t-val",
    "drug": "m-key",
    "dose": "m-val",
}
LABEL_OF_TAG = {tag: label for label, tag in MEDTXT_TAGS.items()}
MEDTXT_METADATA = ("name", "dataset", "language", "creator", "version", "release-date", "origin")
CERTAINTY_WORDS = {
    **dict.fromkeys(MODALITIES, "general"),
    "positive": "positive",
    "negation": "negative",
    "suspicion": "suspicious",
}
MODALITY_OF_STATE = {
    "executed": "positive",
    "negated": "negation",
    "scheduled": "general",
    "other": "general",
}
_MODALITY_OF_WORD = {
    **{modality: modality for modality in MODALITIES},
    **MODALITY_OF_STATE,
    "negative": "negation",
    "suspicious": "suspicion",
    "speculation": "suspicion",
}


def label_named(name: str) -> str:
    """The label for a brat or IOB type. One that medrules does not know keeps its name."""
    lower = name.lower()
    return LABEL_OF_TAG.get(lower, lower if lower in MEDTXT_TAGS else name)


def modality_named(word: str) -> str | None:
    return _MODALITY_OF_WORD.get(word.strip().lower())
