from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Heading
from medrules.dsl.rules import Rule
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    for rule in profile.loaded.rules:
        if rule.kind == "template" or not profile.is_fully_loaded(rule):
            continue
        if not (rule.clauses or rule.extends):
            yield LINT.finding(
                tr("rule {rule} has no clause", rule=rule.name),
                rule.at,
                tr("indent its clauses under it, or remove it"),
            )
        elif rule.kind == "section" and not any(isinstance(clause, Heading) for clause in rule.clauses):
            yield LINT.finding(
                tr("rule {rule} has no `heading`, so it never starts", rule=rule.name), rule.at, tr("add one")
            )
        elif rule.kind not in ("section", "phrase", "fact") and not _is_reported(profile, rule):
            labels = tr(" or ").join(rule.targets)
            message = tr(
                "rule {rule} never runs: no profile that has this file extracts {labels}",
                rule=rule.name,
                labels=labels,
            )
            yield LINT.finding(message, rule.at, tr("add the label to a profile's `labels`"))


def _is_reported(profile: CheckedProfile, rule: Rule) -> bool:
    if not set(rule.targets).isdisjoint(profile.sources.labels):
        return True
    project, unsaved = profile.sources.project, tuple(profile.sources.overlay)
    return any(
        not set(rule.targets).isdisjoint(profile.labels or ())
        and rule.at.path in project.files(profile.rules, unsaved)
        for profile in map(project.profile, project.config.profiles)
    )


LINT = Lint(
    "MR109",
    "idle-rule",
    "warning",
    deferred(
        "A rule has no clause, is a section with no heading, or is for a label that none of its profiles "
        "extracts."
    ),
    ExampleProject("section family-history:\n    sets family\n"),
    ExampleProject('section family-history:\n    heading "家族歴"\n    sets family\n'),
    find,
    reads="rules",
)
