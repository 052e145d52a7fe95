import msgspec
import pytest

import medrules

PREDICATES = """
modality not:
    negation when "ない"
    positive when negated
    link "は" | "できる" | "する" | "て" "いる" | "が" | "と"
modality seen:
    positive when "ある"
    negation when negated
modality gone:
    negation when "消失"
    positive when negated
modality rule-out:
    negation when "否定"
    suspicion when negated
modality doubt:
    suspicion when "可能性" | "考える"
    negation when negated
modality better:
    positive when "改善"
modality if:
    general when "場合"
modality reach:
    stop "で"
    skip "少ない"
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("発熱はない", "negation"),
        ("発熱は消失していない", "positive"),
        ("発熱は否定できない", "suspicion"),
        ("発熱の可能性は否定できない", "suspicion"),
        ("発熱の可能性はない", "negation"),
        ("発熱があると考える", "suspicion"),
        ("発熱はないと考える", "negation"),
        ("発熱は改善しない", "positive"),
        ("発熱は改善すると考える", "positive"),
        ("発熱がない場合", "general"),
        ("発熱で元気がない", "positive"),
        ("発熱、少ない咳はない", "negation"),
    ],
)
def test_cues_compose(make_project, text, expected):
    [mention] = medrules.load(make_project(PREDICATES, ["発熱"]))(text)
    assert mention.modality == expected


def test_terms_inflect_and_keep_their_own_predicate(make_project):
    extract = medrules.load(make_project(PREDICATES, ["だるい", "発熱"]))
    mentions = extract("だるくない。だるく、発熱はない。")
    assert [(it.text, it.modality, it.concept.name) for it in mentions] == [
        ("だるく", "negation", "だるい"),
        ("だるく", "positive", "だるい"),
        ("発熱", "negation", "発熱"),
    ]


def test_a_term_is_not_found_inside_another_word(make_project):
    extract = medrules.load(make_project(terms=["DM", "癌", "イレウス", "胸水"]))
    assert [it.text for it in extract("admission後がんばる。メタイレウスン。両側胸水とdm")] == [
        "胸水",
        "dm",
    ]


def test_a_phrase_does_not_start_inside_a_word(make_project):
    extract = medrules.load(make_project(terms=["頭が痛い"]))
    assert [it.start for it in extract("乳頭が痛い。頭が痛い。")] == [6]


def test_an_exclusion_takes_shorter_terms_with_it(make_project):
    extract = medrules.load(make_project('exclude a:\n    drop before "内科"', ["糖尿病", "糖尿"]))
    assert [it.start for it in extract("糖尿病内科で糖尿病")] == [6]


@pytest.mark.parametrize(("verb", "expected"), [("join", ["発熱", "頭痛"]), ("take", ["発熱頭痛"])])
def test_only_take_enters_another_mention(make_project, verb, expected):
    extract = medrules.load(make_project(f"concat a:\n    {verb} pos(名詞)", ["発熱", "頭痛"]))
    assert [it.text for it in extract("発熱頭痛がある")] == expected


def test_entries_with_one_name_merge_and_the_first_codes_win(make_project):
    files = {
        "lexicons/a-local.yaml": "concepts: [{id: mine, name: 頸部痛, variants: [首痛]}]",
        "lexicons/b-master.yaml": "concepts: [{id: master, name: 頚部痛, codes: {icd10: M5422}}]",
        "lexicons/c-starter.yaml": "concepts: [{id: starter, name: 頚部痛, variants: [頚痛], "
        "codes: {icd10: M542, x: 1}}]",
    }
    concepts = [it.concept for it in medrules.load(make_project(files=files))("首痛、頚痛、頸部痛")]
    assert concepts == [medrules.ConceptMatch("master", "頚部痛", {"icd10": "M5422", "x": "1"}, "exact")] * 3


def test_a_core_is_found_only_through_listed_words(make_project):
    rules = 'concat a:\n    join left pos(名詞, 接頭辞, 接尾辞)\ncore b:\n    strip left "右" | "急性"'
    extract = medrules.load(make_project(rules, ["肺炎", "急性肺炎"]))
    core, unknown = (it.concept for it in extract("右急性肺炎。非肺炎。"))
    assert (core.name, core.match, unknown) == ("急性肺炎", "core", None)


def test_the_result_has_the_documented_shape(extractor):
    [[mention]] = extractor.pipe(["母に糖尿病はない。"])
    result = msgspec.to_builtins(mention)
    assert list(result) == [
        *["start", "end", "text", "label", "modality", "attributes", "concept", "section", "rules", "cues"]
    ]
    assert result["attributes"] == {"certainty": "negation", "subject": "family", "time": "current"}
    assert (mention.modality, mention.concept.codes, mention.cues[0].start) == ("family", {"icd10": "E14"}, 0)
