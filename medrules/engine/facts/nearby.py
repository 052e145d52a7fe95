"""What a fact takes from the text before it: `recall` and `merge`, which may cross the end of a sentence."""

from bisect import bisect_right
from collections import deque
from collections.abc import Collection, Iterator
from operator import attrgetter

from msgspec.structs import replace

from medrules.engine.facts.values import SlotReader
from medrules.engine.sentence import Passage
from medrules.model.results import Fact, Mention, Slot

# How many sentences before its own a fact can see, and how many facts or mentions in them.
_SENTENCES = 2
_MOST_SEEN = 64


class Nearby:
    """Call `enter` with each sentence, and add its facts to `facts` from left to right."""

    def __init__(self, mentions: list[Mention]) -> None:
        self.facts: list[Fact] = []
        self._mentions = mentions
        self._passages: deque[Passage] = deque(maxlen=_SENTENCES + 1)

    def enter(self, passage: Passage) -> None:
        self._passages.append(passage)

    def slot_of_fact(self, fact_type: str, name: str, before: int) -> Slot | None:
        slots = (fact.slots.get(name) for _, fact in self._recent(fact_type))
        return next((slot for slot in slots if slot and (slot.end or 0) <= before), None)

    def slot_of_mention(self, label: str, reader: SlotReader, before: int) -> Slot | None:
        horizon = self._horizon()
        last = bisect_right(self._mentions, before, key=attrgetter("end"))
        for mention in reversed(self._mentions[max(last - _MOST_SEEN, 0) : last]):
            if mention.label == label and mention.start >= horizon:
                value = reader.of_mention(mention)
                place = {"start": mention.start, "end": mention.end}
                return None if value is None else Slot(**place, text=mention.text, value=value)
        return None

    def merge(self, fact: Fact, overruling: Collection[str], order: Collection[str]) -> bool:
        """Join the fact to the nearest one that it agrees with. `order` is that of the type's slots."""
        for index, earlier in self._recent(fact.type):
            shared = earlier.slots.keys() & fact.slots.keys()
            differing = {name for name in shared if earlier.slots[name].value != fact.slots[name].value}
            if earlier.modality == fact.modality and differing.issubset(overruling):
                if (joined := _joined(earlier, fact, differing, order)) is not earlier:
                    del self.facts[index]
                    self.facts.append(joined)
                return True
        return False

    def _recent(self, fact_type: str) -> Iterator[tuple[int, Fact]]:
        horizon = self._horizon()
        for index in reversed(range(len(self.facts))[-_MOST_SEEN:]):
            fact = self.facts[index]
            if fact.type == fact_type and fact.end > horizon:
                yield index, fact

    def _horizon(self) -> int:
        return self._passages[0].original(0, 1)[0]


def _joined(earlier: Fact, later: Fact, differing: Collection[str], order: Collection[str]) -> Fact:
    """Where both have words for a slot, the fuller fact's are kept, as they stand by its other slots."""
    lesser, fuller = sorted((earlier, later), key=lambda fact: len(fact.slots))
    if not differing and lesser.slots.keys() <= fuller.slots.keys():
        return fuller
    slots = lesser.slots | fuller.slots | {name: later.slots[name] for name in differing}
    start, end = min(earlier.start, later.start), max(earlier.end, later.end)
    return replace(later, start=start, end=end, slots={name: slots[name] for name in order if name in slots})
