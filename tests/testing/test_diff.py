import json
import shutil
import subprocess

import pytest

RULES = 'list no = "なし"\nmodality not:\n    negation when @no\n    stop "。"\n'
NOTES = "発熱は無い。頭痛あり。右肺炎。咳嗽あり。腹痛あり。下痢あり。"
TERMS = ["発熱", "頭痛", "肺炎", "腹痛", "下痢"]


def replace(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.fixture
def folder(make_project, tmp_path):
    folder = make_project(RULES, TERMS)
    shutil.copytree(folder, tmp_path / "old")
    (tmp_path / "notes.txt").write_text(NOTES, encoding="utf-8")
    return folder


@pytest.fixture
def diff(cli, folder, tmp_path):
    def run(*words, against=tmp_path / "old", notes="notes.txt"):
        return cli("diff", tmp_path / notes, "--project", folder, "--against", against, *words)

    return run


def grouped(out):
    return {
        tuple(f"{edit['kind']} {edit['name']} {edit['action']}" for edit in group["edits"]): [
            (change["kind"], change["where"]["text"]) for change in group["changes"]
        ]
        for group in json.loads(out)["groups"]
    }


def test_each_change_is_filed_under_the_edit_that_caused_it(diff, folder):
    replace(
        folder / "rules/main.rules",
        'list no = "なし"',
        'concat side:\n    join "右"\nlist no = "なし" "無い" "皆無"',
    )
    replace(folder / "lexicons/terms.yaml", '"t1", name: "頭痛"', '"t9", name: "咳嗽"')
    replace(folder / "lexicons/terms.yaml", '"腹痛"', '"腹痛", codes: {icd10: R104}')
    assert grouped(diff("--format", "json")[1]) == {
        ("word 無い added",): [("relabelled", "発熱")],
        ("term 頭痛 removed",): [("lost", "頭痛")],
        ("rule side added",): [("resized", "右肺炎")],
        ("term 咳嗽 added",): [("gained", "咳嗽")],
        ("term 腹痛 changed",): [("recoded", "腹痛")],
    }
    assert "word 無い added to list no (rules/main.rules:3): 1 change" in diff()[1]
    assert (diff()[0], diff("--fail-on", "change")[0], diff("--fail-on", "regression")[0]) == (0, 1, 2)


def test_comments_and_examples_are_no_edits(diff, folder):
    replace(folder / "rules/main.rules", "modality not:", '# Why.\nmodality not:\n    example "[発熱]なし"')
    assert diff("--fail-on", "change")[:2] == (0, "0 edits, 1 document: no change\n")


def test_moving_a_rule_is_an_edit(diff, folder, tmp_path):
    doubt = 'modality doubt:\n    suspicion when "無い"\n'
    deny = 'modality deny:\n    negation when "無い"\n'
    (tmp_path / "old/rules/main.rules").write_text(doubt + deny, encoding="utf-8")
    (folder / "rules/main.rules").write_text(deny + doubt, encoding="utf-8")
    [[edit]] = grouped(diff("--format", "json")[1])
    assert edit.endswith("moved")


def test_gold_marks_fixes_and_regressions(diff, folder, tmp_path):
    gold = '<c modality="negation">発熱</c>は無い。<c>頭痛</c>あり。<c>咳嗽</c>あり。'
    (tmp_path / "gold.xml").write_text(gold, encoding="utf-8")
    replace(folder / "rules/main.rules", '"なし"', '"無い"')
    status, out, _ = diff("--fail-on", "regression", notes="gold.xml")
    assert status == 0
    assert "relabelled (fix)" in out
    assert "exact+modality   0.400 → 0.800 (+0.400)" in out
    replace(folder / "lexicons/terms.yaml", "頭痛", "腰痛")
    status, out, _ = diff("--fail-on", "regression", notes="gold.xml")
    assert status == 1
    assert "lost (regression)" in out


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_against_git_from_a_subfolder_with_ignored_and_new_files(diff, folder, tmp_path):
    def git(*words):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *words], cwd=tmp_path, check=True
        )

    git("init", "-q")
    status, _, error = diff(against="HEAD")
    assert status == 2
    assert "commit the project" in error
    (folder / ".gitignore").write_text("licensed.yaml", encoding="utf-8")
    (folder / "lexicons/licensed.yaml").write_text("concepts: [{id: a, name: 咳嗽}]", encoding="utf-8")
    git("add", ".")
    git("commit", "-qm", "Start")
    (folder / "rules/new.rules").write_text('exclude new:\n    drop "下痢"', encoding="utf-8")
    assert grouped(diff("--format", "json", against="HEAD")[1]) == {("rule new added",): [("lost", "下痢")]}
