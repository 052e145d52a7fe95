"""The names at the top of the package, and the deeper ones that the docs of 0.1.0 show."""

import pkgutil
import shutil
import subprocess
import sys

import pytest

import medrules


@pytest.fixture
def here(project, root, monkeypatch):
    shutil.copytree(root / "examples", project / "examples")
    monkeypatch.chdir(project)
    return project


def test_every_name_exists_and_none_is_a_module():
    assert all(callable(getattr(medrules, name)) for name in medrules.__all__)
    assert {module.name for module in pkgutil.iter_modules(medrules.__path__)}.isdisjoint(medrules.__all__)


def test_importing_loads_only_what_extraction_needs():
    program = "import sys, medrules; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    later = ("check", "testing", "evaluate", "propose", "exchange", "learn", "corpus.reading")
    assert {f"medrules.{name}" for name in later}.isdisjoint(loaded.split())


def test_terms_go_in_and_out(make_project, tmp_path):
    project = make_project(terms=["発熱"], files={"lexicons/local.yaml": "format: 1\n"})
    (tmp_path / "ward.csv").write_text("語,ICD\n病棟熱,R509\n", encoding="utf-8")
    options = medrules.ImportOptions(columns={"term": "語"}, codes={"icd10": "ICD"})
    medrules.import_dictionary(str(tmp_path / "ward.csv"), "table", options, project=project)
    medrules.add_term("病棟ねつ", variant_of="病棟熱", project=project)
    [hit] = medrules.search_terms("病棟ねつ", "exact", project=project)
    assert hit.concept.codes == {"icd10": "R509"}
    assert "病棟ねつ" in medrules.export_lexicons("csv", project=project)[0].decode()


def test_unlabelled_text_is_not_scored(extractor):
    with pytest.raises(ValueError, match="read_gold"):
        medrules.score(extractor, [medrules.Document("1", "発熱")])


@pytest.mark.heavy
def test_released_names_for_checking(here):
    from medrules.check.formatting import format_text
    from medrules.check.run import run_checks
    from medrules.project.config import find_project
    from medrules.project.sources import load_sources

    unsaved = {"rules/local.rules": 'modality mine:\n    positive when "なし"\n'}
    findings = run_checks(load_sources(find_project(), "default", unsaved), edited=list(unsaved))
    assert "cue-conflict" in [finding.name for finding in findings]
    assert (
        format_text('modality mine:\n  positive   when "なし"\n', "a.rules") == unsaved["rules/local.rules"]
    )


@pytest.mark.heavy
def test_released_names_for_terms(here):
    from medrules.exchange.curate import add_term
    from medrules.exchange.search import open_catalogue, search
    from medrules.project.config import find_project
    from medrules.project.sources import load_sources

    project = find_project()
    add_term(project, "はつねつ", variant_of="発熱")
    (hit,) = search(open_catalogue(load_sources(project)), "はつねつ", "exact")
    assert hit.concept.name == "発熱"


def test_released_names_for_reading(tmp_path):
    from medrules.corpus.reading import ReadOptions, read_documents

    (tmp_path / "export.csv").write_text("患者ID,本文\n0042,発熱なし。\n", encoding="utf-8")
    [document] = read_documents([tmp_path / "export.csv"], ReadOptions(keep=("患者ID",)), on_problem=print)
    assert document.fields == {"患者ID": "0042"}


@pytest.mark.heavy
def test_released_names_for_proposing_and_reviewing(here):
    from medrules.corpus.reading import read_documents
    from medrules.propose import decisions, describe, preview, queue
    from medrules.propose.bootstrap import propose

    result = propose(medrules.load(), read_documents(["examples/ward-notes.jsonl"]), top=5)
    assert len({f"{proposal.change} | {proposal.effect}" for proposal in result.proposals}) == 5
    named = (
        describe.describe,
        queue.enqueue,
        queue.pending,
        preview.Previewer,
        decisions.decide,
        decisions.undo,
    )
    assert all(map(callable, named))


@pytest.mark.heavy
def test_released_name_for_a_tagger(here, cli):
    pytest.importorskip("pycrfsuite")
    from medrules.learn.tagging.extractor import load_tagger

    assert cli("train", "examples/gold.xml", "-o", "notes.model")[0] == 0
    [mention] = load_tagger("notes.model")("発熱はない。")
    assert (mention.text, mention.modality) == ("発熱", "negation")
