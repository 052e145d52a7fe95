"""Sections, and lists under a cue: what a line takes over from the lines above it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from medrules.dsl.clauses import Barrier, Clause, Divider, EndSection, Heading, Scoped, Skip, When
from medrules.engine.compiled import Stretch
from medrules.engine.scanner import allowed, leftmost, winners
from medrules.engine.sentence import Passage, Sentence, Span, Verdict
from medrules.engine.tables import Tables
from medrules.text.characters import SPACE

_LINE_BREAK = re.compile("[\r\n]")
_BLANK_LINE = re.compile(rf"(?:\r\n|\r(?!\n)|\n){SPACE}?[\r\n]")
# A heading is followed by this much punctuation at most, if its section's text starts on the next line.
_CLOSING = 2


def find_edges(sentence: Sentence, tables: Tables) -> list[Stretch[Clause]]:
    """Where sections and lists begin and end."""
    edges: list[Stretch[Clause]] = []
    if Heading in sentence.scan:
        edges += map(sentence.stretch, allowed(sentence, sentence.scan[Heading]))
    # A list ends at a line with no mention anyway, so there its barriers matter only beside a cue.
    if (in_lists := sentence.scan.get(Scoped)) and (
        sentence.spans or any(isinstance(hit.by.clause, When) for hit in in_lists)
    ):
        sentence.mark_mentions(sentence.spans)
        hits = leftmost(winners(sentence, in_lists))
        edges += [sentence.stretch(hit) for hit in hits if not isinstance(hit.by.clause, Skip)]
        # A cue that is also a heading opens its list after the heading has ended the last one.
        edges.sort(key=_position)
    return edges


class Section(NamedTuple):
    """The `heading` stands in `passage`. Outside any section, all three are None."""

    name: str | None = None
    passage: Passage | None = None
    heading: Stretch[Clause] | None = None


@dataclass
class _List:
    """`bulleted` is None until the first line under the cue."""

    verdict: Verdict
    labels: list[str]
    bulleted: bool | None = None


class Outline:
    """Follows one document. A section lasts until the next heading, a divider or a `stop` clause of its own.

    A list is the rest of its cue's sentence. If that names no finding, it is the lines below: those with a
    bullet if the first has one, and else those that name a finding and hold no barrier.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._section = Section()
        self._section_has_text = False
        self._list: _List | None = None
        self._read = 0

    def place(self, passage: Passage) -> list[tuple[Span, Section, Verdict | None]]:
        """Each span of the next passage with its section, and with the verdict of the list that it is in."""
        if passage.text == SPACE:
            return []
        if self._list or self._section.name in self._tables.paragraph_ends:
            self._go_on(passage)
        self._read, self._section_has_text = passage.offset + len(passage.text), True
        spans, edges = passage.reading.spans, passage.reading.edges
        placed = []
        crossed = passed = 0
        for span in spans:
            while crossed < len(edges) and _position(edges[crossed]) <= span.start:
                passed = self._cross(passage, edges[crossed], passed)
                crossed += 1
            listed = self._list
            placed.append(
                (span, self._section, listed.verdict if listed and span.label in listed.labels else None)
            )
        for edge in edges[crossed:]:
            passed = self._cross(passage, edge, passed)
        listed = self._list
        if (
            listed
            and listed.verdict.passage is passage
            and spans
            and spans[-1].start >= listed.verdict.cues[0].end
        ):
            self._list = None
        passage.section = self._section.name
        return placed

    def _go_on(self, passage: Passage) -> None:
        """End what does not reach into this passage."""
        text = passage.document.text
        new_paragraph = _BLANK_LINE.search(text, self._read, passage.offset + 1)
        if (
            new_paragraph
            and self._section_has_text
            and (end := self._tables.paragraph_ends.get(self._section.name))
        ):
            self._section, passage.has_heading = Section(), True
            if passage.events is not None:
                passage.note("section", 0, 0, "", end)
        if (listed := self._list) is None:
            return
        if listed.bulleted is None:
            listed.bulleted = self._tables.lines.has_bullet(passage)
        elif new_paragraph:
            self._list = None
        if listed.bulleted:
            if _LINE_BREAK.search(text, self._read, passage.offset) and not self._tables.lines.has_bullet(
                passage
            ):
                self._list = None
        elif not passage.reading.spans or (barrier := self._barrier(passage, listed)):
            self._list = None
            if passage.reading.spans and barrier and passage.events is not None:
                passage.note("barrier", barrier.start, barrier.end, "", barrier.by)

    def _barrier(self, passage: Passage, listed: _List) -> Stretch[Clause] | None:
        axis = listed.verdict.by.clause.axis
        edges = passage.reading.edges
        return next(
            (edge for edge in edges if isinstance(edge.by.clause, Barrier) and edge.by.clause.axis == axis),
            None,
        )

    def _cross(self, passage: Passage, edge: Stretch[Clause], passed: int) -> int:
        """`passed` is the end of the passage's last heading, inside which no other starts. It is kept up."""
        clause = edge.by.clause
        if isinstance(clause, When):
            verdict = Verdict(edge.by, clause.value.text, [edge], passage)  # type: ignore[arg-type, list-item]
            self._list = _List(verdict, edge.by.rule.targets)
        elif isinstance(clause, Barrier):
            if (
                self._list
                and self._list.verdict.passage is passage
                and self._list.verdict.by.clause.axis == clause.axis
            ):
                self._list = None
                if passage.events is not None:
                    passage.note("barrier", edge.start, edge.end, "", edge.by)
        elif edge.start >= passed and (
            not isinstance(clause, EndSection) or edge.by.name == self._section.name
        ):
            if isinstance(clause, Divider) and (
                self._section.name is None or (passed and edge.start < passed + _CLOSING)
            ):
                return passed
            self._section = Section(edge.by.name, passage, edge) if isinstance(clause, Heading) else Section()
            self._section_has_text = len(passage.text) > edge.end + _CLOSING
            self._list = None if isinstance(clause, Heading) else self._list
            passage.has_heading = True
            if passage.events is not None:
                passage.note("section", edge.start, edge.end, "", edge.by, detail=self._section.name or "")
            return edge.end
        return passed


def _position(edge: Stretch[Clause]) -> int:
    return edge.end if isinstance(edge.by.clause, When) else edge.start
