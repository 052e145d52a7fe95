import re

from medrules.check.active_clause import ActiveClause
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Match, Scoped, Sided
from medrules.dsl.marks import read_marks
from medrules.messages import deferred, tr
from medrules.testing.examples import exercised_by

# Inflection changes only these letters.
_ENDINGS = re.compile("[ぁ-ん]")


def find(profile: CheckedProfile) -> Findings:
    if not any(rule.examples for rule in profile.sources.rules):
        return
    inherited = _inherited(profile)
    waiting = {
        at: clause
        for at, clause in profile.active_clauses.items()
        if profile.tries(at.path) and clause not in inherited and profile.is_fully_loaded(clause.rule)
    }
    # A rule's examples are the likeliest to exercise its clauses, and after an edit often all that must run.
    in_question = {clause.rule.at for clause in waiting.values()}
    needs = {at: _letters_needed(profile, clause) for at, clause in waiting.items()}
    for rule in sorted(profile.sources.rules, key=lambda rule: rule.at not in in_question):
        for example in rule.examples:
            if not waiting or example.fails is not None:
                continue
            profile.checkpoint()
            letters = set(profile.key(read_marks(example.text)[0]))
            if rule.at in in_question or any(some <= letters for at in waiting for some in needs[at]):
                for at in exercised_by(profile.extractor, rule, example):
                    waiting.pop(at, None)
    for at, clause in waiting.items():
        message = tr("no example exercises this clause of rule {name}", name=clause.rule.name)
        yield LINT.finding(message, at, tr("add an `example` in which it takes effect, or remove it"))


def _letters_needed(profile: CheckedProfile, clause: ActiveClause) -> set[frozenset[str]]:
    """A text in which the clause takes effect has all the letters of one of these sets."""
    written, spelt = clause.written, profile.speller.spellings(clause.pattern)
    # Concept rules read wordings that other clauses have rewritten.
    reads_text = isinstance(written, Match | Scoped | Sided) and clause.rule.kind != "concept"
    if not (reads_text and spelt.complete):
        return {frozenset()}
    return {frozenset(filter(str.isalnum, _ENDINGS.sub("", key))) for key in spelt}


def _inherited(profile: CheckedProfile) -> set[ActiveClause]:
    """The clauses that the parent profile runs too. This one may overrule them on purpose."""
    project = profile.sources.project
    if not (name := project.config.profiles[profile.sources.name].extends):
        return set()
    parent = project.profile(name)
    paths = project.files(parent.rules, tuple(profile.sources.overlay))
    return {
        clause
        for at, clause in profile.active_clauses.items()
        if at.path in paths and clause.rule.targets[0] in (parent.labels or ())
    }


_RULES = """\
modality absent:
    negation when "なし"
    negation when "陰性" in next
    example "[肺炎](negation)なし"
"""
LINT = Lint(
    "MR503",
    "unexercised-clause",
    "note",
    deferred(
        "A clause takes effect in no example of any rule, so nothing shows a reader what it is for, and an "
        "edit that breaks it may pass `medrules test`. Counterexamples count; case files and examples marked "
        "`fails` do not. An inherited clause is reported under the profile that it comes from. A profile "
        "with no examples at all is passed over."
    ),
    ExampleProject(_RULES),
    ExampleProject(_RULES + '    example "[肺炎](negation)陰性"\n'),
    find,
    reads="rules",
)
