"""Spans as one IOB2 tag for each unit, and back."""

from collections.abc import Iterable, Iterator, Sequence

from medrules.learn.tagging.evidence import Stretch


def encode(spans: Iterable[Stretch], length: int) -> list[str]:
    tags = ["O"] * length
    for start, end, label in spans:
        tags[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
    return tags


def decode(tags: Sequence[str]) -> Iterator[Stretch]:
    """An I that continues nothing starts a span."""
    start, label = 0, ""
    for at, tag in enumerate([*tags, "O"]):
        if tag[0] != "I" or tag[2:] != label:
            if label:
                yield start, at, label
            start, label = at, tag[2:]
