"""The regexes of rule files. They compile to the engine's automata, so they never backtrack."""

import re

from medrules.dsl.syntax import MAX_NESTING, MAX_REPEAT, Chars, Choice, Pattern, Repeat, Sequence
from medrules.messages import tr

_Ranges = tuple[tuple[str, str], ...]
_CLASSES: dict[str, _Ranges] = {"d": (("0", "9"),), "s": ((" ", " "),)}
_QUANTIFIER = re.compile(r"[?*+]|\{[0-9]{1,6}(,[0-9]{0,6})?\}")
_SHORT_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


class SyntaxProblem(Exception):
    """A fault found while building a pattern, `offset` characters into the text at hand."""

    def __init__(self, message: str, hint: str, offset: int = 0) -> None:
        self.message = message
        self.hint = hint
        self.offset = offset


def repeated(item: Pattern, quantifier: str) -> Repeat:
    if quantifier in _SHORT_QUANTIFIERS:
        return Repeat(item, *_SHORT_QUANTIFIERS[quantifier])
    low, comma, high = quantifier[1:-1].partition(",")
    least = int(low)
    most = int(high) if high else None if comma else least
    if max(least, most or 0) > MAX_REPEAT or (most is not None and most < least):
        raise SyntaxProblem(
            tr("cannot repeat {quantifier} times", quantifier=quantifier),
            tr("write {{least,most}}, at most {max_repeat}", max_repeat=MAX_REPEAT),
        )
    return Repeat(item, least, most)


def parse_regex(source: str) -> Pattern:
    reader = _Reader(source)
    try:
        pattern = reader.choice(0)
        if reader.peek():
            raise SyntaxProblem(tr("this ) closes nothing"), tr("write \\) for the character"))
    except SyntaxProblem as problem:
        problem.offset = reader.at
        raise
    return pattern


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.at = 0

    def peek(self) -> str:
        return self.source[self.at : self.at + 1]

    def take(self, text: str) -> bool:
        found = self.source.startswith(text, self.at)
        self.at += len(text) * found
        return found

    def choice(self, depth: int) -> Pattern:
        if depth > MAX_NESTING:
            raise SyntaxProblem(
                tr("groups nest more than {max_nesting} deep", max_nesting=MAX_NESTING),
                tr("simplify the regex"),
            )
        branches = [self.sequence(depth)]
        while self.take("|"):
            branches.append(self.sequence(depth))
        return Choice(tuple(branches)) if branches[1:] else branches[0]

    def sequence(self, depth: int) -> Pattern:
        items = []
        while self.peek() not in ("", "|", ")"):
            item = self.atom(depth)
            if quantifier := _QUANTIFIER.match(self.source, self.at):
                item = repeated(item, quantifier[0])
                self.at = quantifier.end()
            items.append(item)
        return items[0] if len(items) == 1 else Sequence(tuple(items))

    def atom(self, depth: int) -> Pattern:
        if self.take("(?:") or self.take("("):
            if self.peek() == "?":
                raise SyntaxProblem(
                    tr("a regex has no lookaround or flags"), tr("use `after` or `before` instead")
                )
            inner = self.choice(depth + 1)
            if not self.take(")"):
                raise SyntaxProblem(tr("a ( is never closed"), tr("add ), or write \\( for the character"))
            return inner
        if self.take("["):
            return self.character_class()
        if self.take("."):
            return Chars((), negated=True)
        if (char := self.peek()) in "^$":
            raise SyntaxProblem(
                tr("a regex has no {char}", char=char), tr("use `after start` or `before end` instead")
            )
        if char in "?*+{":
            raise SyntaxProblem(
                tr("{char} has nothing to repeat", char=char),
                tr("write \\{char} for the character", char=char),
            )
        return Chars(self.character())

    def character_class(self) -> Chars:
        negated = self.take("^")
        ranges: list[tuple[str, str]] = []
        while not self.take("]"):
            if not self.peek():
                raise SyntaxProblem(tr("a [ is never closed"), tr("add ], or write \\[ for the character"))
            found = self.character()
            if self.source[self.at : self.at + 2] not in ("-]", "-") and self.take("-"):
                found = ((found[0][0], self.character()[0][1]),)
                if found[0][0] > found[0][1]:
                    raise SyntaxProblem(tr("this range runs backwards"), tr("swap its ends"))
            ranges += found
        return Chars(tuple(ranges), negated)

    def character(self) -> _Ranges:
        escaped = self.take("\\")
        char = self.peek()
        if escaped and char.isascii() and char.isalnum() and char not in _CLASSES:
            raise SyntaxProblem(
                tr("a regex has no \\{char}", char=char), tr("use \\d, \\s or a class such as [a-z]")
            )
        self.at += 1
        return _CLASSES[char] if escaped and char in _CLASSES else ((char, char),)
