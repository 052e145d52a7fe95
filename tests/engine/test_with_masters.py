"""The shipped rules with the masters, on model-labelled lines."""

from pathlib import Path

import pytest

import medrules
from medrules.exchange.imports.update import import_dictionary
from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.testing.cases import run_cases
from medrules.testing.outcomes import FAILED
from medrules.testing.run import run_tests

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def with_masters(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("masters")
    create_project(folder)
    for name, kind in (("b_20240601", "ssk-disease"), ("z_20250601", "ssk-modifier")):
        import_dictionary(find_project(folder), [data / f"ssk/{name}.zip"], kind)
    return medrules.load(folder)


@pytest.mark.parametrize("name", ["charts.tsv", "excerpts.tsv", "codes.tsv"])
def test_every_line_gets_its_answer(with_masters, name):
    outcomes = list(run_cases(with_masters, Path(__file__).with_name(name), name))
    assert outcomes
    assert [(outcome.text, outcome.problem) for outcome in outcomes if outcome.problem] == []


def test_a_result_can_be_written_as_a_claim(with_masters):
    [mention] = with_masters("両側急性中耳炎の疑い")
    assert [modifier.codes["ssk"] for modifier in mention.concept.modifiers] == ["2058", "8002"]


def test_the_shipped_examples_pass_with_the_masters(with_masters):
    outcomes = run_tests(with_masters).outcomes
    assert outcomes
    assert [(outcome.text, outcome.problem) for outcome in outcomes if outcome.status == FAILED] == []
