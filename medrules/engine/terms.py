"""The terms of all lexicons: one Aho-Corasick automaton, and the concept behind each term."""

import ahocorasick

from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Location
from medrules.model.results import ConceptMatch
from medrules.project.sources import Sources

Term = tuple[Lexicon, Concept]
# Terms learnt from labelled text are spellings, not curated concepts.
CORPUS = "corpus"
# Hiragana, punctuation, digits and letters as they are folded, and katakana.
_COMMONEST = [
    *range(0x3041, 0x3094),
    *range(0x3000, 0x3003),
    *range(0xFF01, 0xFF10),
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
        self.automaton = ahocorasick.Automaton()
        # The automaton tries the first characters of its keys one by one, in the order added. Keys that no
        # text can complete put the commonest characters at the front, which halves the time of a search.
        for code in _COMMONEST:
            self.automaton.add_word(chr(code) + "\0", None)
        self.inflecting: dict[str, list[str]] = {label: [] for label in sources.labels}
        for number, lexicon in enumerate(self._lexicons):
            self._add(sources, number, lexicon)
        self.automaton.make_automaton()

    def _add(self, sources: Sources, number: int, lexicon: Lexicon) -> None:
        origins = {label: Origin(lexicon, label) for label in sources.labels}
        self.origins += origins.values()
        values: dict[tuple[int, str], tuple[int, Origin]] = {}
        keys = sources.keys(lexicon)
        first, concepts, add_word = self._first, lexicon.concepts, self.automaton.add_word
        for key, row in zip(keys.keys, keys.rows, strict=True):
            label = concepts[row].label
            if label not in origins or not key:
                continue
            if key in first:
                self._later.setdefault(key, []).append(row * self._count + number)
                continue
            first[key] = row * self._count + number
            value = values.get((len(key), label)) or values.setdefault(
                (len(key), label), (len(key), origins[label])
            )
            add_word(key, value)
            if "ぁ" <= key[-1] <= "ん":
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
            it for it in self._curated(name, concept.label) if self._folder.key(it.name.strip()) == name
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
