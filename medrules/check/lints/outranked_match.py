from collections.abc import Container

from medrules.check import trials
from medrules.check.active_clause import ActiveClause
from medrules.check.affected import worth_trying
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import surfaces_of
from medrules.check.trial_sentences import trial_sentences, tries_every_context
from medrules.dsl.clauses import Drop, DropBeside, Match
from medrules.dsl.marks import marked, read_marks
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Pattern, Word
from medrules.engine import Event
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location, Witness

_MAX_TRIED = 24
_HINT = deferred("remove one of the two, or narrow it with a context in an `exclude` rule")


def find(profile: CheckedProfile) -> Findings:
    speller, clauses = profile.speller, profile.active_clauses.values()
    matches = [clause for clause in clauses if isinstance(clause.written, Match)]
    parts = [(match, *part) for match in matches for part in speller.alternatives(match.pattern, match.at)]
    keys = {profile.key(part.text) for _, part, _ in parts if isinstance(part, Word)}
    curated = (lexicon for lexicon in profile.sources.lexicons if lexicon.path not in profile.imported)
    terms = {term.key: term for lexicon in curated for term in surfaces_of(profile.sources, lexicon, keys)}
    drops = [clause for clause in clauses if isinstance(clause.written, Drop | DropBeside)]
    drops_changed = any(worth_trying(profile, drop) for drop in drops)
    reported = set()
    for match, part, at in parts:
        term = terms.get(profile.key(part.text)) if isinstance(part, Word) else None
        term_changed = (
            term and term.concept.label != match.rule.targets[0] and profile.tries(term.lexicon.path)
        )
        changed = term_changed or drops_changed or worth_trying(profile, match)
        if (
            changed
            and at.path not in profile.skipped
            and (found := _of_part(profile, match, part, at, drops))
        ):
            reported.add(match.rule.name)
            yield found
    for rule in {
        match.rule.name: match.rule for match in matches if drops_changed or worth_trying(profile, match)
    }.values():
        if rule.name not in reported:
            yield from _of_examples(profile, rule)


def _of_part(
    profile: CheckedProfile, match: ActiveClause, part: Pattern, at: Location, drops: list[ActiveClause]
) -> Diagnostic | None:
    """Tries all that an alternative spells, or else samples of one that an exclusion is proved to cover."""
    spelt = profile.speller.spellings(part)
    is_spelt = spelt.complete and len(spelt) <= _MAX_TRIED
    label, prover = match.rule.targets[0], profile.prover
    # The exclusions whose contexts hold wherever the match's do.
    certain = {
        drop.at: drop
        for drop in drops
        if label in drop.rule.targets and not prover.extra_contexts(drop.written, match.written)
    }
    is_proved = (
        isinstance(drop.written, DropBeside) or prover.covers(drop.pattern, part) for drop in certain.values()
    )
    if not (is_spelt and (isinstance(part, Word) or tries_every_context(profile, match))) and not any(
        is_proved
    ):
        return None
    words = [spelling.text for spelling in spelt.values()] if is_spelt else profile.sampler.samples(part)
    first = None
    for word in filter(None, words):
        outranked = _try(profile, match, word, certain)
        if not outranked and is_spelt:
            return None
        first = first or outranked
    if not first:
        return None
    word, event, witness = first
    what = (
        quote(word) if is_spelt and len(words) == 1 else tr("the pattern that finds {word}", word=quote(word))
    )
    assert witness.winner
    places = [match.at, witness.winner]
    why = tr("it is a term of {label}, and a term comes before any rule", label=event.label)
    if event.kind == "excluded":
        why = tr("rule {rule} always drops it", rule=event.rule)
        if spelling := profile.speller.spellings(certain[witness.winner].pattern).get(profile.key(word)):
            places.insert(0, spelling.at)
    message = tr(
        "{what} never gives {label} in rule {name}: {why}",
        what=what,
        label=label,
        name=match.rule.name,
        why=why,
    )
    return LINT.finding(message, at, tr(_HINT), places, witness=witness)


def _try(
    profile: CheckedProfile, match: ActiveClause, word: str, drops: Container[Location]
) -> tuple[str, Event, Witness] | None:
    """The step that takes the word from the clause, unless the clause acts in some trial."""
    label = match.rule.targets[0]
    found = None
    for trial in trial_sentences(profile, match, match.contests[0], word):
        analysis = trials.run(profile, trial, "found")
        if trials.acts(analysis, match, trial):
            return None
        here = [event for event in analysis.events if (event.start, event.end) == trial.word]
        for event in here if any(event.at == match.at for event in here) else ():
            dropped = event.kind == "excluded" and event.at in drops and not _is_suppressed(profile, word)
            is_term = event.kind == "selected" and not event.rule and event.label != label
            if event.at and (dropped or (is_term and event.at.path not in profile.imported)) and not found:
                start, end = trial.word
                otherwise = f"{trial.text[:start]}[{word}]({label}){trial.text[end:]}"
                found = (
                    word,
                    event,
                    Witness(trial.text, marked(trial.text, analysis.mentions), otherwise, event.at),
                )
    return found


def _of_examples(profile: CheckedProfile, rule: Rule) -> Findings:
    """An exclusion may take only some of what a rule finds, but not what the rule is shown to be for."""
    for example in (each for each in rule.examples if each.fails is None and each.gives is None):
        text, marks = read_marks(example.text)
        analysis = profile.extractor.analyse(text)
        missing = {(mark.start, mark.end) for mark in marks} - {
            (each.start, each.end) for each in analysis.mentions
        }
        found_by = {
            (event.start, event.end): event.at for event in analysis.events if event.rule == rule.name
        }
        for event in analysis.events:
            span, word = (event.start, event.end), text[event.start : event.end]
            at = found_by.get(span) if event.kind == "excluded" and span in missing else None
            if at and event.at and not _is_suppressed(profile, word):
                otherwise = profile.extractor.analyse(text, without=[event.at]).mentions
                witness = Witness(text, marked(text, analysis.mentions), marked(text, otherwise), event.at)
                message = tr(
                    "rule {rule} drops {word}, which an example of rule {other} must find",
                    rule=event.rule,
                    word=quote(word),
                    other=rule.name,
                )
                yield LINT.finding(message, event.at, tr(_HINT), [at, example.at], witness=witness)


def _is_suppressed(profile: CheckedProfile, word: str) -> bool:
    key = profile.key(word)
    return any(profile.key(listed.text) == key for listed in profile.sources.lists.get(EXCLUDED_TERMS, ()))


_RULES = 'match vague -> disease:\n    "障害" | "発症"\n\nexclude everyday:\n    drop "発症"\n'
LINT = Lint(
    "MR110",
    "outranked-match",
    "warning",
    deferred(
        "A word or an alternative of a `match` rule never becomes a mention of its label: a lexicon has it "
        "under another label, or an exclusion always drops it. An exclusion that drops only some of the "
        "rule's matches is intended, unless it drops what one of the rule's examples marks."
    ),
    ExampleProject(_RULES),
    ExampleProject(_RULES.replace(' | "発症"', "")),
    find,
)
