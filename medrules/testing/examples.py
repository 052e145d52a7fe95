"""Running the examples of one rule."""

import dataclasses
import re

from medrules.dsl.clauses import Ignore
from medrules.dsl.fact_clauses import Anchor
from medrules.dsl.marks import Mark, marked, read_marks
from medrules.dsl.rules import Example, Rule
from medrules.engine import (
    CONCEPT_STEPS,
    FACT_STEPS,
    Analysis,
    Event,
    Extractor,
    Given,
    head_start,
    tail_end,
    templates_of,
)
from medrules.lexicon.model import Concept, Lexicon
from medrules.messages import tr
from medrules.model.diagnostics import Location
from medrules.model.documents import Annotation
from medrules.model.results import MODALITIES, Mention
from medrules.testing.fact_answers import mismatch, stated
from medrules.testing.outcomes import Outcome, outcome

# The steps by which a rule takes effect, as against matching and then losing.
_EFFECTS = {
    *("selected", "excluded", "ignored", "join", "take", "absorb", "stop"),
    *("cue", "skip", "link", "barrier", "decided", "section", "phrase"),
    *CONCEPT_STEPS,
    *FACT_STEPS,
    *("answer", "close", "cut", "aside", "item", "bullet", "define"),
}
# Full-width brackets are plain text, so an answer typed with the IME on would go unchecked.
_WIDE_MARK = re.compile(rf"(?:］[(（]|\]（)(?:{'|'.join(MODALITIES)})")
# What was found, and what is wrong with it.
_Result = tuple[str, str]


def run_example(extractor: Extractor, rule: Rule, example: Example) -> Outcome:
    run = {"phrase": _phrases, "template": _template, "fact": _slots}.get(rule.kind, _mentions)
    actual, problem = run(extractor, rule, example)
    expected = example.gives or example.text
    return outcome(example.at, rule.name, example.text, expected, actual, problem, example.fails is not None)


def exercised_by(extractor: Extractor, rule: Rule, example: Example) -> set[Location]:
    """The places of the clauses, of any rule, that take effect in an example."""
    if rule.kind == "template":
        return set()
    return {event.at for event in _effects(_analyse(extractor, rule, example).events) if event.at}


def _effects(events: list[Event]) -> list[Event]:
    # An import may bring the very term that a match rule's example uses, which is no fault of the rule.
    imported = {
        (event.start, event.end, event.label)
        for event in events
        if event.kind == "selected" and event.at and event.at.path.startswith("lexicons/imported/")
    }
    return [
        event
        for event in events
        if event.kind in _EFFECTS
        or (event.kind == "candidate" and (event.start, event.end, event.label) in imported)
    ]


def _unless_fired(rule: Rule, example: Example, events: list[Event]) -> str:
    fired = any(event.rule == rule.name for event in _effects(events))
    return (
        ""
        if fired or example.counter or rule.extends
        else tr("the result is right, but rule {rule} had no part in it", rule=rule.name)
    )


def _label(extractor: Extractor, rule: Rule, mark: Mark) -> str:
    known = extractor.sources.project.config.labels
    return next((note for note in mark.notes if note in known), rule.targets[0])


def _analyse(extractor: Extractor, rule: Rule, example: Example) -> Analysis:
    if rule.kind == "phrase":
        analysis = extractor.analyse(example.text.replace("/", ""), Given((), "example", grow=False))
        for sentence in analysis.sentences:
            extractor.phrases(sentence)
        return analysis
    text, marks = read_marks(example.text)
    if example.gives is None or rule.kind == "fact":
        return extractor.analyse(text)
    spans = [Annotation(mark.start, mark.end, _label(extractor, rule, mark)) for mark in marks]
    if rule.kind != "exclude":
        return extractor.analyse(text, Given(spans, "example", grow=True))
    # Exclusions act on candidates, so the marks become terms, of the source that the rule names.
    source = next((clause.source for clause in rule.clauses if isinstance(clause, Ignore)), "example")
    terms = [Concept(text[span.start : span.end], text[span.start : span.end], span.label) for span in spans]
    return _with_lexicon(extractor, Lexicon("example", "", {"name": source}, terms)).analyse(text)


def _mentions(extractor: Extractor, rule: Rule, example: Example) -> _Result:
    if _WIDE_MARK.search(example.gives or example.text):
        return "", tr("a mark is full-width: type [ ] and ( ) with the IME off")
    text, _ = read_marks(example.text)
    wanted_text, wanted = read_marks(example.gives or example.text)
    if wanted_text != text:
        return "", tr("the texts before and after `gives` differ in more than their marks")
    analysis = _analyse(extractor, rule, example)
    labels = {*rule.targets, *(_label(extractor, rule, mark) for mark in wanted)}
    found = [mention for mention in analysis.mentions if mention.label in labels]
    if [(mention.start, mention.end) for mention in found] != [(mark.start, mark.end) for mark in wanted]:
        return marked(text, found), tr("the spans differ")
    for mark, mention in zip(wanted, found, strict=True):
        if wrong := [note for note in mark.notes if note not in (facts := _facts(mention))]:
            pairs = [fact for fact in facts if "=" in fact and any("=" in note for note in wrong)]
            return " ".join([marked(text, found), *pairs]), tr(
                "{mention} is not {wrong}", mention=mention.text, wrong=", ".join(wrong)
            )
    return marked(text, found), _unless_fired(rule, example, analysis.events)


def _slots(extractor: Extractor, rule: Rule, example: Example) -> _Result:
    analysis = _analyse(extractor, rule, example)
    facts = [fact for fact in analysis.facts if fact.type == rule.type]
    if example.gives is None and not example.counter:
        return stated(facts), tr('say what the example gives: gives "slot=value"')
    problem = mismatch(example.gives or "none", facts)
    # A rule with no anchor serves the others of its type, and may leave no step of its own.
    is_anchored = any(isinstance(clause, Anchor) for clause in rule.clauses)
    return stated(facts), problem or (_unless_fired(rule, example, analysis.events) if is_anchored else "")


def _with_lexicon(extractor: Extractor, lexicon: Lexicon) -> Extractor:
    sources = extractor.sources
    overlay = {**sources.overlay, lexicon.path: ""}
    return Extractor(dataclasses.replace(sources, lexicons=[lexicon, *sources.lexicons], overlay=overlay))


def _facts(mention: Mention) -> list[str]:
    """Everything that a mark's parentheses may say of this mention."""
    attributes = mention.attributes
    facts = [mention.label, mention.modality, attributes.subject, attributes.time, mention.section or ""]
    # `positive` means the patient's own finding, unless a mark also names the subject.
    facts += [attributes.certainty] * (attributes.certainty != "positive" or attributes.subject == "patient")
    facts += [f"type={attributes.type}"] * bool(attributes.type)
    if concept := mention.concept:
        facts += [f"concept={concept.name}", f"match={concept.match}", *map("=".join, concept.codes.items())]
        facts += [f"modifier={modifier.text}" for modifier in concept.modifiers]
    return facts if concept else [*facts, "concept=none"]


def _phrases(extractor: Extractor, rule: Rule, example: Example) -> _Result:
    text = example.text.replace("/", "")
    analysis = _analyse(extractor, rule, example)
    words, links = [], []
    for sentence in analysis.sentences:
        phrases = extractor.phrases(sentence)
        texts = [text[slice(*sentence.token_span(phrase.first, phrase.last))] for phrase in phrases]
        words += texts
        links += [
            f"{word}→{texts[phrase.head]}"
            for word, phrase in zip(texts, phrases, strict=True)
            if phrase.head >= 0
        ]
    if "/".join(words) != example.text:
        return "/".join(words), tr("the phrases differ")
    if example.gives is not None and example.gives not in links:
        return " ".join(links), tr("the head differs")
    return example.gives or example.text, _unless_fired(rule, example, analysis.events)


def _template(extractor: Extractor, rule: Rule, example: Example) -> _Result:
    text, marks = read_marks(example.text)
    template = templates_of(extractor.sources.rules)[rule.name]
    contexts: list[str] = []
    spans = [Annotation(mark.start, mark.end, extractor.sources.labels[0]) for mark in marks]
    for sentence in extractor.analyse(text, Given(spans, "example", grow=False), trace=False).sentences:
        for span in sentence.spans:
            phrases = extractor.phrases(sentence)
            start, end = sentence.original(span.start, span.end)
            firsts = filter(None, (head_start(units, phrases, span.first) for units in template.heads))
            lasts = list(filter(None, (tail_end(units, phrases, span.last) for units in template.tails)))
            for left, right in (sentence.token_span(first, last) for first in firsts for last in lasts):
                contexts.append(f"{text[left:start]}[{text[start:end]}]{text[end:right]}")
    if (example.gives or example.text) in contexts:
        return example.gives or example.text, ""
    return " ".join(dict.fromkeys(contexts)), tr("no head and tail of the template give this")
