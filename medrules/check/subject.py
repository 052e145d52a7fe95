"""The profile under check, and what several lints work out from it once."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, wraps
from typing import Any, TypeVar

from msgspec.structs import replace

from medrules.check.sound import references, runnable, sound_part
from medrules.dsl.clauses import Clause
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Pattern
from medrules.engine import Extractor
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Location, MedrulesError
from medrules.model.documents import Document
from medrules.project.sources import Keys, Sources
from medrules.text.lines import split_lines

T = TypeVar("T")

_STARTER = "starter"
_GROWING_AND_DECIDING = ("concat", "modality", "phrase")
_LINES_OF_AN_ENTRY = 200


class Subject:
    """`written` is the profile as loaded, and `sources` the part of it that can run."""

    def __init__(
        self,
        written: Sources,
        edited: Collection[str] | None,
        corpus: Iterable[Document] | None,
        with_imported: bool,
    ) -> None:
        self.written = written
        self.sources = sound_part(written)
        self.edited = edited
        self.corpus = corpus
        self.imported = {lexicon.path for lexicon in written.lexicons if _is_imported(lexicon)}
        self.passed_over = set() if with_imported else self.imported
        self.memo: dict[object, Any] = {}
        self._stages: dict[tuple[str, ...], Extractor] = {}
        self._keys: dict[str, Keys] = {}
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def extractor(self) -> Extractor:
        return Extractor(self.sources)

    def stage(self, kind: str = "modality") -> Extractor:
        """An engine with only the rules and terms that bear on one kind of rule, for quick trials."""
        kinds = _GROWING_AND_DECIDING if kind in _GROWING_AND_DECIDING else (kind,)
        if kinds not in self._stages:
            files = [
                replace(file, rules=tuple(rule for rule in file.rules if rule.kind in kinds))
                for file in self.sources.rule_files
            ]
            patterns = [it.pattern for it in self.sources.patterns.values()]
            patterns += [it for _, clause in self.clauses() for it in clause.patterns()]
            named = {name for pattern in patterns for name in references(pattern)}
            lexicons = [
                it
                if it.path not in self.imported and any(entry.label in named for entry in it.concepts)
                else replace(it, concepts=[])
                for it in self.sources.lexicons
            ]
            self._stages[kinds] = Extractor(runnable(self.sources, rule_files=files, lexicons=lexicons))
        return self._stages[kinds]

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """The lexicons whose entries are examined one by one."""
        return [lexicon for lexicon in self.sources.lexicons if self.examines(lexicon.path)]

    @cached_property
    def rules_changed(self) -> bool:
        """Whether the edited files can change what a clause matches."""
        words = (lexicon.path for lexicon in self.written.lexicons if lexicon.lists or lexicon.folding)
        paths = {*words, *(file.path for file in self.written.rule_files)}
        return self.edited is None or not paths.isdisjoint(self.edited)

    def keys(self, lexicon: Lexicon) -> Keys:
        if lexicon.path not in self._keys:
            self._keys[lexicon.path] = self.sources.keys(lexicon)
        return self._keys[lexicon.path]

    def examines(self, path: str) -> bool:
        return path not in self.passed_over and (self.edited is None or path in self.edited)

    def is_whole(self, rule: Rule) -> bool:
        """Whether every line of the rule could be loaded."""
        path, start = rule.at.path, rule.at.line
        faults = [it.at.line for it in self.written.diagnostics if it.at.path == path and it.at.line >= start]
        between = self.lines(path)[start : min(faults)] if faults else []
        return not faults or any(line[:1].strip(" \t\u3000#") for line in between)

    def clauses(self) -> Iterator[tuple[Rule, Clause]]:
        return ((rule, clause) for rule in self.sources.rules for clause in rule.clauses)

    def patterns(self) -> Iterator[tuple[Location, Pattern]]:
        """Every pattern in the examined files, with the place of its clause or its name."""
        for named in self.sources.patterns.values():
            if self.examines(named.at.path):
                yield named.at, named.pattern
        for _, clause in self.clauses():
            if self.examines(clause.at.path):
                yield from ((clause.at, pattern) for pattern in clause.patterns())

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            try:
                self._lines[path] = split_lines(self.written.text(path))
            except MedrulesError:
                self._lines[path] = []  # The loader has reported the encoding.
        return self._lines[path]

    def line(self, at: Location) -> str:
        return "".join(self.lines(at.path)[at.line - 1 : at.line]) if at.line else ""

    def place(self, lexicon: Lexicon, concept: Concept, value: str) -> Location:
        """Where one value of an entry stands; the entry's first line if it is written with escapes."""
        whole = re.compile(
            rf"""(?:(?<=[\[,"'])|(?<=[:,-] )|(?<=  )){re.escape(value)}(?=["',\]}}]| +#| *$)"""
        )
        lines = self.lines(lexicon.path)[concept.line - 1 : concept.line + _LINES_OF_AN_ENTRY]
        indent = len(lines[0]) - len(lines[0].lstrip())
        for offset, line in enumerate(lines):
            if offset and line[: indent + 1].strip(" #"):
                break
            if found := whole.search(line):
                return Location(lexicon.path, concept.line + offset, found.start() + 1)
        return Location(lexicon.path, concept.line)


def shared(work: Callable[[Subject], T]) -> Callable[[Subject], T]:
    """Makes an analysis run once for a subject, however many lints read it."""

    @wraps(work)
    def once(subject: Subject) -> T:
        if work not in subject.memo:
            subject.memo[work] = work(subject)
        result: T = subject.memo[work]
        return result

    return once


def is_starter(lexicon: Lexicon, concept: Concept) -> bool:
    """Whether an entry came with medrules. One that a curator adds to a starter file has an id of its own."""
    return lexicon.source.get("name") == _STARTER and concept.id.startswith(f"{_STARTER}:")


def _is_imported(lexicon: Lexicon) -> bool:
    return "baseline" in lexicon.source or "imported" in lexicon.path.split("/")
