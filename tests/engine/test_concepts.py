"""The concept stage: each kind of clause in a small project, and the shipped rules with the masters."""

import importlib

import pytest

import medrules

WORDS = """format: 1
concepts:
  - {id: a, name: 肺癌, variants: [LK], codes: {icd10: C349}}
  - {id: b, name: 胃癌, codes: {icd10: C169}}
  - {id: c, name: 脳梗塞, codes: {icd10: I639}}
  - {id: d, name: 早期胃癌, codes: {icd10: C169}}
  - {id: e, name: パーキンソン病, codes: {icd10: G20}}
  - {id: f, name: 間質性肺炎, codes: {icd10: J849}}
  - {id: g, name: 腫瘤, codes: {icd10: R229}}
  - {id: h, name: 梗塞}
  - {id: i, name: 癌, codes: {icd10: C80}}
  - {id: m1, name: 右, label: prefix, codes: {ssk: "2056"}}
  - {id: m2, name: の疑い, label: suffix, codes: {ssk: "8002"}}
lists:
  within: {脳: [大脳], 大脳: [被殻]}
  alike: {癌: [cancer], 肺: [肺臓]}
"""
WHOLE = 'match whole -> disease:\n    /[^。に・の]+/ before "。" | "の"\n'
SUSPECTED = 'modality suspected:\n    suspicion when "疑い"\n'


@pytest.fixture
def small(make_project):
    def make(*clauses):
        lines = (*clauses, 'keep "癌"')
        rules = WHOLE + SUSPECTED + "concept parts:\n" + "".join(f"    {line}\n" for line in lines)
        return make_project(rules, files={"lexicons/terms.yaml": WORDS})

    return make


def concepts(extractor, text):
    return [mention.concept and (mention.concept.name, mention.concept.match) for mention in extractor(text)]


@pytest.mark.parametrize(
    ("clauses", "text", "wanted"),
    [
        (['strip "右"'], "右肺癌。", ("肺癌", "core")),
        (['strip right "右"'], "右肺癌。", None),
        (["strip left pos(接頭辞)"], "再脳梗塞。", ("脳梗塞", "core")),
        (['strip right "像" before "の"'], "胃癌像の", ("胃癌", "core")),
        (['strip right "像" before "の"'], "胃癌像。", None),
        (["omit unknown"], "陳旧性脳梗塞。", ("脳梗塞", "broader")),
        (['keep "偽性"', "omit unknown"], "偽性脳梗塞。", None),
        (['strip "早期"'], "胃癌早期。", ("早期胃癌", "composed")),
        (["equate @alike"], "肺臓cancer。", ("肺癌", "composed")),
        (['overlook "部"'], "胃部癌。", ("胃癌", "composed")),
        (['read "マーゲン" as "胃"'], "マーゲン癌。", ("胃癌", "composed")),
        (["widen @within"], "被殻梗塞。", ("脳梗塞", "broader")),
        (['strip "右"'], "右LK。", ("肺癌", "core")),
        (['refuse "腫瘤" not after "皮膚"', "omit unknown"], "腫瘤。", None),
        (['refuse "腫瘤" not after "皮膚"', "omit unknown"], "皮膚腫瘤。", ("腫瘤", "broader")),
        (['gather left "胃" across "に"'], "胃に癌。", ("胃癌", "composed")),
        (['gather left "肝" across "に"'], "肝に胃癌。", ("胃癌", "exact")),
        (["respell /[ァ-ー]+/"], "パーキソン病。", ("パーキンソン病", "near")),
        (["respell /[ァ-ー]+/"], "間質性廃炎。", None),
        (["respell /[一-鿿]/ by reading"], "間質性廃炎。", ("間質性肺炎", "near")),
        (["respell /[一-鿿]/ by reading"], "間質性腎炎。", None),
    ],
)
def test_each_clause(small, clauses, text, wanted):
    extractor = medrules.load(small(*clauses))
    assert concepts(extractor, text) == [wanted]
    assert extractor.analyse(text).mentions == extractor(text)


def test_a_shared_head_makes_a_mention_with_the_same_modality(small):
    extractor = medrules.load(small('share "胃" | "肺" | "肝" across "・"'))
    found = [(each.text, each.modality, each.concept.name) for each in extractor("肝・胃・肺癌の疑い")]
    assert found == [("胃", "suspicion", "胃癌"), ("肺癌", "suspicion", "肺癌")]


def test_modifiers_are_as_written_with_the_codes_that_they_have(small):
    extractor = medrules.load(small('strip "右" | "severe"', 'append "の疑い" when suspicion'))
    for written in ("severe", "ＳＥＶＥＲＥ"):
        [mention] = extractor(f"{written}右肺癌の疑い")
        words = [(modifier.text, modifier.codes) for modifier in mention.concept.modifiers]
        assert words == [(written, {}), ("右", {"ssk": "2056"}), ("の疑い", {"ssk": "8002"})]


def test_explain_shows_the_row_of_the_table(small, cli):
    status, out, _ = cli("explain", "--project", small("widen @within"), "被殻梗塞。")
    assert status == 0
    assert "widened 「被殻」 to 脳" in out
    assert "within: {脳: [大脳]" in out


@pytest.mark.parametrize(
    "clause", ["equate /癌+/", 'widen "癌"', 'respell "癌" by sound', 'append "a" when never']
)
def test_a_clause_that_cannot_work_is_an_error_on_its_line(small, clause):
    with pytest.raises(medrules.MedrulesError, match=r"main\.rules:6:"):
        medrules.load(small(clause))


def test_a_very_long_wording_is_not_searched(small):
    extractor = medrules.load(small('strip "右"', 'read "右" as "左"'))
    assert extractor.code("右" * 60 + "肺癌").name == "肺癌"
    assert extractor.code("右" * 100 + "肺癌") is None


def test_a_bare_list_of_findings_is_no_kind_of_the_last(extractor):
    assert extractor.code("高血圧症・糖尿病") is None
    assert extractor.code("") is None


def test_the_shipped_rules_give_no_acute_code_to_a_chronic_disease(extractor):
    codes = [extractor.code(name).codes["icd10"] for name in ("慢性喉頭炎", "CHF", "MI")]
    assert codes == ["J370", "I509", "I219"]


@pytest.mark.heavy
def test_unseen_wordings_get_their_category(data, root, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools")
    _, right, precision, *_ = importlib.import_module("code_accuracy").scores(data, "check")["all"]
    assert (right >= 0.70, precision >= 0.88) == (True, True)
