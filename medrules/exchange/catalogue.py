"""The concepts of a profile as extraction sees them: namesakes merged, and each term with one owner."""

import dataclasses
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits.entries import require_label
from medrules.engine import Term, terms_of
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.lexicon.model import Lexicon
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.sources import Sources


class Entry(Struct, frozen=True, gc=False):
    """A merged concept. `terms` are the surfaces that lead to it, and hold `name` only if that is one."""

    id: str
    name: str
    label: str
    terms: tuple[str, ...]
    reading: str
    codes: dict[str, str]
    source: str
    note: str

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(term for term in self.terms if term != self.name)


class Catalogue:
    """`labels` are read besides the profile's own. A term that is in `excluded-terms` leads nowhere."""

    def __init__(self, sources: Sources, labels: Iterable[str] = ()) -> None:
        wanted = tuple(dict.fromkeys([*sources.labels, *labels]))
        for label in wanted:
            require_label(sources.project, label)
        if faults := [problem for lexicon in sources.lexicons for problem in lexicon.diagnostics]:
            raise MedrulesError(tr("mend the lexicons first"), sources.with_source_lines(faults))
        self.saved = sources
        self.sources = dataclasses.replace(sources, profile=replace(sources.profile, labels=wanted))
        self.terms = terms_of(self.sources)
        self.excluded = {self.key(word.text) for word in sources.lists.get(EXCLUDED_TERMS, [])}

    def key(self, term: str) -> str:
        return self.sources.normaliser.key(term.strip())

    def entries(self, keys: Iterable[str] | None = None) -> Iterator[Entry]:
        """The concept of each folded term, once each. With no `keys`, all of them, in the lexicons' order."""
        done: set[str] = set()
        for key in self.terms.keys() if keys is None else keys:
            if key in self.terms and key not in done and key not in self.excluded:
                yield self._entry(key, done)

    def entry(self, key: str) -> Entry | None:
        """The concept that the folded term has, or would have if it were not excluded."""
        return self._entry(key, set()) if key in self.terms else None

    def parts(self, key: str) -> list[Term]:
        """The entries behind a folded term. One that was only learnt from a corpus stands for itself."""
        winner = self.terms.winner(key)
        return self.terms.namesakes(key, winner.concept.label) or [winner]

    def _entry(self, key: str, done: set[str]) -> Entry:
        parts = self.parts(key)
        concepts = [concept for _, concept in parts]
        match = self.terms.concept(key, concepts[0].label, "exact") or concepts[0]
        lexicon, main = next(part for part in parts if part[1].id == match.id)
        members = set(map(id, concepts))
        terms = []
        for surface in dict.fromkeys(
            surface.strip() for concept in (main, *concepts) for surface in concept.surfaces
        ):
            folded = self.key(surface)
            if folded and folded not in self.excluded and id(self.parts(folded)[0].concept) in members:
                terms.append(surface)
                done.add(folded)
        return Entry(
            match.id,
            match.name.strip(),
            main.label,
            tuple(terms),
            next((concept.reading for concept in concepts if concept.reading), ""),
            match.codes,
            main.source or origin(lexicon),
            next((concept.note for concept in concepts if concept.note), ""),
        )


def origin(lexicon: Lexicon) -> str:
    """The source and release of a lexicon, such as "ssk-disease 20240601"."""
    return f"{lexicon.source.get('name', '')} {lexicon.source.get('release', '')}".strip()
