"""From the drafts in a document's sentences to the facts that the user sees."""

from collections.abc import Mapping
from typing import Any

from medrules.dsl.clauses import Heading
from medrules.engine.compiled import Compiled
from medrules.engine.facts.drafts import Draft, Filled
from medrules.engine.facts.nearby import Nearby
from medrules.engine.facts.values import AS_WRITTEN, as_written
from medrules.engine.sentence import Passage
from medrules.engine.tables import Tables
from medrules.engine.trace import Event
from medrules.model.results import Fact, Mention, Slot, modality_of
from medrules.text.characters import SPACE


def facts_of(passages: list[Passage], mentions: list[Mention], tables: Tables) -> list[Fact]:
    """The passages must have been placed in their sections, which `mentions_of` does."""
    nearby = Nearby(mentions)
    seen: set[object] = set()
    by_start = {mention.start: mention for mention in mentions}
    before: str | None = None
    for passage in passages:
        if passage.text == SPACE:
            continue
        nearby.enter(passage)
        for draft in passage.reading.facts:
            rule, section = draft.rule, _section(passage, draft, before)
            if section in rule.barred_sections or (rule.sections and section not in rule.sections):
                continue
            slots = {name: _slot(passage, filled) for name, filled in draft.slots.items()}
            if rule.recalls:
                _recall(passage, draft, slots, nearby, tables)
                if any(map(slots.keys().isdisjoint, rule.final_needs)):
                    continue
            fact = _fact(passage, draft, slots, _modality(passage, draft, section, by_start, tables))
            if (key := (fact.type, fact.start, *fact.slots.values())) not in seen:
                seen.add(key)
                if not _merge(passage, draft, fact, nearby):
                    nearby.facts.append(fact)
        before = passage.section
    return nearby.facts


def _recall(passage: Passage, draft: Draft, slots: dict[str, Slot], nearby: Nearby, tables: Tables) -> None:
    anchor = passage.original(draft.start, draft.end)
    for by in draft.rule.recalls:
        name, source = by.clause.slot.text, by.clause.source.text
        if name in slots or name not in draft.rule.readers:
            continue
        if source in tables.labels:
            slot = nearby.slot_of_mention(source, draft.rule.readers[name], anchor[0])
        else:
            slot = nearby.slot_of_fact(source, name, anchor[0])
        if slot:
            slots[name] = slot
            if slot.start is None or slot.end is None:
                _note(passage, draft, "set", anchor, by, f"{name}={slot.value}")
            else:
                _note(passage, draft, "slot", (slot.start, slot.end), by, name)


def _merge(passage: Passage, draft: Draft, fact: Fact, nearby: Nearby) -> bool:
    for by in draft.rule.merges:
        if nearby.merge(fact, [slot.text for slot in by.clause.slots], draft.rule.readers):
            _note(passage, draft, "merge", passage.original(draft.start, draft.end), by, fact.type)
            return True
    return False


def _note(
    passage: Passage, draft: Draft, kind: str, span: tuple[int, int], by: Compiled[Any], detail: str
) -> None:
    """A fact's steps stand together in the trace, so this one goes in after the last of them."""
    if (events := passage.events) is not None and draft.last_step:
        at = next(index for index, event in enumerate(events) if event is draft.last_step)
        draft.last_step = Event(kind, *span, "", by.name, by.clause.at, detail, None)
        events.insert(at + 1, draft.last_step)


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


def _fact(passage: Passage, draft: Draft, filled: dict[str, Slot], modality: str) -> Fact:
    start, end = passage.original(draft.start, draft.end)
    slots = {name: filled[name] for name in draft.rule.readers if name in filled}
    for slot in slots.values():
        if slot.start is not None and slot.end is not None:
            start, end = min(start, slot.start), max(end, slot.end)
    return Fact(draft.rule.type, start, end, modality, draft.rule.name, slots)


def _slot(passage: Passage, filled: Filled) -> Slot:
    if filled.start == filled.end:
        return Slot(value=filled.value)
    start, end = passage.original(filled.start, filled.end)
    text = passage.document.original[start:end]
    value = as_written(text) if filled.value == AS_WRITTEN else filled.value
    return Slot(start=start, end=end, text=text, value=value)
