"""The profile under check, and what several lints work out from it once."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, wraps
from typing import Any, TypeVar

from medrules.check.active_clause import ActiveClause
from medrules.check.covers import Prover
from medrules.check.load_errors import without_errors
from medrules.check.samples import Sampler
from medrules.check.spelling import Speller
from medrules.check.surfaces import Surface, is_imported, surfaces_of
from medrules.dsl.clauses import Clause
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Pattern, Word, walk
from medrules.engine import Contest, Extractor, contests_of
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Location, MedrulesError
from medrules.model.documents import Document
from medrules.project.packs import SHIPPED
from medrules.project.sources import Sources
from medrules.text.lines import split_lines

T = TypeVar("T")

# `propose` and `import` read these lists themselves. Their words are bits of spelling, not things to match.
_READ_BY_COMMANDS = ("variant-", "exclusion-", "import-", "cohort-", "miss-")
_LINES_OF_AN_ENTRY = 200


class CheckedProfile:
    """`loaded` is the profile as its files have it, and `sources` the part of that which can run.

    The other arguments are as for `run_checks`. No finding is made in a `skipped` file.
    """

    def __init__(
        self,
        loaded: Sources,
        edited: Collection[str] | None = None,
        corpus: Iterable[Document] | None = None,
        *,
        with_imported: bool = False,
        thorough: bool = True,
        extractor: Extractor | None = None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> None:
        self.loaded = loaded
        self.sources = without_errors(loaded)
        self.edited = edited
        self.corpus = corpus
        self.checkpoint = checkpoint
        self._thorough = thorough
        self._compiled = extractor
        self.imported = {lexicon.path for lexicon in loaded.lexicons if is_imported(lexicon)}
        self.skipped = set() if with_imported else self.imported
        self.key = self.sources.normaliser.key
        self.speller = Speller(self.sources)
        self.prover = Prover(self.speller)
        self.results: dict[object, Any] = {}
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def extractor(self) -> Extractor:
        return self._compiled or Extractor(self.sources)

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.sources, self.speller, self.extractor)

    @cached_property
    def active_clauses(self) -> dict[Location, ActiveClause]:
        """In order of precedence."""
        return {
            clause.at: ActiveClause(rule, clause, contests)
            for rule, clause in self.clauses()
            if (contests := contests_of(rule, clause, self.sources.labels))
        }

    @cached_property
    def contests(self) -> dict[Contest, list[ActiveClause]]:
        members: dict[Contest, list[ActiveClause]] = {}
        for clause in self.active_clauses.values():
            for contest in clause.contests:
                members.setdefault(contest, []).append(clause)
        return members

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        """The lexicons whose entries are examined one by one."""
        return [lexicon for lexicon in self.sources.lexicons if self.examines(lexicon.path)]

    @cached_property
    def surfaces(self) -> list[Surface]:
        return [surface for lexicon in self.lexicons for surface in surfaces_of(self.sources, lexicon)]

    @cached_property
    def list_words(self) -> list[Word]:
        lists = (words for name, words in self.sources.lists.items() if is_matched_list(name))
        return [word for words in lists for word in words if self.examines(word.at.path)]

    @cached_property
    def inline_words(self) -> list[Word]:
        return [part for _, pattern in self.patterns() for part in walk(pattern) if isinstance(part, Word)]

    @property
    def words(self) -> list[Word]:
        return self.list_words + self.inline_words

    @cached_property
    def rules_changed(self) -> bool:
        """Whether the edited files can change what a clause matches."""
        words = (lexicon.path for lexicon in self.loaded.lexicons if lexicon.lists or lexicon.folding)
        paths = {*words, *(file.path for file in self.loaded.rule_files)}
        return self.edited is None or not paths.isdisjoint(self.edited)

    def examines(self, path: str) -> bool:
        return path not in self.skipped and (self.edited is None or path in self.edited)

    def tries(self, path: str) -> bool:
        """Whether to run the engine on all that a file says, which is slow. The shipped pack has passed."""
        pack = self.loaded.project.pack_of(path) if self.edited is None else None
        return self._thorough and self.examines(path) and not (pack and pack.name == SHIPPED)

    def is_fully_loaded(self, rule: Rule) -> bool:
        path, start = rule.at.path, rule.at.line
        faults = [
            problem.at.line
            for problem in self.loaded.diagnostics
            if problem.at.path == path and problem.at.line >= start
        ]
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
                self._lines[path] = split_lines(self.loaded.text(path))
            except MedrulesError:
                self._lines[path] = []  # The loader has reported the encoding.
        return self._lines[path]

    def line(self, at: Location) -> str:
        return "".join(self.lines(at.path)[at.line - 1 : at.line]) if at.line else ""

    def place_of(self, surface: Surface) -> Location:
        return self.place(surface.lexicon, surface.concept, surface.text)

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


def once_per_check(work: Callable[[CheckedProfile], T]) -> Callable[[CheckedProfile], T]:
    """Makes an analysis run once, however many lints read it."""

    @wraps(work)
    def once(profile: CheckedProfile) -> T:
        if work not in profile.results:
            profile.results[work] = work(profile)
        result: T = profile.results[work]
        return result

    return once


def is_matched_list(name: str) -> bool:
    return not name.startswith(_READ_BY_COMMANDS)
