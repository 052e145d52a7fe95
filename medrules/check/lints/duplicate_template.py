from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.dsl.clauses import Clause, Surrounding
from medrules.engine import Template, templates_of
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Location


def find(profile: CheckedProfile) -> Findings:
    rules = {rule.name: rule for rule in profile.sources.rules if rule.kind == "template"}
    whole = list(templates_of(rules.values()).values())
    for number, template in enumerate(whole):
        rule = rules[template.name]
        if twin := next((earlier for earlier in whole[:number] if _same(profile, earlier, template)), None):
            message = tr("{rule} makes the same patterns as {twin}", rule=rule.name, twin=twin.name)
            yield LINT.finding(message, rule.at, tr("remove one"), [rules[twin.name].at])
            continue
        seen: dict[tuple[str, ...], Location] = {}
        lineage = [rule]
        while (parent := lineage[0].extends) and parent.text in rules:
            lineage.insert(0, rules[parent.text])
        for clause in (
            clause for ancestor in lineage for clause in ancestor.clauses if isinstance(clause, Surrounding)
        ):
            line = (clause.keyword, *(unit.text for unit in clause.units))
            if seen.setdefault(line, clause.at) != clause.at and clause in rule.clauses:
                yield LINT.finding(
                    tr("{rule} already has `{line}`", rule=rule.name, line=" ".join(line)),
                    clause.at,
                    tr("remove it"),
                    [seen[line]],
                )


def _same(profile: CheckedProfile, first: Template, second: Template) -> bool:
    proof = profile.prover

    def within(narrow: tuple[Clause, ...], wide: tuple[Clause, ...]) -> bool:
        return all(
            any(proof.covers(b.pattern, a.pattern) and not proof.extra_contexts(b, a) for b in wide)
            for a in narrow
        )

    alike = set(first.heads) == set(second.heads) and set(first.tails) == set(second.tails)
    return alike and within(first.terms, second.terms) and within(second.terms, first.terms)


_RULES = "template short:\n    head morph\n    tail morph\n\ntemplate long extends short:\n    tail morph{}\n"
LINT = Lint(
    "MR401",
    "duplicate-template",
    "warning",
    deferred(
        "Two templates make the same patterns, or a template repeats a `head` or `tail` that it has or "
        "inherits."
    ),
    ExampleProject(_RULES.format("")),
    ExampleProject(_RULES.format(" phrase")),
    find,
    reads="rules",
)
