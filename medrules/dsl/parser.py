"""Reading a rule file, statement by statement."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken
from lark.exceptions import VisitError
from msgspec.structs import replace

from medrules.dsl.build import Builder, Rejected
from medrules.dsl.errors import describe
from medrules.dsl.syntax import (
    MAX_NESTING,
    Clause,
    Example,
    NamedPattern,
    Pattern,
    Rule,
    RuleFile,
    WordList,
    children,
)
from medrules.model.diagnostics import Diagnostic, Location
from medrules.text.lines import split_lines

KINDS = ("match", "exclude", "concat", "modality", "core", "section", "phrase", "template")
_INDENT = re.compile(r"[ \t\u3000\u00a0]*")
_DEFINITION = re.compile(r"(list|pattern)\b")


@cache
def grammar() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", start=["top", *KINDS])


def statements(text: str) -> Iterator[tuple[int, int, str]]:
    """The line number, indent and text of each statement.

    A statement goes on over lines that are indented more deeply, except that a rule's header is one line.
    """
    held: list[str] = []
    first = held_indent = 0
    continues = False
    for number, line in enumerate(split_lines(text), 1):
        margin = _INDENT.match(line)
        assert margin
        rest = line[margin.end() :]
        if not rest or rest.startswith("#"):
            continue
        indent = len(margin[0].replace("\u3000", "  ").expandtabs(4))
        if continues and indent > held_indent:
            held += [""] * (number - first - len(held)) + [line]
            continue
        if held:
            yield first, held_indent, "\n".join(held)
        held, first, held_indent = [line], number, indent
        continues = bool(indent or _DEFINITION.match(line))
    if held:
        yield first, held_indent, "\n".join(held)


def parse_rules(text: str, path: str) -> RuleFile:
    """Never raises: what cannot be read is left out and has a diagnostic."""
    lists: list[WordList] = []
    patterns: list[NamedPattern] = []
    blocks: list[tuple[Rule, list[Clause], list[Example]]] = []
    problems: list[Diagnostic] = []
    kind: str | None = None  # Of the rule being read; "" under a line that could not be understood at all.
    clauses: list[Clause] = []
    examples: list[Example] = []
    for number, indent, source in statements(text):
        at = Location(path, number, len(source) - len(source.lstrip()) + 1)
        try:
            if not indent:
                # The lines under a broken header are still checked, if its first word says how.
                word = re.split(r"\W", source, maxsplit=1)[0]
                kind, clauses, examples = word if word in KINDS else "", [], []
                statement = _parse(source, "top", at)
                if isinstance(statement, Rule):
                    blocks.append((statement, clauses, examples))
                elif isinstance(statement, WordList):
                    lists.append(statement)
                elif isinstance(statement, NamedPattern):
                    patterns.append(statement)
                else:
                    kind = None
            elif kind is None:
                raise Rejected("this line is indented, but no rule has begun", at, "remove the indent")
            elif kind:
                _add(_parse(source, kind, at), clauses, examples)
        except Rejected as error:
            problems.append(error.diagnostic)
    rules = tuple(replace(rule, clauses=tuple(body), examples=tuple(tests)) for rule, body, tests in blocks)
    return RuleFile(path, tuple(lists), tuple(patterns), rules, tuple(problems))


def _add(line: Clause | Example, clauses: list[Clause], examples: list[Example]) -> None:
    if isinstance(line, Example):
        examples.append(line)
    elif line.verb != "negated":
        clauses.append(line)
    else:
        cues = [index for index, clause in enumerate(clauses) if clause.verb == "when"]
        cues = [index for index in cues if clauses[index].negated is None and _composes(clauses[index])]
        if not cues:
            hint = "put it under a `VALUE when PATTERN` line whose scope is the predicate"
            raise Rejected("`when negated` has no cue above it", line.at, hint)
        for index in cues:
            clauses[index] = replace(clauses[index], negated=line.name)


def _composes(clause: Clause) -> bool:
    return clause.scope is None or clause.scope.text == "predicate"


@lru_cache(maxsize=4096)
def _tree(source: str, start: str) -> Any:
    """A file that is being typed is parsed at every key, and all its statements but one are as they were."""
    return grammar().parse(source, start)


def _parse(source: str, start: str, at: Location) -> Any:
    try:
        statement = Builder(at).transform(_tree(source, start))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        problem = describe(error, grammar(), at, source)
        raise Rejected(problem.message, problem.at, problem.hint) from None
    except VisitError as error:
        raise error.orig_exc from None
    level: list[Pattern] = statement.patterns() if isinstance(statement, Clause) else []
    if isinstance(statement, NamedPattern):
        level = [statement.pattern]
    for _ in range(MAX_NESTING):
        level = [child for pattern in level for child in children(pattern)]
    if level:
        raise Rejected(f"this pattern nests more than {MAX_NESTING} deep", at, "simplify it")
    return statement
