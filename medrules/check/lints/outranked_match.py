from medrules.check import trials
from medrules.check.active_clause import ActiveClause
from medrules.check.affected import affected
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.marking import marked, quote
from medrules.check.profile import CheckedProfile
from medrules.check.surfaces import surfaces_of
from medrules.check.trial_sentences import trial_sentences
from medrules.dsl.clauses import Drop
from medrules.dsl.syntax import Word
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.model.diagnostics import Diagnostic, Witness


def find(profile: CheckedProfile) -> Findings:
    words = profile.speller
    everyone = profile.active_clauses.values()
    matched = [
        (clause, part, words.key(part.text))
        for clause in everyone
        if clause.rule.kind == "match"
        for part, _ in words.alternatives(clause.pattern)
        if isinstance(part, Word)
    ]
    keys = {key for _, _, key in matched}
    curated = (lexicon for lexicon in profile.sources.lexicons if lexicon.path not in profile.imported)
    terms = {term.key: term for lexicon in curated for term in surfaces_of(profile.sources, lexicon, keys)}
    drops = [clause for clause in everyone if isinstance(clause.written, Drop) and not clause.contexts]
    dropped = {key: drop for drop in drops for key in words.spellings(drop.pattern)}
    for suppressed in profile.sources.lists.get(EXCLUDED_TERMS, ()):
        dropped.pop(words.key(suppressed.text), None)
    for clause, word, key in matched:
        changed = affected(profile, clause)
        term = terms.get(key)
        others = set(profile.sources.labels) - {clause.rule.labels[0].text}
        by_term = term and term.concept.label in others and (changed or profile.examines(term.lexicon.path))
        by_drop = key in dropped and (changed or affected(profile, dropped[key]))
        if (by_term or by_drop) and (finding := _try(profile, clause, word)):
            yield finding


def _try(profile: CheckedProfile, clause: ActiveClause, word: Word) -> Diagnostic | None:
    label = clause.rule.labels[0].text
    found = None
    for trial in trial_sentences(profile, clause, clause.contests[0], word.text):
        analysis = trials.run(profile, trial, "found")
        if trials.acts(analysis, clause, trial):
            return None
        here = [event for event in analysis.events if (event.start, event.end) == trial.word]
        for event in here if any(event.at == clause.at for event in here) else ():
            dropping = profile.active_clauses.get(event.at) if event.at and event.kind == "excluded" else None
            if dropping and event.label == label and not dropping.contexts:
                spelt = profile.speller.spellings(dropping.pattern).get(profile.speller.key(word.text))
                why, places = f"rule {event.rule} always drops it", [spelt.at] if spelt else []
            elif event.kind == "selected" and not event.rule and event.label != label:
                why, places = f"it is a term of {event.label}, and a term comes before any rule", []
            else:
                continue
            if event.at and event.at.path not in profile.skipped and found is None:
                start, end = trial.word
                otherwise = f"{trial.text[:start]}[{word.text}]({label}){trial.text[end:]}"
                witness = Witness(trial.text, marked(trial.text, analysis.mentions), otherwise, event.at)
                message = f"{quote(word.text)} never gives {label} in rule {clause.rule.name}: {why}"
                hint = "remove one of the two, or narrow it with a context in an `exclude` rule"
                found = LINT.finding(message, word.at, hint, [*places, clause.at, event.at], witness=witness)
    return found


_RULES = 'match vague -> disease:\n    "障害" | "発症"\n\nexclude everyday:\n    drop "発症"\n'
LINT = Lint(
    "MR110",
    "outranked-match",
    "warning",
    "A word of a `match` rule never becomes a mention of its label: a lexicon has it under another label, "
    "or an exclusion always drops it.",
    ExampleProject(_RULES),
    ExampleProject(_RULES.replace(' | "発症"', "")),
    find,
)
