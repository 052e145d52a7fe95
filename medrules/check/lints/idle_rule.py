from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Heading
from medrules.dsl.rules import Rule


def find(profile: CheckedProfile) -> Findings:
    for rule in profile.loaded.rules:
        if rule.kind == "template" or not profile.is_fully_loaded(rule):
            continue
        if not (rule.clauses or rule.extends):
            yield LINT.finding(
                f"rule {rule.name} has no clause", rule.at, "indent its clauses under it, or remove it"
            )
        elif rule.kind == "section" and not any(isinstance(clause, Heading) for clause in rule.clauses):
            yield LINT.finding(f"rule {rule.name} has no `heading`, so it never starts", rule.at, "add one")
        elif rule.kind not in ("section", "phrase", "fact") and not _is_reported(profile, rule):
            labels = " or ".join(rule.targets)
            message = f"rule {rule.name} never runs: no profile that has this file extracts {labels}"
            yield LINT.finding(message, rule.at, "add the label to a profile's `labels`")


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
    "A rule has no clause, is a section with no heading, or is for a label that none of its profiles "
    "extracts.",
    ExampleProject("section family-history:\n    sets family\n"),
    ExampleProject('section family-history:\n    heading "家族歴"\n    sets family\n'),
    find,
    reads="rules",
)
