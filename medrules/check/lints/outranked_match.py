from collections.abc import Iterator

from medrules.check import trials
from medrules.check.arenas import Rival, rivals
from medrules.check.frames import frames
from medrules.check.lint import Files, Lint
from medrules.check.marking import marked, quote
from medrules.check.reach import affected
from medrules.check.spelling import speller
from medrules.check.subject import Subject
from medrules.check.words import surfaces_of
from medrules.dsl.clauses import Drop
from medrules.dsl.syntax import Word
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.model.diagnostics import Diagnostic, Witness


def find(subject: Subject) -> Iterator[Diagnostic]:
    words = speller(subject)
    everyone = rivals(subject).values()
    matched = [
        (rival, part, words.key(part.text))
        for rival in everyone
        if rival.rule.kind == "match"
        for part, _ in words.alternatives(rival.pattern)
        if isinstance(part, Word)
    ]
    keys = {key for _, _, key in matched}
    own = (it for it in subject.sources.lexicons if it.path not in subject.imported)
    terms = {it.key: it for lexicon in own for it in surfaces_of(subject, lexicon, keys)}
    drops = [it for it in everyone if isinstance(it.clause, Drop) and not it.clause.contexts]
    dropped = {key: it for it in drops for key in words.spellings(it.pattern)}
    for suppressed in subject.sources.lists.get(EXCLUDED_TERMS, ()):
        dropped.pop(words.key(suppressed.text), None)
    for rival, word, key in matched:
        changed = affected(subject, rival)
        term = terms.get(key)
        others = set(subject.sources.labels) - {rival.rule.labels[0].text}
        by_term = term and term.concept.label in others and (changed or subject.examines(term.lexicon.path))
        by_drop = key in dropped and (changed or affected(subject, dropped[key]))
        if (by_term or by_drop) and (finding := _try(subject, rival, word)):
            yield finding


def _try(subject: Subject, rival: Rival, word: Word) -> Diagnostic | None:
    label = rival.rule.labels[0].text
    found = None
    for frame in frames(subject, rival, rival.arenas[0], word.text):
        analysis = trials.run(subject, frame, "found")
        if trials.acts(analysis, rival, frame):
            return None
        here = [it for it in analysis.events if (it.start, it.end) == frame.word]
        for event in here if any(it.at == rival.at for it in here) else ():
            dropping = rivals(subject).get(event.at) if event.at and event.kind == "excluded" else None
            if dropping and event.label == label and not dropping.clause.contexts:
                spelt = speller(subject).spellings(dropping.pattern).get(speller(subject).key(word.text))
                why, places = f"rule {event.rule} always drops it", [spelt.at] if spelt else []
            elif event.kind == "selected" and not event.rule and event.label != label:
                why, places = f"it is a term of {event.label}, and a term comes before any rule", []
            else:
                continue
            if event.at and event.at.path not in subject.passed_over and found is None:
                start, end = frame.word
                otherwise = f"{frame.text[:start]}[{word.text}]({label}){frame.text[end:]}"
                witness = Witness(frame.text, marked(frame.text, analysis.mentions), otherwise, event.at)
                message = f"{quote(word.text)} never gives {label} in rule {rival.rule.name}: {why}"
                hint = "remove one of the two, or narrow it with a context in an `exclude` rule"
                found = LINT.finding(message, word.at, hint, [*places, rival.at, event.at], witness=witness)
    return found


_RULES = 'match vague -> disease:\n    "障害" | "発症"\n\nexclude everyday:\n    drop "発症"\n'
LINT = Lint(
    "MR110",
    "outranked-match",
    "warning",
    "A word of a `match` rule never becomes a mention of its label: a lexicon has it under another label, "
    "or an exclusion always drops it.",
    Files(_RULES),
    Files(_RULES.replace(' | "発症"', "")),
    find,
)
