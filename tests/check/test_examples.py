"""Each lint's bad example gives that lint and no other, and its good example gives nothing."""

import re

import pytest

from medrules.check.lints import LINTS
from medrules.check.run import run_checks
from medrules.messages import speaking
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.project.sources import load_sources

CONFLICTS = [
    "MR101",
    "MR102",
    "MR103",
    "MR104",
    "MR105",
    "MR106",
    "MR110",
    "MR111",
    "MR309",
    "MR310",
    "MR301",
    "MR302",
    "MR308",
]


def findings(make_project, lint, files):
    content = {"rules/main.rules": files.rules.encode().replace(b"<81><FF>", b"\x81\xff")}
    content |= {"lexicons/terms.yaml": files.lexicon} if files.lexicon else {}
    content |= dict([files.other] if files.other else [])
    root = make_project(terms=["肺炎"], files=content, profile=files.settings)
    corpus = [Document("note", files.corpus)] if files.corpus else None
    try:
        found = run_checks(load_sources(find_project(root)), corpus=corpus)
    except MedrulesError as error:
        return list(error.diagnostics)
    # To stay short, the other lints' rules have no examples.
    return [finding for finding in found if finding.name != "unexercised-clause" or finding.name == lint.name]


@pytest.mark.parametrize("lint", LINTS.values(), ids=list(LINTS))
def test_the_bad_example_is_reported(lint, make_project):
    found = findings(make_project, lint, lint.bad)
    assert {finding.name for finding in found} == {lint.name}
    assert all(finding.hint for finding in found)
    if lint.code in CONFLICTS:
        [finding] = found
        assert finding.related
        assert finding.witness.gives != finding.witness.otherwise


@pytest.mark.heavy
@pytest.mark.parametrize("lint", LINTS.values(), ids=list(LINTS))
def test_only_the_wording_differs_in_japanese(lint, make_project):
    english = findings(make_project, lint, lint.bad)
    with speaking("ja"):
        japanese = findings(make_project, lint, lint.bad)
    assert all(re.search("[ぁ-ん]", text) for finding in japanese for text in (finding.message, finding.hint))
    facts = [
        {(finding.name, finding.at, finding.severity, finding.fix, finding.witness) for finding in found}
        for found in (english, japanese)
    ]
    assert facts[0] == facts[1]


@pytest.mark.parametrize("lint", LINTS.values(), ids=list(LINTS))
def test_the_good_example_is_clean(lint, make_project):
    assert findings(make_project, lint, lint.good) == []


def test_codes_are_unique_and_in_order():
    codes = [lint.code for lint in LINTS.values()]
    assert codes == sorted(set(codes))
