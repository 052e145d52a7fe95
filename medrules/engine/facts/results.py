"""From the drafts in a document's sentences to the facts that the user sees."""

import unicodedata
from collections.abc import Mapping

from medrules.dsl.clauses import Heading
from medrules.engine.facts.drafts import Draft, Filled
from medrules.engine.facts.values import AS_WRITTEN
from medrules.engine.sentence import Passage
from medrules.engine.tables import Tables
from medrules.model.results import Fact, Mention, Slot, modality_of
from medrules.text.characters import SPACE


def facts_of(passages: list[Passage], mentions: list[Mention], tables: Tables) -> list[Fact]:
    """The passages must have been placed in their sections, which `mentions_of` does."""
    facts: dict[object, Fact] = {}
    by_start = {mention.start: mention for mention in mentions}
    before: str | None = None
    for passage in passages:
        for draft in passage.reading.facts:
            section = _section(passage, draft, before)
            if not draft.rule.sections or section in draft.rule.sections:
                fact = _fact(passage, draft, _modality(passage, draft, section, by_start, tables))
                facts.setdefault((fact.type, fact.start, *fact.slots.values()), fact)
        if passage.text != SPACE:
            before = passage.section
    return list(facts.values())


def _section(passage: Passage, draft: Draft, before: str | None) -> str | None:
    """`before` is the section in force where the passage starts."""
    edges = passage.reading.edges
    if not passage.has_heading or not edges or edges[-1].start <= draft.start:
        return passage.section
    headings = [edge for edge in edges if edge.start <= draft.start and isinstance(edge.by.clause, Heading)]
    return max(headings, key=lambda edge: edge.start).by.name if headings else before


def _modality(
    passage: Passage, draft: Draft, section: str | None, mentions: Mapping[int, Mention], tables: Tables
) -> str:
    """The rule's own cues come first, then each `like` in turn."""
    values = dict(draft.cued)
    for source, axes in draft.rule.likes:
        if source in draft.rule.readers:
            slot = draft.slots.get(source)
            if slot and slot.mention is not None:
                mention = mentions.get(passage.original(slot.mention, slot.end)[0])
                values = {axis: getattr(mention.attributes, axis) for axis in axes if mention} | values
            continue
        offers = [(verdict.by.order, axis, verdict.value) for axis, verdict in draft.borrowed.items()]
        for sets in tables.section_values.get(section, ()):
            offers.append((sets.order, sets.clause.axis, sets.clause.value.text))
        for _, axis, value in sorted(offers):
            if axis in axes:
                values.setdefault(axis, value)
    return modality_of(values.get("certainty", "positive"), values.get("subject", "patient"))


def _fact(passage: Passage, draft: Draft, modality: str) -> Fact:
    start, end = passage.original(draft.start, draft.end)
    slots = {name: _slot(passage, draft.slots[name]) for name in draft.rule.readers if name in draft.slots}
    for slot in slots.values():
        if slot.start is not None and slot.end is not None:
            start, end = min(start, slot.start), max(end, slot.end)
    return Fact(draft.rule.type, start, end, modality, draft.rule.name, slots)


def _slot(passage: Passage, filled: Filled) -> Slot:
    if filled.start == filled.end:
        return Slot(value=filled.value)
    start, end = passage.original(filled.start, filled.end)
    text = passage.document.original[start:end]
    value = unicodedata.normalize("NFKC", text).strip() if filled.value == AS_WRITTEN else filled.value
    return Slot(start=start, end=end, text=text, value=value)
