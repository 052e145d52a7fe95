"""A profile's rule files and lexicons, parsed and checked against each other."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from medrules.dsl.names import check_names
from medrules.dsl.rules import NamedPattern, Rule, RuleFile
from medrules.dsl.syntax import Word
from medrules.files.encoding import decode
from medrules.lexicon.model import PREFIX, SUFFIX, Lexicon, ListWord
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, suggest, suggest_label
from medrules.model.folding import Folding, WordEdges
from medrules.project.cache import cached, digest
from medrules.project.config import CONFIG, Layer, Project, bundled_root
from medrules.project.kinds import lexicon_paths, rule_paths
from medrules.project.layering import Override, override_rules, without_removed
from medrules.project.loader import Loader, Parsed
from medrules.project.settings import Config, Profile
from medrules.text.fold import Normaliser
from medrules.text.lines import split_lines

T = TypeVar("T")

_FOLDING = "lexicons/folding.yaml"


class Keys(Struct, frozen=True):
    """A lexicon's folded surfaces, all names first, and the index of the concept that each belongs to."""

    keys: list[str]
    rows: list[int]


@dataclass(frozen=True)
class Sources:
    """The files as the layers leave them: without what is removed, and with overrides in place.

    So a rule in a pack's file may be the project's, and only its `at` tells. By path, `digests` stand for the
    files' bytes and `meanings` for what they say. `overlay` holds unsaved text by path. It is read in place
    of the file and never cached.
    """

    project: Project
    name: str
    profile: Profile
    rule_files: list[RuleFile]
    lexicons: list[Lexicon]
    digests: dict[str, str]
    meanings: dict[str, str]
    overrides: list[Override]
    overlay: Mapping[str, str]
    loader: Loader = field(default_factory=Loader, compare=False)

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
            for defined in file.lists:
                lists.setdefault(defined.name, []).extend(defined.words)
        for lexicon in self.lexicons:
            for listed in lexicon.lists:
                lists.setdefault(listed.name, []).extend(Word(word.text, word.at) for word in listed.words)
        return lists

    @cached_property
    def rows(self) -> dict[str, list[ListWord]]:
        """For each list that is a table, the words that stand under another."""
        rows: dict[str, list[ListWord]] = {}
        for listed in (listed for lexicon in self.lexicons for listed in lexicon.lists):
            rows.setdefault(listed.name, []).extend(word for word in listed.words if word.under)
        return rows

    @cached_property
    def folding(self) -> Folding:
        parts = [lexicon.folding for lexicon in self.lexicons if lexicon.folding]
        return Folding(
            tuple(variant for part in parts for variant in part.variants),
            tuple(word for part in parts for word in part.keep_case),
            "".join(part.sentence_ends for part in parts),
            next((part.wrapping for part in parts if part.wrapping), None),
            next((part.word_edges for part in parts if part.word_edges), None) or self._bundled_word_edges(),
        )

    def _bundled_word_edges(self) -> WordEdges | None:
        """For a project that declares none, as those in format 1 could not."""
        folding = self.loader.lexicon(bundled_root(), _FOLDING, {}).content.folding
        return folding.word_edges if folding else None

    @cached_property
    def normaliser(self) -> Normaliser:
        return self.loader.recent.get(
            "normaliser", msgspec.json.encode(self.folding), lambda: Normaliser(self.folding)
        )

    @cached_property
    def ruleset(self) -> str:
        """Changes with whatever can change a result, and not with comments, examples or layout."""
        settings = {name: value for name, value in msgspec.to_builtins(self._settings).items() if value}
        meanings = [meaning for meaning in self.meanings.values() if meaning]
        return digest(msgspec.json.encode([settings, meanings, [rule.name for rule in self.rules]]))[:16]

    @cached_property
    def revision(self) -> str:
        """Changes with every edit, even one that only moves lines. Models of format 1 hold it."""
        follows = [self.project.config.follows] if self.project.config.follows else []
        return digest(msgspec.json.encode([self._settings, self.digests, *follows]))[:16]

    @property
    def _settings(self) -> Profile:
        return replace(self.profile, rules=(), lexicons=(), cases=())

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """Every syntax and name error. A profile that has any cannot run."""
        found = [problem for file in self.rule_files for problem in file.diagnostics]
        found += [problem for lexicon in self.lexicons for problem in lexicon.diagnostics]
        found += map(
            self._at_users_line, check_names(self.rule_files, self.lists, self.project.config.labels)
        )
        found += self._unknown_settings()
        return self.with_source_lines(sorted(found, key=lambda problem: problem.at))

    def _at_users_line(self, problem: Diagnostic) -> Diagnostic:
        """Of two definitions that share a name, the one to change is not the one that was shipped."""
        if problem.name != "duplicate-name":
            return problem

        def distance(at: Location) -> tuple[int, bool, bool]:
            # A project from before packs has its copies of the shipped files in the shipped folders.
            is_copy = at.path.count("/") == 2 and (bundled_root() / at.path).is_file()
            return self.project.depth(at.path), at.path not in self.overlay, is_copy

        at, *related = sorted((problem.at, *problem.related), key=distance)
        return replace(problem, at=at, related=tuple(related))

    def keys(self, lexicon: Lexicon) -> Keys:
        def build() -> Keys:
            concepts = lexicon.concepts
            pairs = [(concept.name, row) for row, concept in enumerate(concepts)]
            pairs += [(variant, row) for row, concept in enumerate(concepts) for variant in concept.variants]
            return Keys(
                [self.normaliser.key(surface.strip()) for surface, _ in pairs], [row for _, row in pairs]
            )

        def stored() -> Keys:
            version = digest(self.digests[lexicon.path].encode(), msgspec.json.encode(self.folding))
            return cached(version, Keys, build)

        return self.derived("keys", lexicon, build if lexicon.path in self.overlay else stored)

    def labels_in(self, lexicon: Lexicon) -> set[str]:
        return self.derived("labels", lexicon, lambda: {concept.label for concept in lexicon.concepts})

    def derived(self, purpose: Hashable, lexicon: Lexicon, build: Callable[[], T]) -> T:
        """Something worked out from one lexicon, which the loader keeps while that and the folding last."""
        return self.derived_from((purpose, lexicon.path), [lexicon], build)

    def derived_from(self, purpose: Hashable, lexicons: Iterable[Lexicon], build: Callable[[], T]) -> T:
        """The same for several lexicons."""
        # The value holds on to them all, so no other object can come to have one of their ids.
        made_from = (*lexicons, self.normaliser)
        return self.loader.recent.get(purpose, tuple(map(id, made_from)), lambda: (build(), made_from))[0]

    def reload(self, name: str | None = None, overlay: Mapping[str, str] | None = None) -> "Sources":
        """The files as they are now, by the same loader; under another profile or overlay if one is given."""
        overlay = self.overlay if overlay is None else overlay
        return load_sources(self.project, name or self.name, overlay, self.loader)

    def __reduce__(self) -> tuple[object, ...]:
        """The parsed files go along, so that another process reads none and no edit can reach it."""
        files = (
            self.rule_files,
            self.lexicons,
            self.digests,
            self.meanings,
            self.overrides,
            dict(self.overlay),
        )
        # MessagePack is several times as fast as pickle on a large lexicon.
        packed = _Packed(self.project.config, self.project.layers, self.name, self.profile, *files)
        return _unpack, (self.project.root, self.project.read_only, msgspec.msgpack.encode(packed))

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
                    "unknown-label",
                    tr("unknown label {label}", label=label),
                    label,
                    suggest_label(label, known),
                )
        names = {rule.name for file in self.rule_files for rule in file.rules}
        for name in self.profile.disable:
            # `check` reports a rule that a pack once had.
            if name not in names and f"rule {name}" not in self.project.config.originals:
                yield self.project.problem(
                    "unknown-value", tr("there is no rule {name}", name=name), name, suggest(name, names)
                )
        known += (PREFIX, SUFFIX)
        for lexicon in self.lexicons:
            doubtful = lexicon.concepts if self.labels_in(lexicon).difference(known) else []
            places = {(concept.line, concept.label) for concept in doubtful if concept.label not in known}
            if lexicon.label and lexicon.label not in known:
                lines = enumerate(split_lines(self.text(lexicon.path)), 1)
                header = next((number for number, line in lines if line.startswith("label")), 1)
                places = {place for place in places if place[1] != lexicon.label} | {(header, lexicon.label)}
            for line, label in places:
                at = Location(lexicon.path, line)
                yield Diagnostic(
                    "unknown-label", tr("unknown label {label}", label=label), at, suggest_label(label, known)
                )


class _Packed(Struct, array_like=True):
    config: Config
    layers: tuple[Layer, ...]
    name: str
    profile: Profile
    rule_files: list[RuleFile]
    lexicons: list[Lexicon]
    digests: dict[str, str]
    meanings: dict[str, str]
    overrides: list[Override]
    overlay: dict[str, str]


def _unpack(root: Path, read_only: bool, data: bytes) -> Sources:
    config, layers, *parsed = msgspec.structs.astuple(msgspec.msgpack.decode(data, type=_Packed))
    return Sources(Project(root, config, read_only, layers), *parsed)


def load_sources(
    project: Project,
    name: str = "default",
    overlay: Mapping[str, str] | None = None,
    loader: Loader | None = None,
) -> Sources:
    """Faults in rule files and lexicons do not raise: they are in `Sources.diagnostics`."""
    overlay, loader = dict(overlay or {}), loader or Loader()
    if CONFIG in overlay:
        project = project.reopened(overlay[CONFIG])
    profile, root, unsaved = project.profile(name), project.root, tuple(overlay)
    removals = {depth: project.removals(name, depth) for depth in range(len(project.layers) or 1)}
    rule_files = [
        without_removed(loader.rule_file(root, path, overlay), removals[project.depth(path)], loader)
        for path in rule_paths(project, profile.rules, unsaved)
    ]
    lexicons = [
        without_removed(loader.lexicon(root, path, overlay), removals[project.depth(path)], loader)
        for path in lexicon_paths(project, profile.lexicons, unsaved)
    ]
    files: list[Parsed[RuleFile] | Parsed[Lexicon]] = [*rule_files, *lexicons]
    in_force, overrides = override_rules(project, [file.content for file in rule_files])
    return Sources(
        project,
        name,
        profile,
        in_force,
        [file.content for file in lexicons],
        {file.content.path: file.digest for file in files},
        {file.content.path: file.meaning for file in files},
        overrides,
        overlay,
        loader,
    )
