"""The readings of recent sentences. About half of a chart is copied forward from earlier notes.

They are held in memory only, and only so many.
"""

from collections import OrderedDict
from collections.abc import Iterable
from typing import TypeAlias

from medrules.engine.matching.nearby import NearWords
from medrules.engine.sentence import Passage, Reading

_MOST_CHARACTERS = 150_000
# What a sentence costs besides its text, in characters.
_OVERHEAD = 10


# A sentence's text, and the words that are known not to be near it.
_Key: TypeAlias = tuple[str, frozenset[NearWords]]


class Repeats:
    def __init__(self) -> None:
        self._readings: OrderedDict[_Key, Reading] = OrderedDict()
        self._characters = 0

    def unread(self, passages: Iterable[Passage]) -> list[Passage]:
        """The first passage with each new text. The others get a reading: a known one, or that passage's."""
        new: dict[_Key, Passage] = {}
        for passage in passages:
            if known := self._readings.get(key := (passage.text, passage.absent)):
                self._readings.move_to_end(key)
                passage.reading = known
            else:
                passage.reading = new.setdefault(key, passage).reading
        return list(new.values())

    def remember(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            self._readings[passage.text, passage.absent] = passage.reading
            self._characters += len(passage.text) + _OVERHEAD
        while self._characters > _MOST_CHARACTERS:
            (oldest, _), _ = self._readings.popitem(last=False)
            self._characters -= len(oldest) + _OVERHEAD
