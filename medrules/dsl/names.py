"""Checks of the names that rules use, across the files of a profile."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from medrules.dsl import clauses, syntax
from medrules.dsl.clauses import Clause
from medrules.dsl.fact_types import check_facts, check_only_in_facts
from medrules.dsl.rules import NamedPattern, Rule, RuleFile
from medrules.dsl.syntax import Pattern, Word
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location, suggest, suggest_label, suggest_value
from medrules.model.results import AXES, AXIS_OF
from medrules.text.tokens import known_forms, known_parts_of_speech

MAX_SIZE = 20_000
MAX_DEPTH = 100
_NAMING = (syntax.Ref, syntax.Tag, syntax.Capture)
_SEE_MENTIONS = (clauses.Scoped, clauses.Item, clauses.Aside, clauses.Define)


def check_names(
    files: Sequence[RuleFile], lists: Mapping[str, Sequence[Word]], labels: Collection[str]
) -> list[Diagnostic]:
    """`lists` has every word list, from rule files and lexicons alike."""
    rules = [rule for file in files for rule in file.rules]
    named = [pattern for file in files for pattern in file.patterns]
    patterns = {pattern.name: pattern for pattern in reversed(named)}
    known = {*lists, *labels, *patterns}
    problems = [*_repeated(rules, "rule"), *_repeated(named, deferred("pattern"))]
    for pattern in named:
        if pattern.name in lists or pattern.name in labels:
            message = tr("{pattern} names both a pattern and a list or label", pattern=pattern.name)
            places = [listed.at for file in files for listed in file.lists if listed.name == pattern.name]
            places += [word.at for word in lists.get(pattern.name, ())]
            related = tuple({at.path: at for at in reversed(places)}.values())
            problems.append(
                Diagnostic("duplicate-name", message, pattern.at, tr("rename one"), related=related)
            )

    sizes = _Sizes(patterns)
    used = [(pattern.at, pattern.pattern) for pattern in named]
    used += [(clause.at, part) for rule in rules for clause in rule.clauses for part in clause.patterns()]
    naming: list[Pattern] = []
    for at, part in used:
        names = [each for each in syntax.walk(part) if type(each) in _NAMING]
        naming += names
        problems += _check_pattern(names, known, labels)
        problems += sizes.check(part, at)
    templates = {rule.name: rule for rule in rules if rule.kind == "template"}
    for rule in rules:
        problems += _unknown(rule.labels, labels, deferred("label"))
        if rule.kind == "template":
            problems += _check_parent(rule, templates)
        else:
            problems += _unknown([rule.extends], labels, deferred("label"))
        for clause in rule.clauses:
            problems += _check_clause(clause, labels)
            problems += _check_tokenless(clause, patterns)
            problems += _check_plain_words(clause, lists, known)
    problems += check_facts(rules, patterns, labels)
    if any(map(syntax.is_for_facts, naming)):
        problems += check_only_in_facts(rules, patterns)
    return list(dict.fromkeys(problems))


def _unknown(
    words: Iterable[Word | None], known: Collection[str], what: str, name: str = ""
) -> list[Diagnostic]:
    return [
        Diagnostic(
            name or f"unknown-{what}",
            tr("unknown {what} {word}", what=tr(what), word=word.text),
            word.at,
            {"label": suggest_label, "value": suggest_value}.get(what, suggest)(word.text, known),
        )
        for word in words
        if word and word.text not in known
    ]


def _repeated(items: Iterable[Rule | NamedPattern], what: str) -> Iterator[Diagnostic]:
    first: dict[str, Location] = {}
    for item in items:
        if first.setdefault(item.name, item.at) != item.at:
            message = tr("there is already a {what} named {name}", what=tr(what), name=item.name)
            yield Diagnostic(
                "duplicate-name", message, item.at, tr("rename one"), related=(first[item.name],)
            )


def _check_pattern(
    parts: list[Pattern], known: Collection[str], labels: Collection[str]
) -> Iterator[Diagnostic]:
    for part in parts:
        if isinstance(part, syntax.Ref) and part.name not in known:
            hint = suggest(f"@{part.name}", (f"@{name}" for name in known))
            hint = hint or tr('define it: list {part} = "word"', part=part.name)
            message = tr("there is no list or pattern @{name}", name=part.name)
            yield Diagnostic("undefined-list", message, part.at, hint, subject=part.name)
        elif isinstance(part, syntax.Tag) and part.feature == "mention":
            yield from _unknown(part.values, labels, deferred("label"))
        elif isinstance(part, syntax.Tag) and part.feature == "pos":
            yield from _unknown(
                part.values, known_parts_of_speech(), deferred("part of speech"), "unknown-pos"
            )
        elif isinstance(part, syntax.Tag):
            yield from _unknown(part.values, known_forms(), deferred("inflected form"), "unknown-pos")


def _check_clause(clause: Clause, labels: Collection[str]) -> Iterator[Diagnostic]:
    match clause:
        case clauses.Absorb():
            yield from _unknown([clause.label], labels, deferred("label"))
        case clauses.Surrounding():
            yield from _unknown(clause.units, clauses.UNITS, deferred("unit"), "unknown-value")
        case clauses.Sets() | clauses.AppendWhen():
            yield from _unknown([clause.value], AXIS_OF, deferred("value"))
        case clauses.Respell():
            yield from _unknown(
                [clause.written_measure], clauses.MEASURES, deferred("measure"), "unknown-value"
            )
        case clauses.When():
            yield from _unknown([clause.value], AXIS_OF, deferred("value"))
            yield from _unknown([clause.negated], AXES["certainty"], deferred("certainty"), "unknown-value")
            yield from _check_scope(clause, clause.value)
        case clauses.Obstacle():
            yield from _unknown([clause.written_axis], AXES, deferred("axis"), "unknown-value")
            yield from _check_scope(clause, clause.written_axis)
    if not isinstance(clause, _SEE_MENTIONS) and syntax.MENTION in clause.patterns():
        message = tr("only modality clauses, `item`, `aside` and `define` know where the mentions are")
        yield Diagnostic("unknown-value", message, clause.at, tr("write a pattern in place of `mention`"))


def _check_tokenless(clause: Clause, patterns: Mapping[str, NamedPattern]) -> Iterator[Diagnostic]:
    """Some patterns are tried on text that has no tokens."""
    for context in clause.contexts:
        parts = syntax.written_out(context.pattern, patterns) if context.where == "near" else ()
        if not all(isinstance(part, Word | syntax.Ref | syntax.Choice) for part in parts):
            hint = tr('write "word" | "word", or @list')
            yield Diagnostic("unknown-value", tr("`near` takes only words and lists"), clause.at, hint)
    on_characters = isinstance(clause, clauses.Answer | clauses.Bullet)
    if on_characters and any(
        isinstance(part, syntax.Tag) for part in syntax.written_out(clause.pattern, patterns)
    ):
        message = tr(
            "`{keyword}` reads characters, which have no part of speech or form", keyword=clause.keyword
        )
        yield Diagnostic("unknown-value", message, clause.at, tr("use words and regexes"))


def _check_plain_words(
    clause: Clause, lists: Collection[str], known: Collection[str]
) -> Iterator[Diagnostic]:
    """These clauses look words up, so they cannot use a pattern that only matches them."""
    uses_table = isinstance(clause, clauses.Widen) and not clause.words
    if not (uses_table or isinstance(clause, clauses.Equate | clauses.Overlook)):
        return
    parts = list(syntax.walk(clause.pattern))
    if (
        isinstance(clause, clauses.Equate)
        and parts[1:]
        and any(isinstance(part, syntax.Ref) for part in parts)
    ):
        message = tr("`equate` takes one list, or else words")
        yield Diagnostic("unknown-value", message, clause.at, tr("write a clause for each list"))
    patterns = [clause.pattern] if uses_table else clause.patterns()
    for part in (part for pattern in patterns for part in syntax.walk(pattern)):
        is_list = isinstance(part, syntax.Ref) and (part.name in lists or part.name not in known)
        if not (is_list or isinstance(part, Word | syntax.Choice)):
            message = tr("this `{keyword}` takes only words and lists", keyword=clause.keyword)
            yield Diagnostic("unknown-value", message, clause.at, tr('write "word" | "word", or @list'))
            return


def _check_scope(clause: clauses.Scoped, names_axis: Word | None) -> Iterator[Diagnostic]:
    yield from _unknown([clause.written_scope], clauses.SCOPES, deferred("scope"), "unknown-value")
    if names_axis and clause.scope == "predicate" and clause.axis in AXES and clause.axis != "certainty":
        message = tr("a predicate sets certainty, not {axis}", axis=clause.axis)
        hint = tr("say where the cue stands, such as `in earlier` or `in next`")
        yield Diagnostic("unknown-value", message, names_axis.at, hint)


def _check_parent(rule: Rule, templates: Mapping[str, Rule]) -> Iterator[Diagnostic]:
    yield from _unknown([rule.extends], templates, deferred("template"), "unknown-value")
    parent: Rule | None = rule
    for _ in templates:
        parent = templates.get(parent.extends.text) if parent and parent.extends else None
        if parent is rule:
            yield Diagnostic(
                "circular-pattern",
                tr("{rule} extends itself", rule=rule.name),
                rule.at,
                tr("remove one `extends`"),
            )
            return


class _Refused(Exception):
    pass


class _Sizes:
    """Sizes of patterns with their references and repeats written out, which is what gets compiled."""

    def __init__(self, patterns: Mapping[str, NamedPattern]) -> None:
        self._patterns = patterns
        self._measured: dict[str, tuple[int, int]] = {}

    def check(self, pattern: Pattern, at: Location) -> list[Diagnostic]:
        try:
            size, depth = self._measure(pattern, (), 0)
        except _Refused as refused:
            if refused.args:
                return list(refused.args)
            size, depth = 0, MAX_DEPTH + 1
        if size <= MAX_SIZE and depth <= MAX_DEPTH:
            return []
        message = tr(
            "written out, this pattern has over {max_size:,} parts or nests over {max_depth} deep",
            max_size=MAX_SIZE,
            max_depth=MAX_DEPTH,
        )
        return [Diagnostic("pattern-too-large", message, at, tr("use fewer nested repeats and references"))]

    def _measure(self, pattern: Pattern, within: tuple[str, ...], level: int) -> tuple[int, int]:
        if level > MAX_DEPTH:
            raise _Refused
        if isinstance(pattern, syntax.Ref) and (named := self._patterns.get(pattern.name)):
            if named.name in within:
                message = tr("@{named} is defined through itself", named=named.name)
                raise _Refused(
                    Diagnostic("circular-pattern", message, pattern.at, tr("use + or * to repeat"))
                )
            if named.name not in self._measured:
                self._measured[named.name] = self._measure(named.pattern, (*within, named.name), level + 1)
            size, depth = self._measured[named.name]
            return size, depth + 1
        size, depth = 1, 0
        for child in syntax.children(pattern):
            child_size, child_depth = self._measure(child, within, level + 1)
            size, depth = size + child_size, max(depth, child_depth)
        if isinstance(pattern, syntax.Repeat):
            size *= pattern.most or pattern.least + 1
        return size, depth + 1
