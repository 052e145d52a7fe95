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
    return [str(it) for it in findings if it.severity == "error"]


@pytest.mark.parametrize("profile", ["default", "full", "medtxt"])
def test_check_passes(shipped, profile):
    assert errors(run_checks(load_sources(find_project(shipped), profile))) == []


def test_every_file_is_formatted(shipped):
    assert [it.name for it in format_files(find_project(shipped)) if it.data or it.problems] == []


def test_the_papers_conflicts_are_reported(shipped):
    found = run_checks(load_sources(find_project(shipped), "ntcir10"))
    conflicts = {it.message.split('"')[1]: it for it in found if it.severity == "error"}
    assert {word: it.name for word, it in conflicts.items()} == {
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
    assert {"cue-conflict", "swallowed-cue", "unused-list"} <= {it.name for it in found}
    assert found == [it for it in run_checks(sources) if it.at.path == LOCAL]


@pytest.mark.heavy
def test_the_masters_add_no_finding(project, data):
    before = run_checks(load_sources(find_project(project)))
    for kind, name in (("disease", "b_20240601"), ("modifier", "z_20250601"), ("drug", "y_ALL20240321")):
        import_dictionary(find_project(project), [data / "ssk" / f"{name}.zip"], f"ssk-{kind}")
    after = run_checks(load_sources(find_project(project)))
    assert errors(after) == []
    assert {(it.name, it.at) for it in after} <= {(it.name, it.at) for it in before}
    assert not any(it.data for it in format_files(find_project(project), [project / "lexicons" / "imported"]))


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
            if rule.kind != "template" and (rule.kind != "section" or clause.keyword == "heading"):
                copies.add(len(lines))
    path = "rules/default/99-copies.rules"
    found = run_checks(load_sources(project, "full", {path: "\n".join(lines)}))
    places = (at for it in found if it.severity == "error" for at in (it.at, *it.related) if at.path == path)
    assert [lines[number - 1] for number in copies - {at.line for at in places}] == []
