"""medrules' labels and modalities in the vocabularies of other formats."""

from collections.abc import Collection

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
# MedTxt's and NTCIR-10's tags that have no label in medrules.
OTHER_TAGS = ("f", "c", "r", "cc", "p")
NTCIR_OTHER_TAGS = ("a", "t", "h", "l", "p", "x")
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
    **dict.fromkeys(["affirmed", "present", "pos", "肯定", "陽性"], "positive"),
    **dict.fromkeys(["negative", "absent", "neg", "否定", "陰性"], "negation"),
    **dict.fromkeys(["suspicious", "suspected", "possible", "uncertain", "uncertainty", "疑い"], "suspicion"),
    **dict.fromkeys(["speculation", "speculated"], "suspicion"),
    **dict.fromkeys(["家族", "家族歴"], "family"),
}


def label_named(name: str) -> str:
    """The label for a type in another format. One that medrules does not know keeps its name."""
    lower = name.lower()
    return LABEL_OF_TAG.get(lower, lower if lower in MEDTXT_TAGS else name)


def modality_named(word: str) -> str | None:
    return _MODALITY_OF_WORD.get(word.strip().lower())


def combined_modality(modalities: Collection[str]) -> str | None:
    """One answer for a span that is marked in several ways. As in results, the subject comes first."""
    order = ("family", "general", "negation", "suspicion", "positive")
    return next((modality for modality in order if modality in modalities), None)
