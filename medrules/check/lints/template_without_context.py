from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Surrounding
from medrules.engine import templates_of
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    whole = templates_of(profile.sources.rules)
    for rule in profile.sources.rules:
        if rule.kind != "template" or not profile.is_fully_loaded(rule):
            continue
        parent = whole.get(rule.extends.text) if rule.extends else None
        # A parent that is empty, or could not be read, has its own finding.
        inherited = rule.extends and (not parent or (() in parent.heads and () in parent.tails))
        if () in whole[rule.name].heads and () in whole[rule.name].tails and not inherited:
            empty = [
                clause.at for clause in rule.clauses if isinstance(clause, Surrounding) and not clause.units
            ]
            message = tr(
                "{rule} can have neither a head nor a tail, so every word would fit it", rule=rule.name
            )
            yield LINT.finding(
                message, (empty or [rule.at])[-1], tr("add units, as in `tail morph`"), [rule.at, *empty]
            )


_RULES = "template bare:\n    term pos(名詞)+\n"
LINT = Lint(
    "MR402",
    "template-without-context",
    "error",
    deferred(
        "A template allows an empty head together with an empty tail, so its pattern says nothing about a "
        "term."
    ),
    ExampleProject(_RULES),
    ExampleProject(_RULES + "    tail morph morph\n"),
    find,
    reads="rules",
)
