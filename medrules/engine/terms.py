"""The terms of a profile: an index for each lexicon, and the concept behind each term."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from medrules.engine.search import Search, large_search, word_search
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Location
from medrules.model.results import Codes, ConceptMatch
from medrules.project.sources import Sources

# A lexicon with more terms than this has a search of its own, which an edit of another file leaves alone.
LARGE = 100_000
_SAMPLE = 20_000
# Punctuation, hiragana, digits and letters as they are folded, and katakana.
_SCRIPTS = ("\u3000。", "！／", "ぁん", "09", "az", "ァー")


class Term(NamedTuple):
    lexicon: Lexicon
    concept: Concept

    @property
    def at(self) -> Location:
        return Location(self.lexicon.path, self.concept.line)


class LexiconIndex:
    """The folded surfaces of one lexicon, for the labels of one profile. A name comes before a variant."""

    def __init__(self, sources: Sources, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.first_rows: dict[str, int] = {}
        self._later_rows: dict[str, list[int]] = {}
        keys, concepts, labels = sources.keys(lexicon), lexicon.concepts, sources.labels
        for key, row in zip(keys.keys, keys.rows, strict=True):
            if key and concepts[row].label in labels and self.first_rows.setdefault(key, row) != row:
                self._later_rows.setdefault(key, []).append(row)
        endings = {
            char for char in {key[-1] for key in self.first_rows} if sources.normaliser.edges.inflects(char)
        }
        self.inflecting = [key for key in self.first_rows if key[-1] in endings]

    def entries(self, key: str) -> list[Term]:
        rows = dict.fromkeys([self.first_rows[key], *self._later_rows.get(key, ())])
        return [Term(self.lexicon, self.lexicon.concepts[row]) for row in rows]


class Terms:
    """A surface belongs to the first lexicon that has it."""

    def __init__(self, sources: Sources, indexes: list[LexiconIndex]) -> None:
        self._normaliser = sources.normaliser
        self._indexes = indexes
        self.commonest = _commonest(sources)
        self._owners: dict[str, LexiconIndex] = {}
        for index in reversed(indexes):
            self._owners |= dict.fromkeys(index.first_rows, index)
        self._winners: dict[str, Term] = {}
        self._concepts: dict[tuple[str, str], ConceptMatch | None] = {}
        self._large: list[Search] = [
            sources.derived(
                ("search", sources.labels), index.lexicon, partial(large_search, rows, self.commonest)
            )
            for index in indexes
            if len(rows := index.first_rows) > LARGE
        ]

    @cached_property
    def _search(self) -> Search:
        small = (index.first_rows for index in self._indexes if len(index.first_rows) <= LARGE)
        return word_search(chain.from_iterable(small), self.commonest)

    def search(self, text: str) -> list[tuple[int, str]]:
        """Each term in a folded text, with the index of its last character."""
        found = list(self._search(text))
        if self._large:
            return sorted({*found, *(hit for search in self._large for hit in search(text))})
        return found

    def __len__(self) -> int:
        return len(self._owners)

    def __contains__(self, key: str) -> bool:
        return key in self._owners

    def keys(self) -> Sequence[str]:
        """In the order of the lexicons."""
        return self._keys

    @cached_property
    def _keys(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(index.first_rows for index in self._indexes)))

    def inflecting(self, label: str) -> list[str]:
        keys = (key for index in self._indexes for key in index.inflecting)
        return [key for key in keys if self.winner(key).concept.label == label]

    def winner(self, key: str) -> Term:
        """The entry that the folded surface `key` belongs to."""
        if key not in self._winners:
            self._winners[key] = self._owners[key].entries(key)[0]
        return self._winners[key]

    def entries(self, key: str) -> list[Term]:
        """Every entry that has the folded surface `key`, the winner first."""
        indexes = self._indexes if key in self._owners else ()
        return [term for index in indexes if key in index.first_rows for term in index.entries(key)]

    def location(self, key: str) -> Location | None:
        return self.winner(key).at if key in self._owners else None

    def concept(self, key: str, label: str, match: str) -> ConceptMatch | None:
        """The curated concept that has `key` as a surface."""
        if key not in self._owners:
            return None
        if (key, label) not in self._concepts:
            namesakes = self.namesakes(key, label)
            self._concepts[key, label] = _merged([term.concept for term in namesakes]) if namesakes else None
        concept = self._concepts[key, label]
        return replace(concept, match=match) if concept and match != concept.match else concept

    def _curated(self, key: str, label: str) -> list[Term]:
        terms = self.entries(key)
        return [term for term in terms if term.concept.label == label and not term.lexicon.from_corpus]

    def namesakes(self, key: str, label: str) -> list[Term]:
        """The curated entries that make up the concept of `key`, as they have one name, the winner first."""
        if not (entries := self._curated(key, label)):
            return []
        written = entries[0].concept.name
        name = key if written == key else self._normaliser.key(written.strip())
        namesakes = [
            term
            for term in (entries if name == key else self._curated(name, label))
            if term.concept.name == written or self._normaliser.key(term.concept.name.strip()) == name
        ]
        is_listed = any(term.concept is entries[0].concept for term in namesakes)
        return namesakes if is_listed else [*namesakes, entries[0]]


def _merged(namesakes: list[Concept]) -> ConceptMatch:
    """The first that has codes gives the id, and its codes win."""
    main = next((entry for entry in namesakes if entry.codes), namesakes[0])
    codes: dict[str, str] = {}
    for entry in namesakes:
        for system, code in entry.codes.items():
            if code:
                codes.setdefault(system, code)
    return ConceptMatch(main.id, main.name, Codes(codes), "exact")


def terms_of(sources: Sources) -> Terms:
    """The profile's terms. The loader of `sources` keeps the index of each lexicon that has not changed."""
    indexes = [
        sources.derived(("index", sources.labels), lexicon, partial(LexiconIndex, sources, lexicon))
        for lexicon in sources.lexicons
        if lexicon.concepts
    ]
    # A trial that leaves the largest lexicon out must not push the costly whole out of memory.
    largest = max(((len(index.first_rows), index.lexicon.path) for index in indexes), default=(0, ""))[1]
    purpose = "terms", sources.labels, largest
    return sources.loader.recent.get(purpose, (sources.normaliser, *indexes), lambda: Terms(sources, indexes))


def _commonest(sources: Sources) -> str:
    """A guess at the characters of notes by frequency, from the rules' examples and the word lists."""
    sample = [example.text for rule in sources.rules for example in rule.examples]
    sample += [word.text for words in sources.lists.values() for word in words]
    counts = Counter(sources.normaliser.characters("".join(sample)[:_SAMPLE]))
    scripts = (chr(code) for low, high in map(list, _SCRIPTS) for code in range(ord(low), ord(high) + 1))
    return "".join([*scripts, *(char for char, _ in counts.most_common())])
