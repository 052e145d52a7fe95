"""The terms of all lexicons: one Aho-Corasick automaton, and the concept behind each term."""

from collections import Counter
from collections.abc import Callable, Iterable

import ahocorasick

from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Location
from medrules.model.results import ConceptMatch
from medrules.project.sources import Sources

Term = tuple[Lexicon, Concept]
# Terms learnt from labelled text are spellings, not curated concepts.
CORPUS = "corpus"
# A trie of 400,000 terms takes seconds to build. Of a lexicon with more terms than this, only the first
# characters of each go into one, with the lengths at which to look the rest up.
LARGE = 100_000
_STEM = 3
_SAMPLE = 20_000
# Punctuation, hiragana, digits and letters as they are folded, and katakana.
_SCRIPTS = [
    *range(0x3000, 0x3003),
    *range(0xFF01, 0xFF10),
    *range(0x3041, 0x3094),
    *range(0x30, 0x3A),
    *range(0x61, 0x7B),
    *range(0x30A1, 0x30FD),
]


class Origin:
    """What all terms of one label in one lexicon have in common."""

    __slots__ = ("label", "name", "source")

    def __init__(self, lexicon: Lexicon, label: str) -> None:
        self.label = label
        self.name = lexicon.path
        self.source = lexicon.source.get("name", "")


class Terms:
    """A surface belongs to the first lexicon that has it, and there to a name before a variant."""

    def __init__(self, sources: Sources) -> None:
        self._folder = sources.folder
        self._lexicons = sources.lexicons
        self._count = len(self._lexicons)
        # Packing (row, lexicon) into one integer keeps 400,000 terms small.
        self._first: dict[str, int] = {}
        self._later: dict[str, list[int]] = {}
        self._concepts: dict[tuple[str, str, str], ConceptMatch] = {}
        self.origins: list[Origin] = []
        self._automaton = ahocorasick.Automaton()
        self._lengths: dict[str, int] = {}
        self._large: dict[int, dict[str, Origin]] = {}
        # The automaton tries the first characters of its keys one by one, in the order added. Keys that no
        # text can complete put the commonest characters at the front, which halves the time of a search.
        for char in _commonest(sources):
            self._automaton.add_word(char + "\0", None)
        self.inflecting: dict[str, list[str]] = {label: [] for label in sources.labels}
        for number, lexicon in enumerate(self._lexicons):
            self._add(sources, number, lexicon)
        self._automaton.make_automaton()
        # Every term in a folded text, as (index of its last character, (length, origin)), by their ends.
        self.search: Callable[[str], Iterable[tuple[int, tuple[int, Origin]]]] = self._automaton.iter
        if self._lengths:
            self._stems = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
            for stem in self._lengths:
                self._stems.add_word(stem)
            self._stems.make_automaton()
            self.search = self._search_with_large

    def _search_with_large(self, text: str) -> list[tuple[int, tuple[int, Origin]]]:
        found = list(self._automaton.iter(text))
        for last, _ in self._stems.iter(text):
            start = last + 1 - _STEM
            lengths = self._lengths[text[start : last + 1]]
            for length in range(_STEM, min(lengths.bit_length(), len(text) - start + 1)):
                if (
                    lengths >> length & 1
                    and (packed := self._first.get(text[start : start + length])) is not None
                ):
                    row, number = divmod(packed, self._count)
                    if number in self._large:
                        origin = self._large[number][self._lexicons[number].concepts[row].label]
                        found.append((start + length - 1, (length, origin)))
        return sorted(found, key=lambda it: (it[0], -it[1][0]))

    def _add(self, sources: Sources, number: int, lexicon: Lexicon) -> None:
        origins = {label: Origin(lexicon, label) for label in sources.labels}
        self.origins += origins.values()
        values: dict[tuple[int, str], tuple[int, Origin]] = {}
        keys = sources.keys(lexicon)
        first, concepts, add_word = self._first, lexicon.concepts, self._automaton.add_word
        large, lengths = len(keys.keys) > LARGE, self._lengths
        if large:
            self._large[number] = origins
        for key, row in zip(keys.keys, keys.rows, strict=True):
            label = concepts[row].label
            if label not in origins or not key:
                continue
            if key in first:
                self._later.setdefault(key, []).append(row * self._count + number)
                continue
            first[key] = row * self._count + number
            length = len(key)
            if large and length >= _STEM:
                stem = key[:_STEM]
                lengths[stem] = lengths.get(stem, 0) | 1 << length
            else:
                add_word(key, values.setdefault((length, label), (length, origins[label])))
            if inflects(key):
                self.inflecting[label].append(key)

    def __len__(self) -> int:
        return len(self._first)

    def __contains__(self, key: str) -> bool:
        return key in self._first

    def keys(self) -> list[str]:
        return list(self._first)

    def entries(self, key: str) -> list[Term]:
        """Every entry that has the folded surface `key`, the winner first."""
        packed = [self._first[key], *self._later.get(key, ())] if key in self._first else []
        places = (divmod(number, self._count) for number in dict.fromkeys(packed))
        return [(self._lexicons[number], self._lexicons[number].concepts[row]) for row, number in places]

    def location(self, key: str) -> Location | None:
        return next((Location(lexicon.path, concept.line) for lexicon, concept in self.entries(key)), None)

    def concept(self, key: str, label: str, match: str) -> ConceptMatch | None:
        """The curated concept that has `key` as a surface."""
        concept = self._concepts.get((key, label, match))
        if concept is None and key in self._first and (curated := self._curated(key, label)):
            concept = self._concepts[key, label, match] = self._merged(curated[0], match)
        return concept

    def _curated(self, key: str, label: str) -> list[Concept]:
        entries = self.entries(key)
        return [
            concept
            for file, concept in entries
            if concept.label == label and file.source.get("name") != CORPUS
        ]

    def _merged(self, concept: Concept, match: str) -> ConceptMatch:
        """Entries with one name are one concept. The first that has codes gives the id, and its codes win."""
        name = self._folder.key(concept.name.strip())
        namesakes = [
            it
            for it in self._curated(name, concept.label)
            if it.name == concept.name or self._folder.key(it.name.strip()) == name
        ]
        if concept not in namesakes:
            namesakes.append(concept)
        main = next((it for it in namesakes if it.codes), namesakes[0])
        codes: dict[str, str] = {}
        for entry in namesakes:
            for system, code in entry.codes.items():
                if code:
                    codes.setdefault(system, code)
        return ConceptMatch(main.id, main.name, codes, match)


def _commonest(sources: Sources) -> list[str]:
    """A guess at the characters of notes by frequency, from the rules' examples and the word lists."""
    sample = [example.text for rule in sources.rules for example in rule.examples]
    sample += [word.text for words in sources.lists.values() for word in words]
    counts = Counter(sources.folder.characters("".join(sample)[:_SAMPLE]))
    return [*map(chr, _SCRIPTS), *(char for char, _ in counts.most_common())]


def inflects(key: str) -> bool:
    return "ぁ" <= key[-1] <= "ん"
