"""The words of the rule language, taken from its grammar, for editors to colour and to offer."""

from typing import Any, NamedTuple

from lark import Token, UnexpectedInput

from medrules.dsl.parser import KINDS, grammar


class Expected(NamedTuple):
    """What may come next in a statement. `terminals` are the grammar's other tokens, such as NAME or REF."""

    keywords: frozenset[str]
    terminals: frozenset[str]


def keywords() -> list[str]:
    """Every keyword. None is reserved: where the grammar wants a name, a keyword is one."""
    return sorted(_by_terminal().values())


def statement_keywords() -> list[str]:
    """The words that begin a line with no indent."""
    return sorted(expected_after("", "top").keywords)


def clause_keywords() -> list[str]:
    """The words that begin an indented line, in any kind of rule, and that cannot begin a pattern."""
    first = {word for kind in KINDS for word in expected_after("", kind).keywords}
    return sorted(first.difference(pattern_keywords()))


def pattern_keywords() -> list[str]:
    """The words that stand for text in a pattern, such as `any` and `pos`."""
    return sorted(expected_after("pattern name =", "top").keywords)


def token_regex(terminal: str) -> str:
    """The regex of one of the grammar's tokens, such as STRING, REF, REGEX or COMMENT."""
    return grammar().get_terminal(terminal).pattern.to_regexp()


def expected_after(source: str, start: str) -> Expected:
    """What can follow `source` in a statement. `start` is "top", or the kind of rule that it stands in."""
    # Lark leaves the methods of this parser untyped.
    parser: Any = grammar().parse_interactive(source, start)
    try:
        parser.exhaust_lexer()
    except UnexpectedInput:
        return Expected(frozenset(), frozenset())
    # The parser's table may list a token that fails once the rules before it are reduced.
    accepted = set()
    for name in filter(str.isupper, parser.choices()):
        try:
            parser.copy(deepcopy_values=False).feed_token(Token(name, ""))
        except UnexpectedInput:
            continue
        accepted.add(name)
    words = _by_terminal()
    return Expected(
        frozenset(words[name] for name in accepted if name in words), frozenset(accepted - words.keys())
    )


def _by_terminal() -> dict[str, str]:
    plain = (terminal for terminal in grammar().terminals if terminal.pattern.type == "str")
    return {terminal.name: terminal.pattern.value for terminal in plain if terminal.pattern.value.isalpha()}
