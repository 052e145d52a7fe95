"""A list of disease names with the concept of each, as records and as a table."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from medrules.corpus.name_lists import NameList
from medrules.corpus.sheets import Cell
from medrules.engine import Extractor
from medrules.lexicon.codes import ICD10
from medrules.model.results import Alternative, ConceptMatch, modifier_words

_COLUMNS = ("icd10", "concept_name", "match", "modifiers", "concept_id", "codes")


class CodedName(Struct, frozen=True):
    """`alternatives` are guesses, and never hold `concept`. `fields` are the row's other cells."""

    name: str
    concept: ConceptMatch | None
    alternatives: list[Alternative]
    fields: dict[str, str]
    ruleset: str

    @property
    def icd10(self) -> str:
        return self.concept.codes.get(ICD10, "") if self.concept else ""


def code_names(extractor: Extractor, names: NameList, alternatives: int) -> list[CodedName]:
    @cache
    def look_up(name: str) -> tuple[ConceptMatch | None, list[Alternative]]:
        if not name:
            return None, []
        concept = extractor.code(name)
        near = extractor.alternatives(name, alternatives + 1) if alternatives else []
        return concept, [other for other in near if not concept or other.id != concept.id][:alternatives]

    header = _distinct(names.header, ())
    coded = []
    for row in names.rows:
        name = row[names.column]
        fields = {header[at]: cell for at, cell in enumerate(row) if at != names.column}
        coded.append(CodedName(name, *look_up(name.strip()), fields, extractor.ruleset))
    return coded


def mapping_table(
    names: NameList, coded: Sequence[CodedName], alternatives: int
) -> tuple[list[str], Iterator[list[Cell]]]:
    """The header and the rows: the input's columns as they were, then the answers."""
    numbered = (f"alternative_{n}{part}" for n in range(1, alternatives + 1) for part in ("", "_icd10"))
    added = [*_COLUMNS, *numbered, "ruleset"]
    rows = ([*row, *_answers(name, alternatives)] for row, name in zip(names.rows, coded, strict=True))
    return [*_distinct(names.header, added), *added], rows


def _answers(coded: CodedName, alternatives: int) -> list[Cell]:
    cells: list[Cell] = [""] * len(_COLUMNS)
    if concept := coded.concept:
        codes = "; ".join(map("=".join, concept.codes.items()))
        cells = [coded.icd10, concept.name, concept.match, modifier_words(concept), concept.id, codes]
    for other in coded.alternatives:
        cells += [other.name, other.codes.get(ICD10, "")]
    return [*cells, *["", ""] * (alternatives - len(coded.alternatives)), coded.ruleset]


def _distinct(header: Sequence[str], reserved: Sequence[str]) -> list[str]:
    """As in the results of `extract`, a column whose name is taken gets `source_` before it."""
    taken, names = set(reserved), []
    for name in header:
        while name.lower() in taken:
            name = f"source_{name}"
        taken.add(name.lower())
        names.append(name)
    return names
