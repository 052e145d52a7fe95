"""From Lark's tree for one statement to the syntax tree."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lark import Token, Transformer_NonRecursive, v_args

from medrules.dsl import clauses, fact_clauses, rules, syntax
from medrules.dsl.clauses import Clause, Side
from medrules.dsl.marks import read_marks
from medrules.dsl.regex import SyntaxProblem, parse_regex, repeated
from medrules.dsl.rules import Kind, Rule
from medrules.dsl.syntax import Context, Pattern, Word
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Fix, Location

_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_Contexts = tuple[Context, ...]
_Settings = tuple[tuple[Word, Word], ...]


class Rejected(Exception):
    def __init__(self, message: str, at: Location, hint: str, fix: Fix | None = None) -> None:
        self.diagnostic = Diagnostic("syntax", message, at, hint, fix=fix)


class WhenNegated(NamedTuple):
    """No clause of its own: it completes the cues above it."""

    at: Location
    value: Word


def _plain(kind: type[Clause]) -> Callable[..., Clause]:
    return lambda self, pattern, contexts: kind(self.at, pattern, contexts)


def _sided(kind: type[clauses.Sided]) -> Callable[..., Clause]:
    return lambda self, side, pattern, contexts: kind(self.at, pattern, contexts, side)


def _obstacle(kind: type[clauses.Obstacle]) -> Callable[..., Clause]:
    return lambda self, pattern, contexts, scope, axis: kind(
        self.at, pattern, contexts, self._optional(scope), self._optional(axis)
    )


@v_args(inline=True)
class Builder(Transformer_NonRecursive[Token, Any]):
    """`at` is where the statement starts."""

    def __init__(self, at: Location) -> None:
        super().__init__(visit_tokens=False)
        self.at = at

    def _place(self, token: Token, offset: int = 0) -> Location:
        return Location(self.at.path, self.at.line + (token.line or 1) - 1, (token.column or 1) + offset)

    def _name(self, token: Token) -> Word:
        return Word(str(token), self._place(token))

    def _optional(self, token: Token | None) -> Word | None:
        return self._name(token) if token else None

    def _marked(self, token: Token) -> str:
        # Other escapes, and a doubled backslash, are left for `read_marks`.
        text = _ESCAPE.sub(lambda m: _ESCAPED[m[1]] if m[1] in 'nt"' else m[0], token[1:-1])
        try:
            read_marks(text)
        except ValueError as error:
            raise Rejected(str(error), self._place(token), tr("write \\[ or \\] for the character")) from None
        return text

    def format(self, number: Token) -> None:
        if int(number) != rules.FORMAT:
            message = tr(
                "this file is in format {found}; this medrules reads format {known}",
                found=number,
                known=rules.FORMAT,
            )
            raise Rejected(message, self._place(number), tr("upgrade medrules"))

    def word_list(self, name: Token, *words: Token) -> rules.WordList:
        return rules.WordList(str(name), self._place(name), tuple(map(self.word, words)))

    def named_pattern(self, name: Token, pattern: Pattern) -> rules.NamedPattern:
        return rules.NamedPattern(str(name), self._place(name), pattern)

    def match_header(self, name: Token, label: Token, subtype: Token | None) -> Rule:
        return Rule("match", str(name), self._place(name), (self._name(label),), subtype and str(subtype))

    def header(self, kind: Kind, name: Token, labels: tuple[Word, ...] | None = None) -> Rule:
        return Rule(rules.OTHER_NAMES.get(kind, kind), str(name), self._place(name), labels or ())

    def modality_header(self, name: Token, labels: tuple[Word, ...] | None, model: Token | None) -> Rule:
        return Rule("modality", str(name), self._place(name), labels or (), extends=self._optional(model))

    def fact_header(self, name: Token, fact_type: Token) -> Rule:
        return Rule("fact", str(name), self._place(name), type=str(fact_type))

    def template_header(self, name: Token, parent: Token | None) -> Rule:
        return Rule("template", str(name), self._place(name), extends=self._optional(parent))

    def side(self, keyword: Token) -> str:
        return str(keyword)

    labelled_kind = plain_kind = side

    close = _plain(clauses.Close)
    aside = _plain(clauses.Aside)
    item = _plain(clauses.Item)
    divider = _plain(clauses.Divider)
    define = _plain(clauses.Define)
    link = _plain(clauses.Link)
    heading = _plain(clauses.Heading)
    end_section = _plain(clauses.EndSection)
    begin = _plain(clauses.Begin)
    continue_phrase = _plain(clauses.Continue)
    term_shape = _plain(clauses.TermShape)
    join = _sided(clauses.Join)
    take = _sided(clauses.Take)
    stop_joining = _sided(clauses.StopJoining)
    strip = _sided(clauses.Strip)
    omit = _sided(clauses.Omit)
    append = _plain(clauses.Append)
    keep = _plain(clauses.Keep)
    refuse = _plain(clauses.Refuse)
    skip = _obstacle(clauses.Skip)
    barrier = _obstacle(clauses.Barrier)

    def match_clause(self, pattern: Pattern, contexts: _Contexts, means: Token | None) -> Clause:
        return clauses.Match(self.at, pattern, contexts, self.word(means) if means else None)

    def misspelt(self, pattern: Pattern, contexts: _Contexts) -> Clause:
        return clauses.Match(self.at, pattern, contexts, misspelt=True)

    def answer(self, pattern: Pattern) -> Clause:
        return clauses.Answer(self.at, pattern)

    def bullet(self, pattern: Pattern) -> Clause:
        return clauses.Bullet(self.at, pattern)

    def cut(self, *parts: Any) -> Clause:
        words = tuple(map(self.word, parts[:-1]))
        return clauses.Cut(self.at, syntax.Sequence(words), parts[-1], words=words)

    def end_at_paragraph(self) -> Clause:
        return clauses.EndAtParagraph(self.at)

    def description(self, text: Token) -> Word:
        return self.word(text)

    def drop(self, pattern: Pattern | None, contexts: _Contexts) -> Clause:
        if pattern is not None:
            return clauses.Drop(self.at, pattern, contexts)
        if not contexts:
            raise Rejected(
                tr("`drop` needs a pattern or a context"), self.at, tr('such as: drop before "word"')
            )
        return clauses.DropBeside(self.at, contexts=contexts)

    def ignore(self, pattern: Pattern, source: Token) -> Clause:
        return clauses.Ignore(self.at, pattern, source=str(source))

    def absorb(self, side: Side, label: Token, gap: Pattern | None, contexts: _Contexts) -> Clause:
        return clauses.Absorb(self.at, gap or syntax.EMPTY, contexts, side, label=self._name(label))

    def when(self, value: Token, pattern: Pattern, contexts: _Contexts, scope: Token | None) -> Clause:
        return clauses.When(self.at, pattern, contexts, self._optional(scope), value=self._name(value))

    def when_negated(self, value: Token) -> WhenNegated:
        return WhenNegated(self.at, self._name(value))

    def omit_unknown(self, contexts: _Contexts) -> Clause:
        return clauses.OmitUnknown(self.at, contexts=contexts)

    def equate(self, pattern: Pattern) -> Clause:
        return clauses.Equate(self.at, pattern)

    def overlook(self, pattern: Pattern, outside: Pattern | None) -> Clause:
        return clauses.Overlook(self.at, pattern, outside=outside or syntax.EMPTY)

    def read(self, pattern: Pattern, contexts: _Contexts, words: tuple[Word, ...]) -> Clause:
        return clauses.Read(self.at, pattern, contexts, words)

    def widen(self, pattern: Pattern, contexts: _Contexts, words: tuple[Word, ...] | None) -> Clause:
        if not (words or isinstance(pattern, syntax.Ref)):
            raise Rejected(tr("`widen` needs a table, or words to widen to"), self.at, tr('add: to "word"'))
        return clauses.Widen(self.at, pattern, contexts, words or ())

    def recode(self, source: Token) -> Clause:
        return clauses.Recode(self.at, source=str(source))

    def gather(self, side: Side, words: Pattern, gap: Pattern | None, contexts: _Contexts) -> Clause:
        gap = gap or syntax.EMPTY
        both = (words, gap) if side == "left" else (gap, words)
        return clauses.Gather(self.at, syntax.Sequence(both), contexts, side, gap=gap)

    def share(self, item: Pattern, gap: Pattern, contexts: _Contexts) -> Clause:
        return clauses.Share(self.at, syntax.Sequence((item, gap)), contexts, item=item, gap=gap)

    def respell(self, pattern: Pattern, contexts: _Contexts, by: Token | None) -> Clause:
        return clauses.Respell(self.at, pattern, contexts, self._optional(by))

    def append_when(self, word: Token, value: Token) -> Clause:
        return clauses.AppendWhen(self.at, word=self.word(word), value=self._name(value))

    def words(self, *words: Token) -> tuple[Word, ...]:
        return tuple(map(self.word, words))

    def sets(self, value: Token) -> Clause:
        return clauses.Sets(self.at, value=self._name(value))

    def attach(self, pattern: Pattern, target: Pattern) -> Clause:
        return clauses.Attach(self.at, pattern, target=target)

    def head(self, *units: Token) -> Clause:
        return clauses.Head(self.at, units=self.names(*units))

    def tail(self, *units: Token) -> Clause:
        return clauses.Tail(self.at, units=self.names(*units))

    def anchor(self, pattern: Pattern, contexts: _Contexts, settings: _Settings) -> Clause:
        return fact_clauses.Anchor(self.at, pattern, contexts, settings)

    def slot(self, name: Token, means: tuple[Word, ...] | None, table: Token | None) -> Clause:
        ref = syntax.Ref(table[1:], self._place(table)) if table else None
        return fact_clauses.Slot(self.at, name=self._name(name), means=means or (), table=ref)

    def with_slots(
        self, each: Token | None, pattern: Pattern, contexts: _Contexts, reach: Any, settings: _Settings
    ) -> Clause:
        return fact_clauses.With(self.at, pattern, contexts, settings, each=bool(each), **reach)

    def fact_cue(self, value: Token, pattern: Pattern, contexts: _Contexts, reach: Any) -> Clause:
        return fact_clauses.FactCue(self.at, pattern, contexts, value=self._name(value), **reach)

    def unless(self, pattern: Pattern, contexts: _Contexts, reach: Any) -> Clause:
        return fact_clauses.Unless(self.at, pattern, contexts, **reach)

    def needs(self, slots: tuple[Word, ...]) -> Clause:
        return fact_clauses.Needs(self.at, slots=slots)

    def like(self, source: Token, axes: tuple[Word, ...] | None) -> Clause:
        return fact_clauses.Like(self.at, source=self._name(source), axes=axes or ())

    def under(self, negated: Token | None, sections: tuple[Word, ...]) -> Clause:
        return fact_clauses.Under(self.at, sections=sections, wanted=not negated)

    def recall(self, slot: Token, source: Token) -> Clause:
        return fact_clauses.Recall(self.at, slot=self._name(slot), source=self._name(source))

    def merge(self, slots: tuple[Word, ...] | None) -> Clause:
        return fact_clauses.Merge(self.at, slots=slots or ())

    def reach(self, scope: Token, gap: Pattern | None) -> dict[str, object]:
        return {"scope": self._name(scope), "gap": gap}

    def settings(self, *parts: Token) -> _Settings:
        return tuple(zip(map(self._name, parts[::2]), map(self.word, parts[1::2]), strict=True))

    def capture(self, slot: Token, pattern: Pattern) -> Pattern:
        return syntax.Capture((pattern,), Word(slot[:-1], self._place(slot)))

    def example(self, keyword: Token, text: Token, gives: Token | None, fails: Token | None) -> rules.Example:
        texts = self._marked(text), self.at, gives and self._marked(gives)
        return rules.Example(*texts, fails and fails[1:-1], keyword == "counterexample")

    def contexts(self, *contexts: Context) -> _Contexts:
        return contexts

    def context(self, negated: Token | None, where: Token, pattern: Pattern) -> Context:
        return Context(str(where), pattern, negated is None)

    def names(self, *names: Token) -> tuple[Word, ...]:
        return tuple(map(self._name, names))

    def choice(self, *items: Pattern) -> Pattern:
        return syntax.Choice(items)

    def sequence(self, *items: Pattern) -> Pattern:
        return syntax.Sequence(items)

    def repeat(self, item: Pattern, quantifier: Token) -> Pattern:
        try:
            return repeated(item, quantifier)
        except SyntaxProblem as problem:
            raise Rejected(problem.message, self._place(quantifier), problem.hint) from None

    def filter(self, first: Pattern, operator: Token, second: Pattern) -> Pattern:
        return syntax.Filter(first, second, operator == "and")

    def word(self, token: Token) -> Word:
        if len(token) == 2:
            raise Rejected(
                tr("a word cannot be empty"),
                self._place(token),
                tr("remove it, or use ? for an optional part"),
            )
        return Word(_ESCAPE.sub(lambda m: _ESCAPED.get(m[1], m[1]), token[1:-1]), self._place(token))

    def ref(self, token: Token) -> Pattern:
        return syntax.Ref(token[1:], self._place(token))

    def regex(self, token: Token) -> Pattern:
        try:
            return syntax.Regex(token[1:-1], parse_regex(token[1:-1]), self._place(token))
        except SyntaxProblem as problem:
            raise Rejected(problem.message, self._place(token, 1 + problem.offset), problem.hint) from None

    def tag(self, feature: Token, values: tuple[Word, ...]) -> Pattern:
        return syntax.Tag(str(feature), values)

    def special(self, name: Token) -> Pattern:
        return syntax.Special(str(name))
