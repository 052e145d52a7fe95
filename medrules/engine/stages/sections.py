"""Section headings. A section lasts until the next heading, or a `stop` clause of its own."""

from typing import NamedTuple

from medrules.dsl.clauses import Clause, Heading
from medrules.engine.compiled import Hit
from medrules.engine.sentence import Passage, Sentence
from medrules.engine.tables import Tables


class SectionChange(NamedTuple):
    """From character `start` of a sentence on, `section` is in force."""

    start: int
    section: str | None


def find_section_edges(sentence: Sentence, tables: Tables) -> list[Hit[Clause]]:
    """The scan finds a heading or an end with its contexts, so it starts somewhere in such a hit."""
    if Heading not in sentence.scan:
        return []
    near = sentence.scan[Heading]
    starts = {at for hit in near for at in range(hit.first, hit.last) if hit.by.may_start(sentence, at)}
    return [hit for at in sorted(starts) for hit in tables.section_edges.hits(sentence, at)]


def section_changes(passage: Passage, section: str | None) -> list[SectionChange]:
    """`section` is the one in force where the passage starts."""
    bounds = passage.reading.bounds
    changes = []
    read = 0
    for hit in passage.reading.section_edges:
        begins = isinstance(hit.by.clause, Heading)
        if hit.first >= read and (begins or hit.by.name == section):
            read, section = hit.last, hit.by.name if begins else None
            changes.append(SectionChange(bounds[hit.first], section))
            if passage.events is not None:
                passage.note("section", bounds[hit.first], bounds[read], "", hit.by, detail=section or "")
    return changes
