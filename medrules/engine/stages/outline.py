"""Sections, and lists under a cue: what a line takes over from the lines above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from medrules.dsl.clauses import Barrier, Clause, Divider, EndSection, Heading, Scoped, Skip, When
from medrules.engine.compiled import Stretch
from medrules.engine.scanner import leftmost, winners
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
    if near := sentence.scan.get(Heading):
        # The scan finds these with their contexts, so each starts somewhere in such a hit.
        starts = {at for hit in near for at in range(hit.first, hit.last) if hit.by.may_start(sentence, at)}
        edges += [
            sentence.stretch(hit) for at in sorted(starts) for hit in tables.section_edges.hits(sentence, at)
        ]
    if in_lists := sentence.scan.get(Scoped):
        sentence.mark_mentions(sentence.spans)
        hits = leftmost(winners(sentence, in_lists))
        edges += [sentence.stretch(hit) for hit in hits if not isinstance(hit.by.clause, Skip)]
        # A cue that is also a heading opens its list after the heading has ended the last one.
        edges.sort(key=_position)
    return edges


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
        self._section: str | None = None
        self._section_has_text = False
        self._list: _List | None = None
        self._read = 0

    def place(self, passage: Passage) -> Iterator[tuple[Span, str | None, Verdict | None]]:
        """Each span of the next passage with its section, and with the verdict of the list that it is in."""
        if passage.text == SPACE:
            return
        if self._list or self._section in self._tables.paragraph_ends:
            self._go_on(passage)
        self._read, self._section_has_text = passage.offset + len(passage.text), True
        edges = list(reversed(passage.reading.edges))
        passed = 0
        for span in passage.reading.spans:
            while edges and _position(edges[-1]) <= span.start:
                passed = self._cross(passage, edges.pop(), passed)
            listed = self._list if self._list and span.label in self._list.labels else None
            yield span, self._section, listed.verdict if listed else None
        while edges:
            passed = self._cross(passage, edges.pop(), passed)
        if self._list and self._list.verdict.passage is passage:
            cue = self._list.verdict.cues[0]
            if any(span.start >= cue.end for span in passage.reading.spans):
                self._list = None
        passage.section = self._section

    def _go_on(self, passage: Passage) -> None:
        """End what does not reach into this passage."""
        text = passage.document.text
        new_paragraph = _BLANK_LINE.search(text, self._read, passage.offset + 1)
        if (
            new_paragraph
            and self._section_has_text
            and (end := self._tables.paragraph_ends.get(self._section))
        ):
            self._section, passage.has_heading = None, True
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
        elif edge.start >= passed and (not isinstance(clause, EndSection) or edge.by.name == self._section):
            if isinstance(clause, Divider) and (
                self._section is None or (passed and edge.start < passed + _CLOSING)
            ):
                return passed
            self._section = edge.by.name if isinstance(clause, Heading) else None
            self._section_has_text = len(passage.text) > edge.end + _CLOSING
            self._list = None if isinstance(clause, Heading) else self._list
            passage.has_heading = True
            if passage.events is not None:
                passage.note("section", edge.start, edge.end, "", edge.by, detail=self._section or "")
            return edge.end
        return passed


def _position(edge: Stretch[Clause]) -> int:
    return edge.end if isinstance(edge.by.clause, When) else edge.start
