"""Reading a rule file, statement by statement."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, get_args

from lark import Lark, UnexpectedCharacters, UnexpectedToken
from lark.exceptions import VisitError
from msgspec.structs import replace

from medrules.dsl.build import Builder, Rejected, WhenNegated
from medrules.dsl.clauses import AnyClause, Clause, When
from medrules.dsl.errors import describe
from medrules.dsl.indents import Statement, indent_slip
from medrules.dsl.rules import OTHER_NAMES, Example, Kind, NamedPattern, Rule, RuleFile, WordList
from medrules.dsl.syntax import MAX_NESTING, Pattern, Word, children
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location
from medrules.text.lines import split_lines

KINDS = (*get_args(Kind), *OTHER_NAMES)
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
    blocks: list[tuple[Rule, list[AnyClause], list[Example | Word]]] = []
    problems: list[Diagnostic] = []
    kind: str | None = None  # Of the rule being read; "" under a line that could not be understood at all.
    clauses: list[AnyClause] = []
    examples: list[Example | Word] = []  # With the description.
    above: Statement | None = None
    for number, indent, source in statements(text):
        at = Location(path, number, len(source) - len(source.lstrip()) + 1)
        current, kind_above = Statement(source, (kind if indent else "") or "top", at), kind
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
                raise Rejected(
                    tr("this line is indented, but no rule has begun"), at, tr("remove the indent")
                )
            elif kind:
                _add(_parse(source, kind, at), clauses, examples)
        except Rejected as error:
            slip = indent_slip(grammar(), current, above, error.diagnostic.at.line)
            problems.append(slip or error.diagnostic)
            if slip and not indent:
                # The rule above goes on, so its next lines are still checked.
                kind = kind_above
                continue
        above = current
    rules = tuple(_whole(*block) for block in blocks)
    return RuleFile(path, tuple(lists), tuple(patterns), rules, tuple(problems))


def _whole(header: Rule, clauses: list[AnyClause], others: list[Example | Word]) -> Rule:
    examples = tuple(line for line in others if isinstance(line, Example))
    description = " ".join(line.text for line in others if isinstance(line, Word))
    return replace(header, clauses=tuple(clauses), examples=examples, description=description)


def _add(
    line: AnyClause | WhenNegated | Example | Word, clauses: list[AnyClause], examples: list[Example | Word]
) -> None:
    if isinstance(line, Example | Word):
        examples.append(line)
    elif not isinstance(line, WhenNegated):
        clauses.append(line)
    elif cues := [(index, clause) for index, clause in enumerate(clauses) if _is_open_cue(clause)]:
        for index, cue in cues:
            clauses[index] = replace(cue, negated=line.value)
    else:
        hint = tr("put it under a `VALUE when PATTERN` line whose scope is the predicate")
        raise Rejected(tr("`when negated` has no cue above it"), line.at, hint)


def _is_open_cue(clause: Clause) -> bool:
    return isinstance(clause, When) and clause.scope == "predicate" and clause.negated is None


@lru_cache(maxsize=4096)
def _tree(source: str, start: str) -> Any:
    """A file that is being typed is parsed at every key, and all its statements but one are as they were."""
    return grammar().parse(source, start)


def _parse(source: str, start: str, at: Location) -> Any:
    try:
        statement = Builder(at).transform(_tree(source, start))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        problem = describe(error, grammar(), at, source)
        raise Rejected(problem.message, problem.at, problem.hint, problem.fix) from None
    except VisitError as error:
        raise error.orig_exc from None
    level: list[Pattern] = statement.patterns() if isinstance(statement, Clause) else []
    if isinstance(statement, NamedPattern):
        level = [statement.pattern]
    for _ in range(MAX_NESTING):
        level = [child for pattern in level for child in children(pattern)]
    if level:
        raise Rejected(
            tr("this pattern nests more than {max_nesting} deep", max_nesting=MAX_NESTING),
            at,
            tr("simplify it"),
        )
    return statement
