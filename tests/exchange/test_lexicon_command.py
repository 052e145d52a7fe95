import json

import pytest

import medrules
from medrules.lexicon.codes import parse_range

TERMS = """format: 1
source: {name: starter}
concepts:
  - {id: "s:1", name: 心筋梗塞, variants: [MI], reading: シンキンコウソク, codes: {icd10: "I219"}}
  - {id: "s:2", name: 急性心筋梗塞, codes: {icd10: "I219"}}
  - {id: "s:3", name: 頚部痛, codes: {icd10: "M542"}}
  - {id: "s:4", name: 心臓, label: anatomy}
"""


@pytest.fixture(autouse=True)
def _terms(small):
    (small / "lexicons/terms.yaml").write_text(TERMS, encoding="utf-8")


def found(small, text):
    return [(it.text, it.concept.name, it.concept.codes.get("icd10")) for it in medrules.load(small)(text)]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["心筋梗塞"], [("心筋梗塞", "exact"), ("急性心筋梗塞", "part")]),
        (["--exact", "頸部痛"], [("頚部痛", "exact")]),
        (["ｍｉ"], [("MI", "exact")]),
        (["しんきんこうそく"], [("心筋梗塞", "reading")]),
        (["s:4"], [("心臓", "id")]),
        (["心筋硬塞"], [("心筋梗塞", "fuzzy"), ("急性心筋梗塞", "fuzzy")]),
        (["--code", "i20-I25"], [("心筋梗塞", "code"), ("急性心筋梗塞", "code")]),
        (["--code", "M54.2"], [("頚部痛", "code")]),
        (["心", "--label", "anatomy"], [("心臓", "part")]),
        (["Ｍ５４．２、I20-25"], [("頚部痛", "code"), ("心筋梗塞", "code"), ("急性心筋梗塞", "code")]),
        (["んきんこ"], [("心筋梗塞", "reading")]),
    ],
)
def test_search(run, words, expected):
    hits = json.loads(run("lexicon", "search", *words, "--format", "json"))
    assert [(hit["term"], hit["match"]) for hit in hits] == expected


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("I20-I25", "I259", "I26"),
        ("I20〜I25", "I259", "I26"),
        ("ｉ２０ー２５", "I259", "I26"),
        ("T08-1", "T08-1", "T08-0"),
        ("E1", "E149", "E20"),
        ("Ａ００～Ｂ９９", "B99", "C00"),
    ],
)
def test_code_ranges(text, inside, outside):
    assert parse_range(text).holds({"icd10-2": inside})
    assert not parse_range(text).holds({"icd10": outside, "other": inside})


def test_what_is_not_there(run):
    assert "Nothing found" in run("lexicon", "search", "--exact", "心筋", status=1)
    assert "did you mean 心筋梗塞" in run("lexicon", "show", "心筋硬塞", status=2)
    assert "no lexicon has" in run("lexicon", "remove", "白内障", status=2)


def test_show_gives_every_source_and_search_follows_an_override(run):
    run("lexicon", "add", "心筋梗塞", "--code", "I252", "--variant", "OMI")
    shown = run("lexicon", "show", "MI")
    assert "icd10=I252" in shown
    assert shown.index("lexicons/local.yaml:") < shown.index("lexicons/terms.yaml:4 (starter)")
    hits = json.loads(run("lexicon", "search", "--code", "I21", "--format", "json"))
    assert [hit["term"] for hit in hits] == ["急性心筋梗塞"]


def test_adding_is_idempotent_and_remove_undoes_it(run, small, snapshot):
    original = snapshot()
    steps = [
        ["心筋こうそく", "--variant-of", "MI"],
        ["心梗", "--variant-of", "s:1"],
        ["新病", "--code", "R69"],
    ]
    for words in steps:
        run("lexicon", "add", *words)
    before = snapshot()
    for words in [*steps, ["頸部痛"], ["ＭＩ"]]:
        assert "there already" in run("lexicon", "add", *words)
    assert snapshot() == before
    assert found(small, "心梗、新病") == [("心梗", "心筋梗塞", "I219"), ("新病", "新病", "R69")]
    run("lexicon", "remove", "新病")
    run("lexicon", "remove", "心筋梗塞", "--file", "lexicons/local.yaml")
    assert snapshot() == original


def test_a_code_for_a_variant_leaves_its_old_concept_alone(run, small):
    run("lexicon", "add", "MI", "--code", "I340")
    assert found(small, "MI、心筋梗塞") == [("MI", "MI", "I340"), ("心筋梗塞", "心筋梗塞", "I219")]
    assert "remove it there first" in run("lexicon", "add", "MI", "--variant-of", "頚部痛", status=2)
    assert "would recode" in run(
        "lexicon", "add", "首痛", "--variant-of", "頚部痛", "--code", "R52", status=2
    )


def test_several_codes_are_all_kept_and_checked(run):
    shown = run("lexicon", "add", "新病", "--code", "a18.0", "--code", "own=007", "--code", "M490")
    assert "icd10=A180; icd10-2=M490; own=007" in shown
    assert "not an ICD-10 code" in run("lexicon", "add", "別病", "--code", "8848176", status=2)


def test_removing_a_variant_changes_only_its_line(run, small):
    run("lexicon", "remove", "ｍｉ")
    assert (small / "lexicons/terms.yaml").read_text("utf-8") == TERMS.replace(" variants: [MI],", "")


def test_exclusion_also_stops_rules_and_adding_lifts_it(run, small):
    with (small / "rules/main.rules").open("a", encoding="utf-8") as rules:
        rules.write('match neck -> disease:\n    "頚部痛"\n')
    assert "neck still finds it" in run("lexicon", "remove", "頚部痛")
    run("lexicon", "exclude", "頸部痛")
    assert found(small, "頚部痛") == []
    assert "removed 頸部痛 from excluded-terms" in run("lexicon", "add", "頚部痛")
    assert found(small, "頚部痛") == [("頚部痛", "頚部痛", None)]


def test_statistics(run):
    run("lexicon", "exclude", "MI")
    stats = json.loads(run("lexicon", "stats", "--format", "json"))
    assert stats["concepts"] == stats["terms"] == {"disease": 3, "anatomy": 1}
    assert (stats["codes"], stats["excluded"]) == ({"icd10": 3}, 1)
    assert "lexicons/terms.yaml" in run("lexicon", "stats")


def test_terms_never_act_on_the_terminal(run, small):
    (small / "lexicons/odd.yaml").write_text('concepts: [{id: a, name: "心\\e[31m"}]', encoding="utf-8")
    assert "\x1b" not in run("lexicon", "search", "心") + run("lexicon", "show", "a")
    assert "control" in run("lexicon", "add", "a\x1bb", status=2)


def test_the_bundled_project_is_never_changed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, message = cli("lexicon", "add", "新病")
    assert (status, "medrules init" in message) == (2, True)


def test_a_variant_leaves_the_id_of_an_uncoded_concept_alone(run, small):
    (small / "lexicons/ward.yaml").write_text("concepts: [{id: w1, name: 病棟熱}]", encoding="utf-8")
    run("lexicon", "add", "病棟の熱", "--variant-of", "病棟熱")
    assert json.loads(run("lexicon", "show", "病棟の熱", "--format", "json"))["concept"]["id"] == "w1"


def test_a_term_that_check_refuses_is_not_added(run, snapshot):
    before = snapshot()
    assert "nothing was saved" in run("lexicon", "add", "歯。痛", status=2)
    assert snapshot() == before
