import json

import pytest

RULES = """
exclude clinic:
    drop before "内科"
concat side:
    join left "右"
modality not:
    negation when "ない"
    positive when negated
    link "する" | "て" "いる"
modality gone:
    negation when "消失"
    positive when negated
section relatives:
    heading "家族歴"
    sets family
"""


@pytest.fixture
def explain(make_project, cli):
    sites = {"lexicons/sites.yaml": "label: anatomy\nconcepts: [{id: a, name: 心臓}]"}
    folder = make_project(RULES, ["肺炎", "糖尿病", "間質性肺炎", "DM"], sites)
    return lambda *words: cli("explain", *words, "--project", folder)


def test_every_step_is_shown_with_its_line(explain):
    out = explain("糖尿病内科で右肺炎は消失していない")[1]
    named = ["lexicons/terms.yaml:3", "rules/main.rules:5", "rule gone", "rule not", "rules/main.rules:3"]
    assert sorted(named, key=out.index) == named


def decided(explain, text, axis):
    views = json.loads(explain(text, "--format", "json")[1])
    steps = (step for view in views for found in view["mentions"] for step in found["steps"])
    return next(step for step in steps if step["kind"] == "decided" and step["detail"].startswith(axis))


def test_a_denied_cue_leads_to_the_line_that_gave_its_value(explain):
    assert decided(explain, "肺炎は消失していない", "certainty")["source"] == "positive when negated"
    assert decided(explain, "肺炎は消失した", "certainty")["source"] == 'negation when "消失"'


def test_a_sections_value_is_decided_by_its_heading(explain):
    step = decided(explain, "𠮟る。\n【家族歴】\n糖尿病", "subject")
    assert (step["text"], step["start"], step["about"]) == ("家族歴", 5, "糖尿病")


@pytest.mark.parametrize(
    ("text", "span", "reason", "said"),
    [
        ("肺炎あり", "肺炎", "extracted", "0-2"),
        ("糖尿病内科", "糖尿病", "dropped", "rule clinic"),
        ("間質性肺炎", "3-5", "dropped", "「間質性肺炎」"),
        ("admission", "dm", "dropped", "dm"),
        ("心臓が悪い", "心臓", "other-label", "anatomy"),
        ("糖尿。病", "糖尿。病", "sentences", "0-4"),
        ("左肺炎", "左肺炎", "other-span", "「肺炎」 1-3"),
        ("糖尿症あり", "糖尿症", "unknown", "糖尿病  [lexicons/terms.yaml:4]"),
    ],
)
def test_why_not(explain, text, span, reason, said):
    assert said in explain(text, "--why-not", span)[1]
    assert json.loads(explain(text, "--why-not", span, "--format", "json")[1])[0]["reason"] == reason


def test_a_span_that_is_not_in_the_text(explain):
    assert explain("肺炎", "--why-not", "頭痛")[0] == 2


def test_terminal_escapes_stay_text(explain):
    assert "\x1b" not in explain("\x1b[2J肺炎")[1] + explain("\x1b[2J肺炎", "--why-not", "0-3")[1]
