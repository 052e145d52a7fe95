"""Which clauses the examples exercise."""

from medrules.check.run import run_checks
from medrules.project.config import find_project
from medrules.project.sources import load_sources

RULES = """\
modality a:
    negation when "なし"
    suspicion when "疑い"
    general when "予防"
    positive when "否定"
    skip "所見"
    example "[肺炎](negation)なし"
    example "[肺炎](negation)予防" fails "not yet"

modality b:
    suspicion when "否定できない"
    stop "ため"
    example "[肺炎](suspicion)は否定できない。[肺炎](suspicion)の疑い"
    counterexample "[肺炎](positive)のため食欲なし"
"""


def test_a_clause_must_take_effect_in_an_example_that_should_pass(check):
    found = check(RULES, ignore=None)
    assert [(finding.name, finding.at.line) for finding in found] == [
        ("unexercised-clause", line) for line in (4, 5, 6)
    ]


def test_it_fails_no_check(cli, make_project):
    status, out, _ = cli("check", "--strict", "--project", make_project(RULES, ["肺炎"]))
    assert (status, out.count("MR503")) == (0, 3)


def test_an_inherited_clause_is_reported_only_where_it_comes_from(make_project):
    child = '[profiles.ward]\nextends = "default"\nrules = ["ward/*.rules"]\n'
    root = make_project(RULES, ["肺炎"], {"ward/a.rules": 'modality c:\n    negation when "皆無"\n'}, child)
    found = run_checks(load_sources(find_project(root), "ward"))
    assert [finding.at.path for finding in found] == ["ward/a.rules"]
