"""The facts of one sentence. Of anchors of one type that overlap, the leftmost wins, then the longest."""

import re
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Any, cast

from msgspec.structs import replace

from medrules.dsl.clauses import When
from medrules.dsl.fact_clauses import SCOPES, Anchor
from medrules.engine.compiled import Hit
from medrules.engine.facts.drafts import Draft, Filled
from medrules.engine.facts.marks import marked_tokens
from medrules.engine.facts.reach import Reach
from medrules.engine.facts.rules import FactClause, FactRule, FactRules
from medrules.engine.facts.values import AS_WRITTEN, Value
from medrules.engine.scanner import Scan, precedence
from medrules.engine.sentence import Sentence, Span
from medrules.engine.stages.modality import decide
from medrules.engine.stages.phrases import Chunker
from medrules.engine.tables import Tables
from medrules.model.results import AXES, AXIS_OF

_Slots = dict[str, Filled]
# How many facts one anchor may give, so that lists of lists cannot multiply without end.
_MOST_SPREAD = 64
_OTHER_SLOT = re.compile(r"\{([\w-]+)\}")
_first = attrgetter("first")


def find_facts(sentence: Sentence, rules: FactRules, tables: Tables, chunk: Chunker) -> list[Draft]:
    tokens = marked_tokens(sentence)
    scan = rules.anchors.scan(tokens)
    if Anchor not in scan:
        return []
    marked = replace(sentence, tokens=tokens)
    finder = _Finder(sentence, marked, scan, rules, tables)
    drafts: list[Draft] = []
    taken: dict[object, int] = {}
    for hit in sorted(scan[Anchor], key=precedence):
        rule = rules.by_name[hit.by.name]
        # The sentence's section is not known yet, so a rule for some sections displaces only itself.
        rivals = rule if rule.sections else rule.type
        is_free = hit.first >= taken.get(rule.type, 0) and hit.first >= taken.get(rivals, 0)
        if is_free and hit.by.allows(marked, hit.first, hit.last) and (found := finder.facts_at(hit, rule)):
            drafts += found
            taken[rivals] = hit.last
    _borrow_modality(sentence, drafts, tables, chunk)
    return drafts


class _Finder:
    def __init__(
        self, plain: Sentence, marked: Sentence, scan: Scan, rules: FactRules, tables: Tables
    ) -> None:
        self._rules = rules
        self._sentence = marked
        self._tables = tables
        self._reach = Reach(plain, marked)
        self._reach.add(scan)
        self._mentions = {span.first: span for span in plain.spans}

    def facts_at(self, anchor: Hit[Any], rule: FactRule) -> list[Draft]:
        sentence, present = self._sentence, self._reach.hits
        if scanner := self._rules.surroundings.get(rule.type):
            self._reach.search(scanner)
        # Most anchors come to nothing, which the clauses for one needed slot are enough to show.
        for needed in rule.needs:
            if needed.isdisjoint(cast(FactClause[Any], anchor.by).slots):
                for clause in filter(present.__contains__, rule.withs):
                    if not needed.isdisjoint(clause.slots) and self._may_reach(clause, anchor):
                        break
                else:
                    return []
        withs = [clause for clause in rule.withs if clause in present and self._may_reach(clause, anchor)]
        spread = self._fill(anchor, rule, {})
        for clause in withs:
            spread = [more for slots in spread for more in self._with(clause, anchor, rule, slots)]
            del spread[_MOST_SPREAD:]
        drafts = []
        words = sentence.stretch(anchor)
        for slots in spread:
            if any(map(slots.keys().isdisjoint, rule.needs)) or self._is_excepted(anchor, rule, slots):
                continue
            draft = Draft(rule, anchor.first, anchor.last, words.start, words.end, slots)
            if sentence.tracing:
                self._note(draft, anchor)
            for cue in rule.cues:
                value = cue.clause.value.text
                wanted = cue in present and AXIS_OF[value] not in draft.cued
                if wanted and (hits := self._near(cue, anchor, slots)):
                    draft.cued[AXIS_OF[value]] = value
                    if sentence.tracing:
                        sentence.note_hit("fact-cue", hits[0], detail=value)
            if events := sentence.passage.events:
                draft.last_step = events[-1]
            drafts.append(draft)
        return drafts

    def _may_reach(self, clause: FactClause[Any], anchor: Hit[Any]) -> bool:
        return clause.scope not in SCOPES or bool(self._reach.around(clause, anchor.first, anchor.last))

    def _near(self, clause: FactClause[Any], anchor: Hit[Any], slots: _Slots) -> list[Hit[Any]]:
        around = anchor if clause.scope in SCOPES else slots.get(clause.scope)
        return self._reach.around(clause, around.first, around.last) if around else []

    def _with(self, clause: FactClause[Any], anchor: Hit[Any], rule: FactRule, slots: _Slots) -> list[_Slots]:
        if not clause.slots.isdisjoint(slots):
            return [slots]
        hits = self._near(clause, anchor, slots)[: None if clause.clause.each else 1]
        return [more for hit in sorted(hits, key=_first) for more in self._fill(hit, rule, slots)] or [slots]

    def _is_excepted(self, anchor: Hit[Any], rule: FactRule, slots: _Slots) -> bool:
        for clause in rule.exceptions:
            if clause in self._reach.hits and (hits := self._near(clause, anchor, slots)):
                if self._sentence.tracing:
                    self._sentence.note_hit("unless", hits[0], detail=rule.type)
                return True
        return False

    def _fill(self, hit: Hit[Any], rule: FactRule, known: _Slots) -> list[_Slots]:
        """The slots after a match. A slot that it captures several times gives a fact for each."""
        sentence, clause = self._sentence, cast(FactClause[Any], hit.by)
        capturer = clause.capturer
        captured = capturer.captures(tuple(sentence.tokens[hit.first : hit.last])) if capturer else ()
        if captured is None:
            return []
        offset = sentence.bounds[hit.first]
        first_choice = dict(known)
        further: dict[str, list[Filled]] = {}
        for name, start, end in captured:
            filled = self._read(rule, name, offset + start, offset + end, clause)
            if filled and first_choice.setdefault(name, filled) is not filled:
                further.setdefault(name, [first_choice[name]]).append(filled)
        spread = [first_choice]
        for name, choices in further.items():
            spread = [slots | {name: filled} for slots in spread for filled in choices][:_MOST_SPREAD]
        for name, word in clause.clause.settings:
            for slots in spread:
                value = self._set(rule, name.text, word.text, slots)
                if name.text in slots:
                    slots[name.text] = replace(slots[name.text], value=value)
                else:
                    slots[name.text] = Filled(value, clause)
        return spread

    def _read(self, rule: FactRule, name: str, start: int, end: int, by: FactClause[Any]) -> Filled | None:
        sentence = self._sentence
        if (reader := rule.readers.get(name)) is None:
            return None
        first, last = bisect_right(sentence.bounds, start) - 1, bisect_left(sentence.bounds, end)
        words, span = sentence.text[start:end], self._mentions.get(first)
        if (value := reader.read(words)) is None:
            return None
        if span and not (span.last == last and start <= span.start and span.end <= end):
            span = None
        if value == AS_WRITTEN and "concept" in reader.means:
            if span is None and words in self._tables.terms:
                value = self._tables.terms.winner(words).concept.name
            elif span and span.concept and span.concept.match != "broader":
                value = span.concept.name
        return Filled(value, by, start, end, first, last, span.start if span else None)

    def _set(self, rule: FactRule, name: str, text: str, slots: _Slots) -> Value:
        """`{slot}` in the text stands for that slot's value."""
        text = _OTHER_SLOT.sub(lambda other: str(slots[other[1]].value) if other[1] in slots else "", text)
        value = rule.readers[name].read(self._tables.normaliser.key(text)) if name in rule.readers else None
        return text if value is None or isinstance(value, str) else value

    def _note(self, draft: Draft, anchor: Hit[Any]) -> None:
        passage = self._sentence.passage
        passage.note("fact", draft.start, draft.end, "", anchor.by, detail=draft.rule.type)
        for name, slot in draft.slots.items():
            if slot.start < slot.end:
                passage.note("slot", slot.start, slot.end, "", slot.by, detail=name)
            else:
                passage.note("set", draft.start, draft.end, "", slot.by, detail=f"{name}={slot.value}")


def _borrow_modality(sentence: Sentence, drafts: list[Draft], tables: Tables, chunk: Chunker) -> None:
    """For `like LABEL`: the anchors of each type are read as if they were the only mentions."""
    borrowers: dict[tuple[str, str], list[Draft]] = {}
    for draft in drafts:
        for label, axes in draft.rule.likes:
            is_label = label not in draft.rule.readers and label in tables.labels
            # Only certainty has cues that the scan does not find.
            if is_label and ("certainty" in axes or _has_cue(sentence, axes)):
                borrowers.setdefault((draft.rule.type, label), []).append(draft)
    for (_, label), some in borrowers.items():
        if all(map(_follows_a_mention, some)):
            continue
        spans = {each.first: Span(each.start, each.end, each.first, each.last, label, ()) for each in some}
        passage = replace(
            sentence.passage, reading=replace(sentence.passage.reading, spans=list(spans.values()))
        )
        decide(replace(sentence, passage=passage), tables, chunk)
        sentence.passage.reading.asked = passage.reading.asked
        for draft in some:
            draft.borrowed = spans[draft.first].verdicts | draft.borrowed


def _follows_a_mention(draft: Draft) -> bool:
    """Whether the first `like` is a slot that holds a mention, and so leaves the others nothing to say."""
    source, axes = draft.rule.likes[0]
    slot = draft.slots.get(source)
    return slot is not None and slot.mention is not None and len(set(axes)) == len(AXES)


def _has_cue(sentence: Sentence, axes: tuple[str, ...]) -> bool:
    return any(hit.by.clause.axis in axes for hit in sentence.scan.get(When, ()))
