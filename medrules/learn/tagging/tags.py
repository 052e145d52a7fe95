"""Spans as a tag for each character, and back: B begins a span, I continues it, and E ends a longer one."""

from collections.abc import Iterable, Iterator, Sequence

from medrules.learn.tagging.evidence import Stretch


def encode(spans: Iterable[Stretch], length: int) -> list[str]:
    tags = ["O"] * length
    for start, end, label in spans:
        tags[start:end] = [f"I-{label}"] * (end - start)
        tags[end - 1] = f"E-{label}"
        tags[start] = f"B-{label}"
    return tags


def decode(tags: Sequence[str]) -> Iterator[Stretch]:
    """An I or E that continues nothing starts a span."""
    start, label = 0, ""
    for at, tag in enumerate([*tags, "O"]):
        if tag[0] not in "IE" or tag[2:] != label:
            if label:
                yield start, at, label
            start, label = at, tag[2:]
