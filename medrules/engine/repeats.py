"""The readings of recent sentences. About half of a chart is copied forward from earlier notes.

They are held in memory only, and only so many.
"""

from collections import OrderedDict
from collections.abc import Iterable

from medrules.engine.sentence import Passage, Reading

_MOST_CHARACTERS = 600_000
# What a sentence costs besides its text, in characters.
_OVERHEAD = 10


class Repeats:
    def __init__(self) -> None:
        self._readings: OrderedDict[str, Reading] = OrderedDict()
        self._characters = 0

    def unread(self, passages: Iterable[Passage]) -> list[Passage]:
        """The first passage with each new text. The others get a reading: a known one, or that passage's."""
        new: dict[str, Passage] = {}
        for passage in passages:
            if known := self._readings.get(passage.text):
                self._readings.move_to_end(passage.text)
                passage.reading = known
            else:
                passage.reading = new.setdefault(passage.text, passage).reading
        return list(new.values())

    def remember(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            self._readings[passage.text] = passage.reading
            self._characters += len(passage.text) + _OVERHEAD
        while self._characters > _MOST_CHARACTERS:
            oldest, _ = self._readings.popitem(last=False)
            self._characters -= len(oldest) + _OVERHEAD
