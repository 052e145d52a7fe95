import json

import pytest

NEGATION = 'modality not:\n    negation when "なし"\n'


@pytest.fixture
def run(make_project, cli):
    def run(rules, *words, files=None, profile=""):
        folder = make_project(rules, ["発熱"], files, profile)
        return cli("test", "--project", folder, *words)[:2]

    return run


@pytest.mark.parametrize(
    ("example", "status", "said"),
    [
        ('example "[発熱](negation)なし"', 0, "1 passed"),
        ('example "[頭痛]なし" gives "[頭痛](negation)なし"', 0, "1 passed"),
        ('example "[発熱](suspicion)なし"', 1, "actual:   [発熱](negation)なし"),
        ('example "発熱なし"', 1, "the spans differ"),
        ('example "[発熱](positive)あり"', 1, "had no part in it"),
        ('counterexample "[発熱](positive)あり"', 0, "rule not has no example"),
        ('example "[発熱](negation)無し" fails "kanji"', 0, "1 known failures"),
        ('example "[発熱](negation)なし" fails "kanji"', 1, "passes now"),
        ('example "[発熱](negation, icd10=R509)なし"', 1, "concept=発熱"),
        ('example "[発熱]なし" gives "[発熱]無し"', 1, "differ in more than their marks"),
        ('example "［発熱］（negation）なし"', 1, "a mark is full-width"),
        ('example "[発熱]（positive）なし"', 1, "a mark is full-width"),
        ("", 1, "0 passed"),
    ],
)
def test_examples(run, example, status, said):
    result = run(f"{NEGATION}    {example}")
    assert result[0] == status
    assert said in result[1]


def test_a_rule_that_is_overridden_has_not_fired(run):
    status, out = run(
        f'{NEGATION}modality again:\n    negation when "なし"\n    example "[発熱](negation)なし"'
    )
    assert status == 1
    assert "rules/main.rules:5:5: failed: again" in out


@pytest.mark.parametrize(
    ("separator", "encoding"), [("\t", "utf-8"), (",", "cp932"), (";", "utf-8-sig"), ("\t", "utf-16")]
)
def test_case_files_as_excel_saves_them(run, tmp_path, separator, encoding):
    rows = [
        "確認用の例文",
        "Kind,TEXT,expected,fails",
        "a,発熱なし\\n咳,発熱=negation 咳=none,",
        ",,,",
        "b,発熱です,発熱=negation|general,",
    ]
    rows += ["c,発熱無し,発熱=negation,漢字", "d,発熱,発熱=postive,", "e,発熱,頭痛=none,"]
    (tmp_path / "cases.csv").write_bytes("\r\n".join(rows).replace(",", separator).encode(encoding))
    status, out = run(NEGATION, tmp_path / "cases.csv", "--format", "json")
    assert status == 1
    assert [(it["at"][1], it["status"], it["problem"]) for it in json.loads(out)["outcomes"]] == [
        (3, "passed", ""),
        (5, "failed", "発熱 is positive, not negation or general"),
        (6, "known", "発熱 is positive, not negation"),
        (7, "failed", "unknown value postive; did you mean positive?"),
        (8, "failed", "頭痛 is not in the text"),
    ]


def test_a_file_runs_under_the_profile_that_lists_it(run):
    child = '[profiles.child]\nextends = "default"\nrules = ["more/*.rules"]\n'
    more = {"more/a.rules": 'concat all:\n    join "なし"\n    example "[発熱なし]"'}
    rules = NEGATION + '    example "[発熱](negation)なし"'
    assert run(rules, "--profile", "child", files=more, profile=child) == (0, "2 passed, 0 failed\n")


@pytest.mark.parametrize("profile", ["medtxt", "ntcir10"])
def test_the_shipped_rules_pass_and_each_has_an_example(cli, shipped, profile):
    status, out, _ = cli("test", "--project", shipped, "--profile", profile)
    assert status == 0, out
    assert "has no example" not in out


@pytest.mark.parametrize(("path", "status"), [("lexicons/imported/gold.yaml", 0), ("lexicons/own.yaml", 1)])
def test_an_imported_term_does_not_fail_the_example_of_a_match_rule(run, path, status):
    rules = 'match pain -> disease:\n    "腹痛"\n    example "[腹痛]あり"'
    assert run(rules, files={path: "concepts:\n  - {id: a, name: 腹痛}\n"})[0] == status
