"""The part of a faulty profile that can still run, so that one mistake does not hide the others."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cached_property

from msgspec.structs import replace

from medrules.dsl import syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.rules import Rule, RuleFile
from medrules.dsl.syntax import Pattern
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.project.sources import Sources

_UNREADABLE = ("syntax", "invalid-lexicon", "encoding")
_DEFINITION = re.compile(r"^[^\S\n]*(?:(?:list|pattern)[^\S\n]+|(?=[\w-]+[:：]))([\w-]+)", re.MULTILINE)


class _Runnable(Sources):
    """Sources that the engine accepts without checking their names again."""

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return []


def without_errors(sources: Sources) -> Sources:
    """`sources` without the clauses, patterns and rules that have an error or rest on one."""
    if not sources.diagnostics:
        return sources
    faults = {problem.at for problem in sources.diagnostics if problem.name != "duplicate-name"}
    broken: set[str] = set()

    def is_valid(pattern: Pattern) -> bool:
        return faults.isdisjoint(_places(pattern)) and broken.isdisjoint(references(pattern))

    while more := {
        name
        for name, named in sources.patterns.items()
        if name not in broken and (named.at in faults or not is_valid(named.pattern))
    }:
        broken |= more

    def can_run(clause: Clause) -> bool:
        words = (word.at for word in clause.names())
        return faults.isdisjoint([clause.at, *words]) and all(map(is_valid, clause.patterns()))

    def has_header(rule: Rule) -> bool:
        return faults.isdisjoint([rule.at, *(word.at for word in (*rule.labels, rule.extends) if word)])

    def pruned(file: RuleFile) -> RuleFile:
        rules = (replace(rule, clauses=tuple(filter(can_run, rule.clauses))) for rule in file.rules)
        patterns = tuple(named for named in file.patterns if named.name not in broken)
        return replace(file, patterns=patterns, rules=tuple(filter(has_header, rules)))

    parts = {field.name: getattr(sources, field.name) for field in fields(sources)}
    parts["rule_files"] = list(map(pruned, sources.rule_files))
    return _Runnable(**parts)


def root_causes(sources: Sources) -> list[Diagnostic]:
    """The loader's errors, without the uses of a list whose own definition could not be read."""
    hidden: set[str] = set()
    for path in {problem.at.path for problem in sources.diagnostics if problem.name in _UNREADABLE}:
        try:
            hidden.update(_DEFINITION.findall(sources.text(path)))
        except MedrulesError:
            return [problem for problem in sources.diagnostics if problem.name != "undefined-list"]
    return [
        problem
        for problem in sources.diagnostics
        if problem.name != "undefined-list" or problem.subject not in hidden
    ]


def references(pattern: Pattern) -> set[str]:
    return {part.name for part in syntax.walk(pattern) if isinstance(part, syntax.Ref)}


def names_used(files: Iterable[RuleFile]) -> set[str]:
    """The lists, patterns and labels that these files refer to."""
    patterns: list[Pattern] = []
    for file in files:
        patterns += [named.pattern for named in file.patterns]
        patterns += [
            pattern for rule in file.rules for clause in rule.clauses for pattern in clause.patterns()
        ]
    return {name for pattern in patterns for name in references(pattern)}


def _places(pattern: Pattern) -> Iterator[Location]:
    for part in syntax.walk(pattern):
        if isinstance(part, syntax.Ref):
            yield part.at
        elif isinstance(part, syntax.Tag):
            yield from (value.at for value in part.values)
