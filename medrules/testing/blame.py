"""Which edits caused a change, judged from the two traces around it."""

from collections import defaultdict
from collections.abc import Iterator

from medrules.dsl import syntax
from medrules.dsl.rules import Rule
from medrules.engine import Analysis
from medrules.project.sources import Sources
from medrules.testing.causes import Cause

# Matching and then losing changes no result.
_IDLE = ("candidate", "overridden", "overlapped", "misaligned")
# Kind, start, end, rule and detail: an event without its place in a file, which any edit above it moves.
_Step = tuple[str, int, int, str, str]


class Blame:
    def __init__(self, before: Sources, after: Sources, edits: list[Cause]) -> None:
        self._edits = edits
        self._fold = after.normaliser.key
        self._others = [edit for edit in edits if edit.kind != "term"]
        self._terms: dict[str, list[Cause]] = defaultdict(list)
        for edit in edits:
            for key in edit.keys if edit.kind == "term" else ():
                self._terms[key].append(edit)
        self._uses: dict[str, set[str]] = defaultdict(set)
        for sources in (before, after):
            for rule in sources.rules:
                self._uses[rule.name] |= _references(sources, rule)

    def __call__(self, traces: tuple[Analysis, Analysis], start: int, end: int) -> tuple[Cause, ...]:
        """The edits behind the change at `start`..`end`; empty when none can be singled out."""
        old, new = (set(_steps(trace, start, end)) for trace in traces)
        words = " ".join(_words(traces, start, end))
        names = {
            self._fold(mention.concept.name)
            for trace in traces
            for mention in trace.mentions
            if mention.concept and mention.start < end and start < mention.end
        }
        return (
            self._suspects(old ^ new, words, set())
            or self._suspects(old | new, words, names)
            or tuple(edit for edit in self._others if edit.kind == "setting")
            # Rules read the terms of a label as a list, which leaves no step of its own.
            or tuple(sorted({edit for key, edits in self._terms.items() if key in words for edit in edits}))
            or tuple(self._edits if len(self._edits) == 1 else ())
        )

    def _suspects(self, steps: set[_Step], words: str, names: set[str]) -> tuple[Cause, ...]:
        rules = {rule for _, _, _, rule, _ in steps}
        used = {name for rule in rules for name in self._uses.get(rule, ())}
        keys = names | {detail for _, _, _, rule, detail in steps if not rule}
        found = {edit for key in keys for edit in self._terms.get(key, ())}
        for edit in self._others:
            word = edit.kind == "word" and edit.within in used and edit.keys[0] in words
            if word or edit.name in {"rule": rules, "pattern": used}.get(edit.kind, ()):
                found.add(edit)
        return tuple(sorted(found))


def _steps(trace: Analysis, start: int, end: int) -> Iterator[_Step]:
    heading = None
    for event in trace.events:
        first, last = event.about or (event.start, event.end)
        if event.kind == "section" and event.start <= start:
            heading = event.kind, event.start, event.end, event.rule, event.detail
        elif first < end and start < last and event.kind not in _IDLE:
            yield event.kind, event.start, event.end, event.rule, event.detail
    if heading:
        yield heading


def _words(traces: tuple[Analysis, Analysis], start: int, end: int) -> Iterator[str]:
    """The folded sentences at a span, as written and with each word in its dictionary form."""
    for sentence in (sentence for trace in traces for sentence in trace.sentences):
        first, last = sentence.original(0, len(sentence.text))
        if first < end and start < last:
            yield sentence.text
            yield "".join(token.base or token.surface for token in sentence.tokens)


def _references(sources: Sources, rule: Rule) -> set[str]:
    names: set[str] = set()
    pending = [pattern for clause in rule.clauses for pattern in clause.patterns()]
    while pending:
        fresh = {part.name for part in syntax.walk(pending.pop()) if isinstance(part, syntax.Ref)} - names
        names |= fresh
        pending += [sources.patterns[name].pattern for name in fresh if name in sources.patterns]
    return names
