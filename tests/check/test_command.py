import json

import pytest

import medrules

CONFLICT = 'modality a:\n    negation when "改善"\nmodality b:\n    positive when "改善"\n'
MENDABLE_RULES = (
    'list words = "なし" "陰性"\r\n    "なし"\r\n    "陰性" "皆無"  # all\r\n'
    'modality a：\r\n    negation when （@words ｜ "無し" | "無し"） "か"？\r\n'
)
MENDABLE_LEXICON = """\
lists:
  words:
    - ナシ
    - ナシ
  words2: [a, b, a, b]
concepts:
  - {id: a, name: " 頭痛", variants: ["腹痛　"], codes: {icd10: ｒ５１}}  # keep
"""


def test_exit_codes_and_text(cli, make_project):
    root = make_project(CONFLICT, ["肺炎"])
    status, out, err = cli("check", "--project", root)
    assert (status, err) == (1, "medrules: default: 1 error\n")
    assert out.splitlines()[0] == (
        'rules/main.rules:4:19: error: "改善" gives negation in rule a and positive in rule b; '
        "the first wins [MR101 cue-conflict]"
    )
    assert "rules/main.rules:2:5 wins, and gives [肺炎](negation)改善。" in out
    make_project("", ["痣"])
    assert [cli("check", "--project", root, *more)[0] for more in ([], ["--strict"])] == [0, 1]


def test_json(cli, make_project):
    report = json.loads(cli("check", "--project", make_project(CONFLICT, ["肺炎"]), "--format", "json")[1])
    [finding] = report["findings"]
    assert report["counts"] == {"error": 1, "warning": 0, "note": 0}
    assert [finding[key] for key in ("code", "path", "line", "column")] == [
        "MR101",
        "rules/main.rules",
        4,
        19,
    ]
    assert (finding["related"][0]["line"], finding["witness"]["text"]) == (2, "肺炎改善。")


def test_sarif(cli, make_project, tmp_path):
    root = make_project("", ["肺炎"], {"rules/病棟 1.rules": CONFLICT})
    assert cli("check", "--project", root, "--format", "sarif", "-o", tmp_path / "out.sarif")[:2] == (1, "")
    [run] = json.loads((tmp_path / "out.sarif").read_bytes())["runs"]
    [result] = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "MR101"
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "rules/%E7%97%85%E6%A3%9F%201.rules"
    assert place["region"] == {"startLine": 4, "startColumn": 19}
    assert r"\[肺炎\](negation)" in result["message"]["text"]


def test_sarif_paths_start_at_the_top_of_the_repository(cli, make_project, tmp_path):
    (tmp_path / ".git").mkdir()
    [run] = json.loads(cli("check", "--project", make_project(CONFLICT, ["肺炎"]), "--format", "sarif")[1])[
        "runs"
    ]
    [result] = run["results"]
    places = [*result["locations"], *result["relatedLocations"]]
    assert {place["physicalLocation"]["artifactLocation"]["uri"] for place in places} == {
        "small/rules/main.rules"
    }


def test_files_narrow_the_check(cli, make_project):
    root = make_project(CONFLICT, ["肺炎"], {"notes.txt": ""})
    assert cli("check", "--project", root, root / "lexicons")[0] == 0
    assert cli("check", "--project", root, "rules/main.rules")[0] == 1
    assert cli("check", "--project", root, root / "notes.txt")[0] == 2


def test_the_report_never_replaces_a_rule_file(cli, make_project):
    root = make_project(CONFLICT)
    assert cli("check", "--project", root, "-o", root / "rules/main.rules")[0] == 2
    assert (root / "rules/main.rules").read_text(encoding="utf-8") == CONFLICT


def test_corpus(cli, make_project):
    root = make_project('modality a:\n    negation when "なし"\n', ["肺炎"], {"note.txt": "肺炎あり"})
    status, out, _ = cli("check", "--project", root, "--corpus", root / "note.txt")
    assert status == 0
    assert "rule a never fires in 1 document [MR501" in out


def test_explain(cli):
    assert cli("check", "--explain", "cue-conflict")[1].startswith("## MR101 cue-conflict")
    assert "did you mean cue-conflict" in cli("check", "--explain", "cue-conflicts")[2]


def test_control_characters_in_a_file_do_not_reach_the_terminal(cli, make_project):
    out = cli("check", "--project", make_project('modality a:\n    negation when "\x1b[2Jなし"\n'))[1]
    assert "<U+001B>" in out
    assert "\x1b" not in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932"])
def test_fix_mends_what_is_safe_and_keeps_the_rest_of_each_file(cli, make_project, encoding):
    files = {
        "rules/main.rules": MENDABLE_RULES.encode(encoding),
        "lexicons/a.yaml": MENDABLE_LEXICON.encode(encoding),
    }
    root = make_project(files=files)
    assert cli("check", "--project", root, "--fix")[0] == 0
    assert (root / "rules/main.rules").read_bytes() == (
        'list words = "なし" "陰性"\r\n    "皆無"  # all\r\n'
        'modality a:\r\n    negation when (@words | "無し") "か"?\r\n'
    ).encode(encoding)
    assert (root / "lexicons/a.yaml").read_bytes() == (
        "lists:\n  words:\n    - ナシ\n  words2: [a, b]\nconcepts:\n"
        '  - {id: a, name: "頭痛", variants: ["腹痛"], codes: {icd10: R51}}  # keep\n'
    ).encode(encoding)
    assert "fixed" not in cli("check", "--project", root, "--fix")[2]


def test_fix_changes_no_span_or_modality_and_leaves_conflicts(cli, make_project):
    root = make_project(CONFLICT.replace("改善", "改\u200b善", 1), ["肺\u200b炎", "頭痛\u00a0"])

    def answers():
        return [
            (mention.start, mention.end, mention.modality)
            for mention in medrules.load(root)("肺炎は改善。頭痛あり")
        ]

    before = answers()
    status, out, err = cli("check", "--project", root, "--fix")
    assert (status, err.count("fixed"), out.count("MR")) == (1, 3, 1)
    assert answers() == before == [(0, 2, "negation"), (6, 8, "positive")]
