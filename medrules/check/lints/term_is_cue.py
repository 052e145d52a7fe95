from medrules.check import trials
from medrules.check.active_clause import ActiveClause
from medrules.check.affected import affected
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import Surface, surfaces_of
from medrules.check.trial_sentences import trial_sentences
from medrules.dsl.marks import marked
from medrules.dsl.syntax import MENTION
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Witness
from medrules.model.results import AXES


def find(profile: CheckedProfile) -> Findings:
    if not (profile.rules_changed or profile.surfaces):
        return
    cues: dict[str, list[ActiveClause]] = {}
    for clause in profile.active_clauses.values():
        # A cue that needs other words around it leaves the term alone everywhere else.
        if clause.is_cue and all(not each.wanted or each.pattern == MENTION for each in clause.contexts):
            for key in filter(None, profile.speller.spellings(clause.pattern)):
                cues.setdefault(key, []).append(clause)
    keys = set(cues)
    for lexicon in (lexicon for lexicon in profile.sources.lexicons if lexicon.path not in profile.skipped):
        for surface in surfaces_of(profile.sources, lexicon, keys):
            changed = (
                cue for cue in cues[surface.key] if profile.examines(lexicon.path) or affected(profile, cue)
            )
            if finding := next(filter(None, (_try(profile, surface, cue) for cue in changed)), None):
                yield finding


def _try(profile: CheckedProfile, surface: Surface, cue: ActiveClause) -> Diagnostic | None:
    text, label = surface.text.strip(), surface.concept.label
    contest = next((contest for contest in cue.contests if contest.label == label), None)
    if contest is None or contest.place == "inside":
        return None
    # A starter term such as 再発 may well say that the finding before it is present, too.
    if surface.is_starter and cue.outcome == AXES[contest.topic][0]:
        return None
    for trial in trial_sentences(profile, cue, contest, text):
        as_cue = trials.run(profile, trial, "fixed")
        if not trials.acts(as_cue, cue, trial):
            continue
        found = trials.run(profile, trial, "found")
        if not any(
            event.kind == "selected" and (event.start, event.end) == trial.word for event in found.events
        ):
            return None
        at = profile.place_of(surface)
        witness = Witness(
            trial.text, marked(trial.text, found.mentions), marked(trial.text, as_cue.mentions), at
        )
        message = tr(
            "{text} is a term, and also a cue of {outcome} in rule {name}",
            text=quote(text),
            outcome=cue.outcome,
            name=cue.rule.name,
        )
        hint = tr("make the term longer, or replace it with a `match` rule that has a context")
        spelt_at = profile.speller.spellings(cue.pattern)[surface.key].at
        return LINT.finding(message, at, hint, [spelt_at, cue.at], witness=witness)
    return None


_RULES = 'modality resolved:\n    negation when "消失"\n'
_LEXICON = "concepts:\n  - {{id: a, name: {}}}\n"
LINT = Lint(
    "MR309",
    "term-is-cue",
    "warning",
    deferred(
        "A term is also a cue for its label. Wherever the word speaks of another finding, it is then "
        "reported as a finding itself."
    ),
    ExampleProject(_RULES, _LEXICON.format("消失")),
    ExampleProject(_RULES, _LEXICON.format("意識消失")),
    find,
)
