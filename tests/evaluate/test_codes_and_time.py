import json

import pytest
from msgspec.structs import replace

import medrules
from medrules.corpus.gold import read_gold
from medrules.evaluate.scores import score
from medrules.model.documents import Annotation, Document
from medrules.testing.cases import run_cases
from medrules.testing.mention_diff import mention_diff

LEXICON = """format: 1
concepts:
  - {id: a, name: 心不全, codes: {icd10: I509}}
  - {id: b, name: 肺炎, codes: {icd10: J189}}
  - {id: c, name: 虚脱}
"""
SPAN = {"start": 0, "end": 3}
REGION = [
    {"from_name": "label", "value": {**SPAN, "labels": ["disease"]}},
    {"from_name": "icd10", "value": {**SPAN, "text": ["I50.9"]}},
    {"from_name": "time", "value": {**SPAN, "choices": ["past"]}},
]
RESULT = {**SPAN, "concept": {"codes": {"icd10": "I50.9"}}, "attributes": {"time": "past"}}
BRAT = "T1\tdisease 0 3\t心不全\nA1\tTime T1 past\n"
GOLD = {
    "medtxt.xml": '<articles><article id="1"><d icd10="I50.9" time="past">心不全</d></article></articles>',
    "ntcir.xml": '<records><record id="1"><c icd="I50.9" time="past">心不全</c></record></records>',
    "flat.jsonl": json.dumps({"text": "心不全", "mentions": [{**SPAN, "icd10": "I50.9", "time": "past"}]}),
    "results.jsonl": json.dumps({"text": "心不全", "mentions": [RESULT]}),
    "tasks.json": json.dumps([{"data": {"text": "心不全"}, "annotations": [{"result": REGION}]}]),
    "reference.ann": BRAT + "N1\tReference T1 ICD-10:I50.9\t心不全\n",
    "note.ann": BRAT + "#1\tAnnotatorNotes T1\t心不全 a icd10=I50.9\n",
}


@pytest.fixture
def small(make_project):
    return make_project(files={"lexicons/terms.yaml": LEXICON})


@pytest.mark.parametrize("name", GOLD)
def test_gold_carries_codes_and_time(tmp_path, name):
    (tmp_path / name).write_text(GOLD[name], encoding="utf-8")
    (tmp_path / name).with_suffix(".txt").write_text("心不全", encoding="utf-8")
    [document] = read_gold([tmp_path / name])
    assert [(span.codes, span.time) for span in document.gold] == [((("icd10", "I50.9"),), "past")]


def test_codes_are_scored_only_where_the_gold_has_them(small):
    given = [("心不全", "I50.9"), ("心不全", "I500"), ("肺炎", "C34"), ("虚脱", "J981"), ("肺炎", "")]
    documents = [
        Document("", text, (Annotation(0, len(text), "disease", codes=(("icd10", code),) if code else ()),))
        for text, code in given
    ]
    scores = score(documents, medrules.load(small).pipe(text for text, _ in given), ["disease"])
    figures = {name: (found.precision, found.recall) for name, found in scores.details.items()}
    assert figures == {"icd10": (1 / 3, 1 / 4), "icd10 category": (2 / 3, 2 / 4)}
    assert [error.kind for error in scores.errors] == ["code"] * 3


def test_eval_shows_a_wrong_time(small, tmp_path, cli):
    (tmp_path / "gold.xml").write_text(GOLD["medtxt.xml"], encoding="utf-8")
    _, out, _ = cli("eval", tmp_path / "gold.xml", "--errors", "--project", small)
    assert "I50.9, past)" in out
    assert "I509, current)" in out


@pytest.mark.parametrize(
    ("text", "expected", "problem"),
    [
        ("心不全\\t肺炎", "心不全=I5 心不全=positive 肺炎=ｊ18.9", ""),
        ("虚脱と切断", "虚脱=J98|uncoded 切断=uncoded", ""),
        ("心不全", "心不全=I51|uncoded", "心不全 is I509, not I51 or uncoded"),
        ("虚脱", "虚脱=U", "虚脱 is uncoded, not U"),
        ("切断", "切断=T14", "切断 is none, not T14"),
        ("心不全", "心不全=I50|", "unknown value"),
    ],
)
def test_cases_assert_codes(small, text, expected, problem):
    table = f"text\texpected\n{text}\t{expected}\n"
    [outcome] = run_cases(medrules.load(small), small, "cases.tsv", table)
    assert outcome.problem.startswith(problem) if problem else outcome.status == "passed"
    assert "\\t" not in outcome.text


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        ({"id": "other", "match": "composed"}, []),
        ({"codes": {"icd10": "I509", "ssk": "1234567"}}, []),
        ({"codes": {"icd10": "I500"}}, ["recoded"]),
        ({"codes": {}}, ["recoded"]),
    ],
)
def test_recoded_means_another_code(small, change, kinds):
    [old] = medrules.load(small)("心不全")
    new = replace(old, concept=replace(old.concept, **change))
    assert [found.kind for found in mention_diff([old], [new])] == kinds
