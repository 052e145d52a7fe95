"""The language of facts, on small projects."""

from datetime import date

import pytest

import medrules
from medrules.explain.explanation import explain, steps_of
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.testing.differences import compare
from medrules.testing.fact_answers import stated

LEXICON = """\
format: 1
concepts:
  - {id: a, name: 痛み}
  - {id: b, name: 腫れ}
  - {id: c, name: 膝, label: anatomy}
  - {id: d, name: 肘, label: anatomy}
  - {id: e, name: アスピリン, variants: [ASA], label: drug}
lists:
  lengths: {"1": [mm], "10": [cm]}
  eras: {"2018": [令和, R]}
"""
MODALITY = """\
modality absent:
    negation when "なし"
modality relative:
    family when "母" in earlier
section family-history:
    heading "家族歴" after start
    sets family
"""


@pytest.fixture
def load(make_project):
    def make(rules):
        files = {"lexicons/terms.yaml": LEXICON}
        return make_project(
            MODALITY + rules, files=files, profile='labels = ["disease", "anatomy", "drug"]\n'
        )

    return make


@pytest.mark.parametrize(
    ("means", "values"),
    [
        (
            "number",
            {"１２，３００": 12300, "3.2万": 32000, "一万二千": 12000, "二〇": 20, "Ⅳ": 4, "-0.5": -0.5},
        ),
        ("number", {"たくさん": None, "3kg": None, "9" * 20: None}),
        ("number or text", {"2+": "2+", "ＡｂＣ": "AbC"}),
        ("number by @lengths", {"2.3cm": 23, "4 mm": 4}),
        ("largest by @lengths", {"1.5×2cm": 20, "3-4mm": 4}),
        ("number or difference", {"30": 30, "20歳から65歳": 45, "65-20": None}),
        ("roman", {"3b": "IIIB", "ⅱ": "II"}),
        ("date by @eras", {"令和元年5月1日": date(2019, 5, 1), "R6.2.29": date(2024, 2, 29)}),
        ("date", {"2024/3/5": date(2024, 3, 5), "2023年2月30日": None, "3月5日": None}),
    ],
)
def test_slots_are_normalised(load, means, values):
    extractor = medrules.load(load(f'fact f -> t:\n    slot x {means}\n    "=" (x: any+) end\n'))
    for text, value in values.items():
        [fact] = extractor.facts(f"={text}")
        assert (fact.slots["x"].value if fact.slots else None) == value, text


PAIN = """\
fact located -> place:
    slot finding concept
    slot site concept
    (finding: mention(disease))
    with each (site: mention(anatomy)) in earlier across "と" | "に" | mention(anatomy, disease)
    needs site
    like finding
"""


def test_a_fact_spreads_over_lists_and_takes_its_mentions_modality(load):
    extractor = medrules.load(load(PAIN))
    assert stated(extractor.facts("膝と肘に痛みと腫れ")) == (
        "finding=痛み site=膝; finding=痛み site=肘; finding=腫れ site=膝; finding=腫れ site=肘"
    )
    assert stated(extractor.facts("膝に痛みなし。肘は元気で痛み")) == "finding=痛み site=膝 negation"


def test_copies_of_a_sentence_have_their_own_offsets_spelling_and_section(load):
    rules = 'fact f -> t:\n    slot x\n    "薬" (x: /[a-z]+/)\n    like disease\n'
    text = "𠮷。薬abc\n家族歴\n薬ＡＢＣ"
    facts = medrules.load(load(rules)).facts(text)
    assert stated(facts) == "x=abc; x=ABC family"
    assert [text[fact.slots["x"].start : fact.slots["x"].end] for fact in facts] == ["abc", "ＡＢＣ"]


def test_a_slot_may_be_part_of_a_word_be_repeated_or_be_set(load):
    rules = """\
fact f -> t:
    slot kind
    slot x number
    slot name
    (kind: /[pc]/) "t" (x: /[0-9]/) ("→" (x: /[0-9]/))* set name = "No.{x}"
"""
    facts = medrules.load(load(rules)).facts("pT1→2")
    assert stated(facts) == "kind=p x=1 name=No.1; kind=p x=2 name=No.2"
    assert facts[0].slots["name"] == medrules.Slot(value="No.1")


def test_with_no_gap_a_clause_keeps_to_the_item(load):
    rules = 'layout items:\n    item "#"\n' + PAIN.replace(
        ' across "と" | "に" | mention(anatomy, disease)', ""
    )
    assert stated(medrules.load(load(rules)).facts("#膝がひどく痛み #腫れ")) == "finding=痛み site=膝"


def test_a_label_takes_anothers_modality_rules_with_one_line(load):
    def modalities(rules):
        return [mention.modality for mention in medrules.load(load(rules))("ASAなし。母はASA")]

    assert modalities("") == ["positive", "positive"]
    assert modalities("modality drugs for drug like disease:\n") == ["negation", "family"]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('fact f -> plaec:\n    "x"\n', "unknown type of fact plaec"),
        ('fact f -> place:\n    (sight: "x")\n', "unknown slot sight"),
        ("fact f -> place:\n    slot x numbre\n", "unknown way to read a slot numbre"),
        ('fact f -> place:\n    with "x" in nowhere\n', "unknown scope nowhere"),
        ("fact f -> place:\n    mention(drugs)\n", "unknown label drugs"),
        ("fact f -> place:\n    under allergy\n", "unknown section allergy"),
        ("fact f -> place:\n    recall site from nowhere\n", "unknown type or label nowhere"),
        ("fact f -> place:\n    merge over sight\n", "unknown slot sight"),
        ("match m -> disease:\n    mention(drug)\n", "only a fact rule"),
        ("modality m for drug like illness:\n", "unknown label illness"),
    ],
)
def test_wrong_names_are_errors(load, rules, message):
    [problem] = load_sources(find_project(load(PAIN + rules))).diagnostics
    assert message in problem.message


def test_nested_repeats_and_long_lists_stay_bounded(load):
    rules = PAIN + 'fact f -> t:\n    slot x\n    ((x: any*) any*)* "終"\n'
    facts = medrules.load(load(rules)).facts("膝と" * 300 + "痛みと" * 300 + "終")
    assert 0 < len(facts) < 2000


def test_explain_diff_and_case_files_follow(load, cli, tmp_path):
    folder = load(PAIN)
    _, out, _ = cli("explain", "--project", folder, "膝に痛み")
    assert "「膝」 fills site  [rule located, rules/main.rules:12]" in out

    cases = tmp_path / "cases.tsv"
    cases.write_text(
        "fact\ttext\texpected\nＰｌａｃｅ\t膝に痛み\tｓｉｔｅ＝膝\nplace\t肘に痛み\tsite=膝\n",
        encoding="utf-8",
    )
    status, out, _ = cli("test", "--project", folder, cases)
    assert status == 1 and "site is 肘, not 膝" in out and "1 passed" in out

    before = medrules.load(folder)
    after = medrules.load(load(PAIN.replace("with each", "with")))
    [change] = compare(before, after, [Document("n", "膝と肘に痛み")]).facts
    assert (stated(change.before), change.after) == ("finding=痛み site=膝", [])
    assert [edit.name for edit in change.edits] == ["located"]


DOSES = """\
fact given -> use:
    slot drug concept
    slot dose number
    slot status
    with (dose: /[0-9]+/) "mg" in next
    needs drug
    like disease
    merge

fact named -> use:
    not under family-history
    (drug: mention(drug))

fact told -> use:
    (status: "開始" | "中止")
    recall drug from use
"""


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("ASA100mg。痛み。\n中止。", "drug=アスピリン dose=100 status=中止"),
        ("ASA100mg。痛み。腫れ。中止。", "drug=アスピリン dose=100"),
        ("中止。ASA", "drug=アスピリン"),
        ("ASA。アスピリン100mg。ASA。", "drug=アスピリン dose=100"),
        ("ASA100mg。ASA200mg。", "drug=アスピリン dose=100; drug=アスピリン dose=200"),
        ("ASA開始。中止。", "drug=アスピリン status=開始; drug=アスピリン status=中止"),
        ("母はASA。ASA。", "drug=アスピリン family; drug=アスピリン"),
        ("家族歴\nASA", "none"),
    ],
)
def test_a_fact_recalls_and_merges_with_what_it_agrees_with_nearby(load, text, answer):
    assert stated(medrules.load(load(DOSES)).facts(text)) == answer


def test_a_merge_may_overrule_the_slots_that_it_names(load):
    extractor = medrules.load(load(DOSES.replace("merge", "merge over status")))
    assert stated(extractor.facts("ASA100mg開始。中止。")) == "drug=アスピリン dose=100 status=中止"


def test_copies_of_a_sentence_recall_their_own_mentions_and_show_it_in_the_trace(load):
    rules = 'fact f -> t:\n    slot finding concept\n    "同上"\n    recall finding from disease\n'
    extractor = medrules.load(load(rules))
    text = "痛み。同上。腫れ。同上。"
    facts = extractor.facts(text)
    assert [text[fact.start : fact.end] for fact in facts] == ["痛み。同上", "腫れ。同上"]
    steps = [steps_of(view, fact) for view in explain(extractor, text) for fact in view.facts]
    assert [[step.text for step in some] for some in steps] == [["同上", "痛み"], ["同上", "腫れ"]]


def test_an_unknown_type_has_the_example_that_it_loses_as_a_witness(load):
    rules = PAIN + 'fact f -> plaec:\n    (site: "腰")\n    example "腰" gives "site=腰"\n'
    [problem] = load_sources(find_project(load(rules))).diagnostics
    assert (problem.witness.text, problem.witness.otherwise) == ("腰", "site=腰")
