"""Looking terms up: search, one concept with its sources, and statistics."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from medrules.exchange.catalogue import Catalogue, Entry, origin
from medrules.exchange.spellings import hiragana, katakana
from medrules.lexicon.codes import CodeRange, code_ranges, is_code
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.lexicon.model import Concept
from medrules.lexicon.nearest import nearest
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.sources import Sources

Mode = Literal["any", "exact", "fuzzy", "code"]


class Hit(Struct, frozen=True):
    """`match` is exact, id, reading, part, fuzzy or code. `term` is the term that matched, as written."""

    term: str
    match: str
    excluded: bool
    concept: Entry


class Listing(Struct, frozen=True):
    path: str
    line: int
    source: str
    entry: Concept


class Detail(Struct, frozen=True):
    """`sources` make up the concept, the winner first. `others` have one of its terms for another concept."""

    concept: Entry
    sources: list[Listing]
    others: list[Listing]
    excluded_at: list[str]


class LexiconStatistics(Struct, frozen=True):
    path: str
    source: str
    entries: int
    terms: int
    coded: int
    list_words: int


class Statistics(Struct, frozen=True):
    """`concepts` and `terms` are counted by label, after merging and folding; `codes` by system."""

    lexicons: list[LexiconStatistics]
    concepts: dict[str, int]
    terms: dict[str, int]
    codes: dict[str, int]
    excluded: int


def open_catalogue(sources: Sources) -> Catalogue:
    """With every label of the project, also those that the profile does not extract."""
    return Catalogue(sources, sources.project.config.labels)


def search(
    catalogue: Catalogue, query: str, mode: Mode = "any", limit: int | None = 20, label: str = ""
) -> list[Hit]:
    """One hit for each concept, the best first. Mode `any` gives near spellings if it finds nothing."""
    if not query.strip():
        raise MedrulesError(tr("there is nothing to search for"))
    hits = list(islice(_hits(catalogue, query, mode, label), limit))
    if hits or mode != "any" or typed_codes(query):
        return hits
    return search(catalogue, query, "fuzzy", limit, label)


def find_key(catalogue: Catalogue, word: str) -> str:
    """The folded term that `word` is, or the name of the entry with that id."""
    key = catalogue.key(word)
    if key in catalogue.terms:
        return key
    for lexicon in catalogue.sources.lexicons:
        for concept in lexicon.concepts:
            if concept.id == word and catalogue.key(concept.name) in catalogue.terms:
                return catalogue.key(concept.name)
    near = tr(" or ").join(hit.term for hit in search(catalogue, word, "fuzzy", 3))
    raise MedrulesError(
        tr("no lexicon has {word}", word=word) + (near and tr("; did you mean {near}?", near=near))
    )


def show(catalogue: Catalogue, word: str) -> Detail:
    key = find_key(catalogue, word)
    entry = catalogue.entry(key)
    assert entry
    parts = catalogue.parts(key)
    keys = dict.fromkeys(catalogue.key(surface) for _, concept in parts for surface in concept.surfaces)
    places = {
        id(concept): Listing(lexicon.path, concept.line, concept.source or origin(lexicon), concept)
        for lexicon, concept in [
            *parts,
            *(term for term_key in keys for term in catalogue.terms.entries(term_key)),
        ]
    }
    words = catalogue.sources.lists.get(EXCLUDED_TERMS, [])
    excluded = [
        tr("{word} at {path}:{line}", word=word.text, path=word.at.path, line=word.at.line)
        for word in words
        if catalogue.key(word.text) in keys
    ]
    return Detail(entry, [*places.values()][: len(parts)], [*places.values()][len(parts) :], excluded)


def statistics(catalogue: Catalogue) -> Statistics:
    files = [
        LexiconStatistics(
            lexicon.path,
            origin(lexicon),
            len(lexicon.concepts),
            sum(len(concept.surfaces) for concept in lexicon.concepts),
            sum(bool(concept.codes) for concept in lexicon.concepts),
            sum(len(listed.words) for listed in lexicon.lists),
        )
        for lexicon in catalogue.sources.lexicons
    ]
    concepts: Counter[str] = Counter()
    terms: Counter[str] = Counter()
    codes: Counter[str] = Counter()
    for entry in catalogue.entries():
        concepts[entry.label] += 1
        terms[entry.label] += len(set(map(catalogue.key, entry.terms)))
        codes.update(entry.codes.keys())
    counts = (dict(counter.most_common()) for counter in (concepts, terms, codes))
    return Statistics(files, next(counts), next(counts), next(counts), len(catalogue.excluded))


def typed_codes(query: str, mode: Mode = "any") -> tuple[CodeRange, ...]:
    """The codes that a query asks for. Mode `any` takes it for codes only if it has their shape."""
    if mode == "code":
        return code_ranges(query)
    if mode != "any" or not any(map(str.isdigit, query)):
        return ()
    if systems := [system for system in ("ssk", "medis") if is_code(system, query)]:
        return code_ranges(f"{systems[0]}={query}")
    try:
        return code_ranges(query)
    except MedrulesError:
        return ()


def _hits(catalogue: Catalogue, query: str, mode: Mode, label: str) -> Iterator[Hit]:
    ranges, seen = typed_codes(query, mode), set()
    for key, match in _candidates(catalogue, query, mode, ranges):
        entry = catalogue.entry(key)
        if entry is None or (entry.id, entry.name) in seen or label not in ("", entry.label):
            continue
        # An earlier lexicon may have overridden the code that matched.
        if match != "code" or any(wanted.holds(entry.codes) for wanted in ranges):
            seen.add((entry.id, entry.name))
            surfaces = catalogue.terms.entries(key)[0][1].surfaces
            term = next(surface for surface in surfaces if catalogue.key(surface) == key)
            yield Hit(term, match, key in catalogue.excluded, entry)


def _candidates(
    catalogue: Catalogue, query: str, mode: Mode, ranges: tuple[CodeRange, ...]
) -> Iterator[tuple[str, str]]:
    def concepts() -> Iterator[Concept]:
        return (concept for lexicon in catalogue.sources.lexicons for concept in lexicon.concepts)

    key = catalogue.key(query)
    if mode != "code":
        yield key, "exact"
    for wanted in ranges:
        coded = [concept for concept in concepts() if wanted.holds(concept.codes)]
        coded.sort(key=lambda concept: concept.codes.get(wanted.system, ""))
        yield from ((catalogue.key(concept.name), "code") for concept in coded)
    if mode == "fuzzy":
        yield from ((near.surface, "fuzzy") for near in nearest(key, catalogue.terms.keys(), limit=None))
    elif mode == "any":
        readings = {query, katakana(query), hiragana(query)}
        for concept in concepts():
            if concept.id == query or concept.reading in readings:
                yield catalogue.key(concept.name), "id" if concept.id == query else "reading"
        keys = catalogue.terms.keys()
        yield from ((term, "part") for term in sorted((term for term in keys if key in term), key=len))
        read = [concept for reading in readings for concept in concepts() if reading in concept.reading]
        for concept in sorted(read, key=lambda concept: (len(concept.reading), concept.name)):
            yield catalogue.key(concept.name), "reading"
