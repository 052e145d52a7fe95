"""The slips of a new curator are named, and not passed over."""

import json
import re

import pytest

from medrules.check.run import run_checks
from medrules.messages import speaking
from medrules.project.config import find_project
from medrules.project.sources import load_sources

RULE = 'modality absent:\n    negation when "なし"\n    example "[肺炎](negation)なし"\n'
WIDE = '[profiles.wide]\nextends = "default"\nrules = ["rules/wide/*.rules"]\n'
PAIN = 'fact pain-score -> pain:\n    slot score number\n    "NRS" (score: /[0-9]/)\n'


@pytest.mark.parametrize("command", ["check", "test"])
def test_a_broken_file_of_another_profile_fails(command, make_project, cli):
    folder = make_project(RULE, ["肺炎"], {"rules/wide/pain.rules": "fact broken"}, WIDE)
    status, out, said = cli(command, "--project", folder)
    assert status
    assert "rules/wide/pain.rules:1" in out + said
    assert cli(command, "--project", folder, "--profile", "default")[0] == 0


@pytest.mark.parametrize(("score", "status"), [(3, 0), (4, 1)])
def test_the_examples_of_another_profile_are_run(score, status, make_project, cli):
    rule = f'{PAIN}    example "NRS3" gives "score={score}"\n'
    folder = make_project(RULE, ["肺炎"], {"rules/wide/pain.rules": rule}, WIDE)
    assert cli("test", "--project", folder)[0] == status


def test_an_input_in_a_project_that_is_not_in_use(make_project, tmp_path, monkeypatch, cli):
    other = make_project(RULE, ["肺炎"], {"note.txt": "肺炎"}).rename(tmp_path / "other")
    monkeypatch.chdir(make_project(RULE, ["肺炎"], {"note.txt": "肺炎"}))
    assert cli("extract", "-q", other / "note.txt")[2].count(str(other.resolve())) == 1
    assert cli("extract", "-q", other / "note.txt", "--project", ".")[2] == ""
    assert cli("extract", "-q", "note.txt")[2] == ""


@pytest.mark.parametrize(("full", "is_carried"), [("", True), ('labels = ["disease", "drug"]', False)])
def test_an_added_label_reaches_a_packs_wider_profiles(full, is_carried, project):
    (project / "medrules.toml").write_text(
        'format = 2\npacks = ["medrules"]\nlabels = ["aid"]\n'
        f'[profiles.default]\nlabels = ["disease", "aid"]\n[profiles.full]\n{full}\n',
        encoding="utf-8",
    )
    opened = find_project(project)
    assert all(("aid" in opened.profile(name).labels) == is_carried for name in ("full", "medtxt"))
    assert "drug" in opened.profile("full").labels
    assert opened.profile("ntcir10").labels == ("disease",)


def test_a_profile_of_ones_own_may_have_fewer_labels(make_project):
    folder = make_project(profile=f'labels = ["disease", "drug"]\n{WIDE}labels = ["disease"]\n')
    assert find_project(folder).profile("wide").labels == ("disease",)


def test_why_not_names_a_rule_whose_label_is_not_extracted(make_project, cli):
    folder = make_project('match mine -> drug:\n    "湿布"\n', ["肺炎"])
    out = cli("explain", "湿布あり", "--why-not", "湿布", "--project", folder)[1]
    assert "rules/main.rules:2" in out
    assert "lexicon add" not in out


def test_a_table_counts_its_facts_or_says_that_it_has_none(make_project, cli):
    folder = make_project(PAIN, ["肺炎"], {"note.txt": "肺炎。NRS3。NRS4。"})
    words = "extract", folder / "note.txt", "--project", folder, "--format", "csv"
    assert "--facts" in cli(*words)[2]
    said = cli(*words, "--facts", "pain")[2]
    assert "2 pain" in said
    assert "--facts" not in said


@pytest.mark.heavy
def test_a_rule_that_replaces_a_packs_is_noted_until_it_is_recorded(project):
    def notes():
        found = run_checks(load_sources(find_project(project)), edited=["rules/local.rules"], thorough=False)
        return [finding for finding in found if finding.name == "stale-override"]

    (project / "rules/local.rules").write_text(RULE.replace("absent", "risk"), encoding="utf-8")
    [note] = notes()
    assert (note.severity, note.at.path) == ("note", "rules/local.rules")
    line = re.search(r'"rule risk" = \S+', note.hint)[0]
    with (project / "medrules.toml").open("a", encoding="utf-8") as settings:
        settings.write(f"[originals]\n{line}\n")
    assert notes() == []


def test_a_value_in_japanese_is_paired_with_the_english_one(make_project, cli):
    cases = "```tsv\ntext\texpected\n肺炎なし\t肺炎＝なし\n```\n"
    folder = make_project(RULE, ["肺炎"], {"cases.tsv": cases})
    with speaking("ja"):
        out = cli("test", folder / "cases.tsv", "--project", folder, "--format", "json")[1]
        [outcome] = json.loads(out)["outcomes"]
        assert "疑い" in outcome["problem"]
        make_project(RULE.replace("negation when", "疑い when"))
        assert "否定" in cli("check", "--project", folder)[1]


def test_explain_says_when_there_is_no_project(tmp_path, monkeypatch, make_project, cli):
    monkeypatch.chdir(tmp_path)
    assert "--project" in cli("explain", "肺炎")[2]
    assert cli("explain", "肺炎", "--project", make_project())[2] == ""


@pytest.mark.parametrize(("label", "is_new"), [("aid", True), ("diseas", False)])
def test_a_new_label_is_pointed_to_the_settings(label, is_new, make_project, cli):
    folder = make_project(f'match mine -> {label}:\n    "歩行器"\n')
    assert ("medrules.toml" in cli("check", "--project", folder)[1]) == is_new


def test_a_term_that_the_profile_does_not_extract_is_no_lost_word(make_project, cli):
    drugs = {"lexicons/drugs.yaml": "label: drug\nconcepts: [{id: a, name: アスピリン}]"}
    folder = make_project(RULE, ["肺炎"], drugs, profile='boundaries = "words"\nlabels = ["disease"]\n')
    assert "lost-word" not in cli("check", "--project", folder)[1]


def test_commas_between_the_words_of_a_list(make_project, cli):
    assert "spaces" in cli("check", "--project", make_project('list words = "あ"、"い"\n'))[1]


def test_spaces_for_the_tabs_of_a_case_file(make_project, cli):
    folder = make_project(files={"cases.tsv": "kind\ttext\texpected\nward 肺炎なし 肺炎=negation\n"})
    status, out, _ = cli("test", folder / "cases.tsv", "--project", folder)
    assert status == 1
    assert "a tab" in out
