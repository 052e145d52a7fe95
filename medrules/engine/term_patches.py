"""The terms after a small edit, from those before it, without reading the large lexicons again."""

from collections import defaultdict
from functools import cached_property

import ahocorasick

from medrules.engine.terms import Origin, Terms, inflects
from medrules.lexicon.model import Lexicon
from medrules.project.memory import remembered
from medrules.project.sources import Sources

# In concepts. An edit of a larger lexicon compiles everything anew.
_SMALL = 3_000


def terms_of(sources: Sources) -> Terms:
    """`Terms(sources)`, which inside `remembering` costs only what has changed."""
    lexicons = sources.lexicons

    def version(small: int) -> tuple[object, ...]:
        # Terms hold on to their lexicons and folder, so no other object can come to have one of these ids.
        return id(sources.folder), *(id(it) if len(it.concepts) > small else it.path for it in lexicons)

    # Trials that leave the largest lexicon out must not push the costly whole out of memory.
    largest = max(lexicons, key=lambda it: len(it.concepts), default=Lexicon("")).path
    old, base = remembered(
        ("terms", sources.labels, largest), version(_SMALL), lambda: (sources, Terms(sources))
    )
    pairs = enumerate(zip(old.lexicons, lexicons, strict=True))
    changed = {number for number, (was, now) in pairs if was is not now and (was.concepts or now.concepts)}
    if not changed:
        return base
    slot = "patched terms", sources.labels, largest
    return remembered(slot, version(0), lambda: _Patched(base, old, sources, changed))


class _Patched(Terms):
    """`base`, which was made from `old`, with the lexicons numbered `changed` as `sources` has them."""

    def __init__(self, base: Terms, old: Sources, sources: Sources, changed: set[int]) -> None:
        self._base, self._sources = base, sources
        self._folder, self._lexicons, self._count = sources.folder, sources.lexicons, base._count
        self._first, self._later, self._concepts = base._first.copy(), base._later.copy(), {}
        places = [(number, label) for number in range(self._count) for label in dict.fromkeys(sources.labels)]
        origins = dict(zip(places, base.origins, strict=True))
        origins |= {(at, label): Origin(self._lexicons[at], label) for at, label in places if at in changed}
        self.origins = list(origins.values())

        added: dict[str, list[int]] = defaultdict(list)
        for number in changed:
            keys, concepts = sources.keys(self._lexicons[number]), self._lexicons[number].concepts
            for key, row in zip(keys.keys, keys.rows, strict=True):
                if key and concepts[row].label in sources.labels:
                    added[key].append(row * self._count + number)
        self._touched = {*added, *(key for number in changed for key in old.keys(old.lexicons[number]).keys)}
        self.inflecting = {
            label: [key for key in keys if key not in self._touched]
            for label, keys in base.inflecting.items()
        }
        self._automaton = ahocorasick.Automaton()
        for key in self._touched:
            before = [self._first.pop(key), *self._later.pop(key, ())] if key in self._first else []
            kept = [it for it in before if it % self._count not in changed]
            if entries := sorted([*kept, *added[key]], key=lambda it: it % self._count):
                self._first[key], *self._later[key] = entries
                row, number = divmod(entries[0], self._count)
                label = self._lexicons[number].concepts[row].label
                self._automaton.add_word(key, (len(key), origins[number, label]))
                self.inflecting[label] += [key] * inflects(key)
        self._automaton.make_automaton()
        self.search = self._search_both

    def _search_both(self, text: str) -> list[tuple[int, tuple[int, Origin]]]:
        found = [
            (last, term)
            for last, term in self._base.search(text)
            if text[last + 1 - term[0] : last + 1] not in self._touched
        ]
        found += self._automaton.iter(text) if len(self._automaton) else ()
        return sorted(found, key=lambda it: (it[0], -it[1][0]))

    def keys(self) -> list[str]:
        return list(self._ordered)

    @cached_property
    def _ordered(self) -> list[str]:
        """In the lexicons' order, on which exports and ties depend."""
        ordered: list[str] = []
        first, count = self._first.get, self._count
        for number, keys in enumerate(map(self._sources.keys, self._lexicons)):
            pairs = zip(keys.keys, keys.rows, strict=True)
            ordered += [key for key, row in pairs if first(key) == row * count + number]
        return list(dict.fromkeys(ordered))
