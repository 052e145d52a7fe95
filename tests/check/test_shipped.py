"""The shipped profiles."""

import pytest

from medrules.check.formatting import format_files
from medrules.check.run import run_checks
from medrules.dsl.parser import statements
from medrules.exchange.imports.update import import_dictionary
from medrules.project.config import find_project
from medrules.project.sources import load_sources

LOCAL = "rules/local.rules"


def errors(findings):
    return [str(finding) for finding in findings if finding.severity == "error"]


def test_check_passes(shipped):
    """CI checks the other profiles too."""
    assert errors(run_checks(load_sources(find_project(shipped)))) == []


def test_every_file_is_formatted(shipped):
    assert [file.name for file in format_files(find_project(shipped)) if file.data or file.problems] == []


def test_the_papers_conflicts_are_reported(shipped):
    found = run_checks(load_sources(find_project(shipped), "ntcir10"))
    conflicts = {finding.message.split('"')[1]: finding for finding in found if finding.severity == "error"}
    assert {word: finding.name for word, finding in conflicts.items()} == {
        "改善": "cue-conflict",
        "陰性": "cue-conflict",
        "ともない": "shadowed-cue",
    }
    for word, finding in conflicts.items():
        assert word in finding.source_line
        assert word in finding.witness.text
        assert "(negation)" in finding.witness.gives
        assert "(positive)" in finding.witness.otherwise


def test_checking_one_file_finds_what_the_whole_check_finds_there(shipped):
    text = (
        'modality mine:\n    negation when "疑い"\nconcat mine-too:\n    join right "消失"\nlist x = "熱"\n'
    )
    sources = load_sources(find_project(shipped), "default", {LOCAL: text})
    found = run_checks(sources, edited=[LOCAL])
    assert {"cue-conflict", "swallowed-cue", "unused-list"} <= {finding.name for finding in found}
    assert found == [finding for finding in run_checks(sources) if finding.at.path == LOCAL]


def test_a_conflict_with_an_earlier_releases_rule_leads_with_the_local_line(shipped):
    project = find_project(shipped)
    older = "rules/default/99-since-renamed.rules"
    rule = 'modality {}:\n    {} when "縞馬"\n'
    overlay = {LOCAL: rule.format("mine", "general"), older: rule.format("older", "negation")}
    found = run_checks(load_sources(project, "default", overlay), edited=list(overlay))
    assert [finding.at.path for finding in found if finding.name == "cue-conflict"] == [LOCAL]


@pytest.mark.heavy
def test_the_masters_add_no_finding(project, data):
    before = run_checks(load_sources(find_project(project)))
    for kind, name in (("disease", "b_20240601"), ("modifier", "z_20250601"), ("drug", "y_ALL20240321")):
        import_dictionary(find_project(project), [data / "ssk" / f"{name}.zip"], f"ssk-{kind}")
    after = run_checks(load_sources(find_project(project)))
    assert errors(after) == []
    assert {(finding.name, finding.at) for finding in after} <= {
        (finding.name, finding.at) for finding in before
    }
    assert not any(
        file.data for file in format_files(find_project(project), [project / "lexicons" / "imported"])
    )


@pytest.mark.heavy
def test_a_second_copy_of_any_clause_is_an_error(shipped):
    project = find_project(shipped)
    sources = load_sources(project, "full")
    lines, copies = [], set()
    for rule in sources.rules:
        written = {
            number: " ".join(text.split("\n")) for number, _, text in statements(sources.text(rule.at.path))
        }
        lines.append(written[rule.at.line].replace(f" {rule.name}", f" {rule.name}-again", 1))
        for clause in rule.clauses:
            lines.append(written[clause.at.line])
            # Most clauses of a concept or a fact add to each other, and do not compete.
            if rule.kind not in ("template", "concept", "fact") and (
                rule.kind != "section" or clause.keyword == "heading"
            ):
                copies.add(len(lines))
    path = "rules/default/99-copies.rules"
    found = run_checks(load_sources(project, "full", {path: "\n".join(lines)}))
    places = (
        at
        for finding in found
        if finding.severity == "error"
        for at in (finding.at, *finding.related)
        if at.path == path
    )
    assert [lines[number - 1] for number in copies - {at.line for at in places}] == []


def local_findings(shipped, rules="", entry=""):
    overlay = {LOCAL: rules} if rules else {"lexicons/local.yaml": f"concepts:\n  - {{{entry}}}\n"}
    found = run_checks(load_sources(find_project(shipped), "default", overlay), edited=list(overlay))
    return [finding for finding in found if finding.severity != "note"]


@pytest.mark.parametrize(
    ("rules", "entry", "lint"),
    [
        ('modality mine:\n    positive when "消失した"\n', "", "reversed-cue"),
        ('modality mine:\n    positive when "消えました"\n', "", "reversed-cue"),
        ('modality mine:\n    negation when "疑われている"\n', "", "reversed-cue"),
        ('modality mine:\n    negation when "発疹"\n', "", "term-is-cue"),
        ("", "id: a, name: 消失", "term-is-cue"),
        ("", "id: a, name: ゼブラ熱, variants: [改善]", "term-is-cue"),
        ("", "id: a, name: 肺炎, codes: {icd10: K189}", "code-chapter"),
    ],
)
def test_a_local_edit_that_undoes_shipped_work(shipped, rules, entry, lint):
    [finding] = local_findings(shipped, rules, entry)
    assert (finding.name, finding.severity) == (lint, "warning")
    assert "local" in finding.at.path
    assert finding.witness.gives != finding.witness.otherwise


@pytest.mark.parametrize(
    ("rules", "entry"),
    [
        ('modality mine:\n    negation when "消失した"\n', ""),
        ('modality mine:\n    positive when "消失見込み"\n', ""),
        ('modality mine:\n    negation when "泳いだ"\n', ""),
        ("", "id: a, name: ゼブラ反射消失"),
        ("", "id: a, name: 肺炎, codes: {icd10: J159}"),
        ("", "id: a, name: 肺炎, codes: {icd10: B012, icd10-2: J171}"),
    ],
)
def test_a_local_edit_that_only_adds(shipped, rules, entry):
    assert local_findings(shipped, rules, entry) == []
