"""The slips of a new curator are named, and not passed over."""

import pytest

RULE = 'modality absent:\n    negation when "なし"\n    example "[肺炎](negation)なし"\n'


@pytest.mark.heavy
@pytest.mark.parametrize("command", ["check", "test"])
def test_a_rule_file_of_another_profile_is_named(command, project, cli):
    (project / "rules/facts").mkdir()
    (project / "rules/facts/pain.rules").write_text("fact broken", encoding="utf-8")
    _, _, said = cli(command, "--project", project)
    assert "rules/facts/pain.rules" in said
    assert "packs/" not in said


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
