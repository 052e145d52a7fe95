"""What every importer takes and gives."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits.entries import make_id
from medrules.exchange.spellings import CONTROL
from medrules.exchange.tally import Tally
from medrules.lexicon.codes import ICD10, base_system, is_code, normal_code
from medrules.lexicon.model import Concept
from medrules.lexicon.reader import MAX_TERM_LENGTH
from medrules.messages import tr
from medrules.project.cache import digest

DATE = re.compile(r"(?<!\d)(?:19|20)\d\d-?[01]\d(?:-?[0-3]\d)?(?!\d)")


class Options(Struct, frozen=True):
    """What the user chose. `columns` maps term, name, reading and so on to a header or a column number."""

    name: str | None = None
    label: str | None = None
    release: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    member: str | None = None
    columns: dict[str, str] = {}
    codes: dict[str, str] = {}
    header: bool = True
    min_level: str | None = None
    label_mapping: tuple[tuple[str, str], ...] = ()
    dry_run: bool = False
    force: bool = False


class CorpusCounts(Struct, frozen=True):
    """For an import that adds up: digests of the inputs so far, and counts by term and label."""

    seen: list[str] = []
    counts: dict[str, dict[str, int]] = {}


@dataclass(frozen=True)
class Request:
    """`key` folds a term as the project does, and `words` gives one of its word lists."""

    paths: list[Path]
    name: str
    label: str
    labels: tuple[str, ...]
    options: Options
    key: Callable[[str], str]
    words: Callable[[str], list[str]]
    earlier_source: Mapping[str, str]
    memory: CorpusCounts


@dataclass
class Dictionary:
    """One release, as read. `file` names the file read, and `source` holds more for the lexicon's header.

    `rejected` has the cells of rows that the publisher marks as no disease.
    """

    file: str
    rows: int = 0
    concepts: list[Concept] = field(default_factory=list)
    lists: dict[str, list[str]] = field(default_factory=dict)
    source: dict[str, str] = field(default_factory=dict)
    rejected: set[str] = field(default_factory=set)
    skipped: Tally = field(default_factory=Tally)
    notes: list[str] = field(default_factory=list)
    memory: CorpusCounts = field(default_factory=CorpusCounts)

    def accepts(self, term: str, place: int | str) -> bool:
        """Whether a lexicon can hold `term`. If not, the row at this line or place counts as skipped."""
        if not term.strip():
            reason = tr("no term")
        elif len(term) > MAX_TERM_LENGTH:
            reason = tr("longer than {max_term_length} characters", max_term_length=MAX_TERM_LENGTH)
        elif CONTROL.search(term):
            reason = tr("a line break or control character in the term")
        else:
            return True
        self.skip(reason, place)
        return False

    def skip(self, reason: str, place: int | str) -> None:
        self.skipped.add(reason, tr("line {line}", line=place) if isinstance(place, int) else place)

    def skip_code(self, system: str, place: int | str) -> None:
        self.skip(
            tr("cells that are no {system} code; their terms are kept", system=base_system(system)), place
        )

    def checked(self, codes: Mapping[str, str], place: int | str) -> dict[str, str]:
        """`codes` without the empty ones, and without those that claim to be ICD-10 and are not."""
        kept = {}
        for system, code in codes.items():
            if base_system(system) != ICD10 or is_code(system, code):
                kept[system] = normal_code(system, code)
            elif code:
                self.skip_code(system, place)
        return {system: code for system, code in kept.items() if code}


def commonest(counts: Counter[str]) -> str:
    """Ties go to the first in sorted order, so that the order of the input does not matter."""
    return min(counts, key=lambda item: (-counts[item], item))


def make_ids_unique(dictionary: Dictionary) -> None:
    """An update follows entries by id, so one that repeats an id gets its name added to it."""
    found: dict[str, Concept] = {}
    for concept in dictionary.concepts:
        id_ = concept.id
        while id_ in found or len(id_) > MAX_TERM_LENGTH:
            id_ = make_id(id_[:100], concept.name if id_ == concept.id else digest(id_.encode())[:16])
        if id_ != concept.id:
            dictionary.notes.append(
                tr(
                    "the id {id} is taken or too long, so {concept} has {other}",
                    id=concept.id,
                    concept=concept.name,
                    other=id_,
                )
            )
        found[id_] = concept if id_ == concept.id else replace(concept, id=id_)
    dictionary.concepts = list(found.values())
