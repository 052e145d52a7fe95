"""Facts in each kind of output, and results for other systems."""

import csv
import io
import json
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

RULES = """\
modality absent:
    negation when "なし"
modality doubted:
    suspicion when "疑い"
modality relative:
    family when "母" in earlier
concat sided:
    join left "両側"
concept sides:
    strip left "両側"
    omit left "大"
fact tested -> lab:
    slot value number or text
    slot day date
    "値" (value: /[0-9.]+/ | "陰性" | "=<b>")
    with (day: /[0-9]{4}\\/[0-9]+\\/[0-9]+/) in earlier
"""
LEXICON = """\
format: 1
concepts:
  - {id: a, name: 肺炎, codes: {icd10: J189, ssk: "4860030"}}
  - {id: b, name: 発熱}
  - {id: c, name: 両側, label: prefix, codes: {ssk: "2057"}}
"""
TEXT = "2024/3/5 値1.5。値陰性。値=<b>。両側肺炎の疑い。発熱なし。母は肺炎。"


@pytest.fixture
def extract(make_project, cli, tmp_path):
    folder = make_project(RULES, files={"lexicons/terms.yaml": LEXICON})
    notes = tmp_path / "notes.csv"
    notes.write_text(f"id,患者ID,text\n7,P1,{TEXT}\n", encoding="utf-8")
    return lambda *words: cli("extract", notes, "--project", folder, *words)


def test_jsonl_has_facts_in_their_fixed_shape(extract):
    assert json.loads(extract()[1])["facts"][0] == {
        "type": "lab",
        "start": 0,
        "end": 13,
        "modality": "positive",
        "rule": "tested",
        "slots": {
            "value": {"start": 10, "end": 13, "text": "1.5", "value": 1.5},
            "day": {"start": 0, "end": 8, "text": "2024/3/5", "value": "2024-03-05"},
        },
    }


def test_a_profile_with_no_fact_rules_has_no_facts(make_project, cli, tmp_path):
    (tmp_path / "note.txt").write_text(TEXT, encoding="utf-8")
    assert "facts" not in json.loads(cli("extract", tmp_path / "note.txt", "--project", make_project())[1])


def test_a_workbook_has_a_sheet_for_each_type(extract, tmp_path):
    assert extract("-o", tmp_path / "out.xlsx")[0] == 0
    book = load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Mentions", "lab", "Provenance"] and book["Mentions"].max_row == 4
    header, *rows = book["lab"].values
    assert header[5:8] == ("value", "value_text", "day")
    assert [row[5:8] for row in rows] == [
        (1.5, None, datetime(2024, 3, 5)),
        (None, "陰性", None),
        (None, "=<b>", None),
    ]
    assert book["lab"]["G4"].data_type == "s"


def test_csv_and_parquet_hold_one_type(extract, tmp_path):
    rows = list(
        csv.DictReader(io.StringIO(extract("--facts", "lab", "--format", "csv", "--keep", "患者ID")[1]))
    )
    assert [(row["患者ID"], row["value"], row["value_text"], row["day"]) for row in rows] == [
        ("P1", "1.5", "", "2024-03-05"),
        ("P1", "", "陰性", ""),
        ("P1", "", "'=<b>", ""),
    ]
    parquet = pytest.importorskip("pyarrow.parquet")
    extract("--facts", "lab", "-o", tmp_path / "out.parquet")
    first = parquet.read_table(tmp_path / "out.parquet").to_pylist()[0]
    assert (first["value"], first["day"]) == (1.5, date(2024, 3, 5))


def test_a_wrong_type_or_format_is_refused(extract):
    status, _, error = extract("--facts", "lap", "--format", "csv")
    assert status == 2 and "did you mean lab" in error
    assert extract("--facts", "lab", "--format", "jsonl")[0] == 2


def test_the_view_and_the_report_show_facts_as_text(extract):
    assert "lab positive  value=1.5 day=2024-03-05" in extract("--format", "view")[1]
    assert "<b>lab</b> value==&lt;b&gt;" in extract("--format", "html")[1]


def test_note_nlp_rows(extract):
    rows = list(csv.DictReader(io.StringIO(extract("--format", "omop")[1])))
    assert [row["note_nlp_id"] for row in rows] == list("123456")
    assert [(row["note_id"], row["lexical_variant"], row["term_exists"]) for row in rows[:3]] == [
        ("7", "両側肺炎", ""),
        ("7", "発熱", "N"),
        ("7", "肺炎", "N"),
    ]
    assert TEXT[int(rows[0]["offset"]) :].startswith("両側肺炎") and "icd10=J189" in rows[0]["term_modifiers"]
    assert rows[3]["term_modifiers"] == "fact=lab;modality=positive;value=1.5;day=2024-03-05"


def test_a_fhir_library_accepts_the_conditions(extract):
    model = pytest.importorskip("fhirclient.models.condition")
    resources = [json.loads(line) for line in extract("--format", "fhir", "--keep", "患者ID")[1].splitlines()]
    doubted, denied = conditions = [model.Condition(resource, strict=True) for resource in resources]
    assert [condition.as_json() for condition in conditions] == resources
    assert [each.verificationStatus.coding[0].code for each in conditions] == ["unconfirmed", "refuted"]
    assert doubted.subject.identifier.value == "P1" and doubted.id != denied.id
    assert [coding.code for coding in doubted.code.coding] == ["J189", "4860030"]
    [side] = doubted.code.extension
    assert side.url.endswith("PrefixModifier") and side.valueCodeableConcept.coding[0].code == "2057"


def test_eval_scores_facts_against_brat_relations(make_project, cli, tmp_path):
    (tmp_path / "a.txt").write_text("2024/3/5 値1.5、2024/3/6は9。値2", encoding="utf-8")
    spans = [
        "Day 0 8\t2024/3/5",
        "Value 10 13\t1.5",
        "Day 14 22\t2024/3/6",
        "Value 23 24\t9",
        "Value 26 27\t2",
    ]
    lines = [f"T{number}\t{span}" for number, span in enumerate(spans, 1)]
    lines += ["R1\tOn Arg1:T2 Arg2:T1", "R2\tOn Arg1:T4 Arg2:T3", "R3\tOn Arg1:T5 Arg2:T3"]
    (tmp_path / "a.ann").write_text("\n".join(lines), encoding="utf-8")
    _, out, _ = cli(
        "eval", "--facts", tmp_path / "a.ann", "--project", make_project(RULES), "--format", "json"
    )
    [score] = json.loads(out)
    assert (score["gold"], score["found"], score["slots"]) == (2, 1, ["lab", "value", "day"])
    assert (score["predicted"], score["right"]) == (1, 1)
