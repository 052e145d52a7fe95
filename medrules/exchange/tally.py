"""Counting what was left out, by reason."""

from msgspec import Struct

from medrules.messages import tr

_EXAMPLES = 3


class Reason(Struct):
    reason: str
    count: int
    examples: list[str]

    def __str__(self) -> str:
        more = ", …" if self.count > len(self.examples) else ""
        examples = ", ".join(self.examples) + more
        return tr("{count:,} {reason} ({examples})", count=self.count, reason=self.reason, examples=examples)


class Tally:
    def __init__(self) -> None:
        self._reasons: dict[str, Reason] = {}

    def add(self, reason: str, example: str) -> None:
        entry = self._reasons.get(reason) or self._reasons.setdefault(reason, Reason(reason, 0, []))
        entry.count += 1
        if len(entry.examples) < _EXAMPLES:
            entry.examples.append(example)

    def reasons(self) -> list[Reason]:
        return list(self._reasons.values())
