"""A profile's rule files and lexicons, parsed and checked against each other."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.names import check_names
from medrules.dsl.syntax import NamedPattern, Rule, RuleFile, Word
from medrules.files.encoding import decode
from medrules.lexicon.model import Lexicon
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest
from medrules.model.folding import Folding
from medrules.project.cache import cached, digest
from medrules.project.config import Profile, Project
from medrules.project.kinds import lexicon_paths, rule_paths
from medrules.project.memory import remembered
from medrules.text.fold import Folder
from medrules.text.lines import split_lines

T = TypeVar("T")

_SLOW_TO_READ = 1_000_000


class Keys(Struct, frozen=True):
    """A lexicon's folded surfaces, all names first, and the index of the concept that each belongs to."""

    keys: list[str]
    rows: list[int]


@dataclass(frozen=True)
class Sources:
    """`overlay` holds unsaved text by path. It is read in place of the file and never cached."""

    project: Project
    name: str
    profile: Profile
    rule_files: list[RuleFile]
    lexicons: list[Lexicon]
    digests: dict[str, str]
    overlay: Mapping[str, str]

    @property
    def labels(self) -> tuple[str, ...]:
        return self.profile.labels or ()

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules in force, in order of precedence."""
        return [
            rule for file in self.rule_files for rule in file.rules if rule.name not in self.profile.disable
        ]

    @cached_property
    def patterns(self) -> dict[str, NamedPattern]:
        return {pattern.name: pattern for file in reversed(self.rule_files) for pattern in file.patterns}

    @cached_property
    def lists(self) -> dict[str, list[Word]]:
        """Word lists by name. Lists that share a name add up, so a project can extend a shipped one."""
        lists: dict[str, list[Word]] = {}
        for file in self.rule_files:
            for own in file.lists:
                lists.setdefault(own.name, []).extend(own.words)
        for lexicon in self.lexicons:
            for listed in lexicon.lists:
                lists.setdefault(listed.name, []).extend(Word(word.text, word.at) for word in listed.words)
        return lists

    @cached_property
    def folding(self) -> Folding:
        parts = [lexicon.folding for lexicon in self.lexicons if lexicon.folding]
        return Folding(
            tuple(variant for part in parts for variant in part.variants),
            tuple(word for part in parts for word in part.keep_case),
            "".join(part.sentence_ends for part in parts),
            next((part.wrapping for part in parts if part.wrapping), None),
        )

    @cached_property
    def folder(self) -> Folder:
        return remembered("folder", msgspec.json.encode(self.folding), lambda: Folder(self.folding))

    @cached_property
    def ruleset(self) -> str:
        """Changes whenever a file or a setting that can change a result does."""
        settings = replace(self.profile, rules=(), lexicons=(), cases=())
        return digest(msgspec.json.encode([settings, self.digests]))[:16]

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Every syntax and name error. A profile that has any cannot run."""
        found = [problem for file in self.rule_files for problem in file.diagnostics]
        found += [problem for lexicon in self.lexicons for problem in lexicon.diagnostics]
        found += check_names(self.rule_files, self.lists, self.project.config.labels)
        found += self._unknown_settings()
        return self.with_source_lines(sorted(found, key=lambda problem: problem.at))

    def keys(self, lexicon: Lexicon) -> Keys:
        def build() -> Keys:
            concepts = lexicon.concepts
            pairs = [(concept.name, row) for row, concept in enumerate(concepts)]
            pairs += [(variant, row) for row, concept in enumerate(concepts) for variant in concept.variants]
            return Keys([self.folder.key(surface.strip()) for surface, _ in pairs], [row for _, row in pairs])

        if lexicon.path in self.overlay or not lexicon.concepts:
            return build()
        version = digest(self.digests[lexicon.path].encode(), msgspec.json.encode(self.folding))
        return remembered(("keys", lexicon.path), version, lambda: cached(version, Keys, build))

    def labels_in(self, lexicon: Lexicon) -> set[str]:
        def build() -> set[str]:
            return {concept.label for concept in lexicon.concepts}

        if lexicon.path in self.overlay or not lexicon.concepts:
            return build()
        return remembered(("labels", lexicon.path), self.digests[lexicon.path], build)

    def text(self, path: str) -> str:
        if path in self.overlay:
            return self.overlay[path]
        return decode((self.project.root / path).read_bytes(), path)

    def with_source_lines(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        lines: dict[str, list[str]] = {}
        filled = []
        for problem in diagnostics:
            path, number = problem.at.path, problem.at.line
            if number and path in self.digests and problem.name != "encoding":
                if path not in lines:
                    lines[path] = split_lines(self.text(path))
                problem = replace(problem, source_line="".join(lines[path][number - 1 : number]))
            filled.append(problem)
        return filled

    def _unknown_settings(self) -> Iterator[Diagnostic]:
        known = self.project.config.labels
        for label in self.labels:
            if label not in known:
                yield self.project.problem(
                    "unknown-label", f"unknown label {label}", label, suggest(label, known)
                )
        names = {rule.name for file in self.rule_files for rule in file.rules}
        for name in self.profile.disable:
            if name not in names:
                yield self.project.problem(
                    "unknown-value", f"there is no rule {name}", name, suggest(name, names)
                )
        for lexicon in self.lexicons:
            doubtful = lexicon.concepts if self.labels_in(lexicon).difference(known) else []
            places = {(concept.line, concept.label) for concept in doubtful if concept.label not in known}
            if lexicon.label and lexicon.label not in known:
                lines = enumerate(split_lines(self.text(lexicon.path)), 1)
                header = next((number for number, line in lines if line.startswith("label")), 1)
                places = {place for place in places if place[1] != lexicon.label} | {(header, lexicon.label)}
            for line, label in places:
                at = Location(lexicon.path, line)
                yield Diagnostic("unknown-label", f"unknown label {label}", at, suggest(label, known))


def load_sources(
    project: Project, name: str = "default", overlay: Mapping[str, str] | None = None
) -> Sources:
    """Faults in rule files and lexicons do not raise: they are in `Sources.diagnostics`."""
    overlay = dict(overlay or {})
    profile = project.profile(name)
    digests: dict[str, str] = {}

    def load(path: str, kind: type[T], parse: Callable[[str, str], T]) -> T:
        if path in overlay:
            data = overlay[path].encode(errors="replace")
            digests[path] = _digest(path, data)
            return remembered(("unsaved", path), digests[path], lambda: parse(data.decode(), path))
        file = project.root / path
        status = file.stat()
        # Two saves within one tick of the clock look alike, so only what is slow to read goes by its times.
        data = file.read_bytes() if status.st_size < _SLOW_TO_READ else b""
        version = data or (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        digests[path], parsed = remembered(
            ("file", path), version, lambda: _read(path, data or file.read_bytes(), kind, parse)
        )
        return parsed

    rule_files = [
        load(path, RuleFile, _parse_rules) for path in rule_paths(project, profile.rules, tuple(overlay))
    ]
    lexicons = [
        load(path, Lexicon, _parse_lexicon)
        for path in lexicon_paths(project, profile.lexicons, tuple(overlay))
    ]
    return Sources(project, name, profile, rule_files, lexicons, digests, overlay)


def _digest(path: str, data: bytes) -> str:
    # Git on Windows may change line ends, which must not change the ruleset's hash.
    return digest(path.encode(), data.replace(b"\r\n", b"\n"))


def _read(path: str, data: bytes, kind: type[T], parse: Callable[[str, str], T]) -> tuple[str, T]:
    key = _digest(path, data)
    try:
        return key, cached(key, kind, lambda: parse(decode(data, path), path))
    except MedrulesError as error:
        return key, msgspec.convert({"path": path, "diagnostics": error.diagnostics}, kind)


# The parsers are imported only on a cache miss, which keeps a warm start short.
def _parse_rules(text: str, path: str) -> RuleFile:
    from medrules.dsl.parser import parse_rules

    return parse_rules(text, path)


def _parse_lexicon(text: str, path: str) -> Lexicon:
    from medrules.lexicon.reader import parse_lexicon

    return parse_lexicon(text, path)
