import json
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

from medrules.project.config import find_project
from medrules.study.cohort import patient_rows
from medrules.study.conditions import condition_of_codes
from medrules.study.dates import read_date
from medrules.study.definitions import read_definition
from medrules.study.evidence import Selector
from medrules.study.notes import Note, extracted
from medrules.study.saved import Fact, Result, Slot

NOTES = """患者ID,記載日,記事
001,R6.2.1,=心不全と診断した。
002,20240301,母に心不全。
001,2024/1/5,心不全の疑い。
003,令和6年1月5日,心不全の疑い。
001,45383,慢性心不全で通院中。
"""


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes.csv").write_text(NOTES, encoding="cp932")
    return tmp_path / "notes.csv"


def rows_of(out):
    return {row["patient"]: row for row in map(json.loads, out.splitlines())}


def answer(extractor, condition, *written):
    """Each note is `DATE text`, where - is no date."""
    days, texts = zip(*(note.split(" ", 1) for note in written), strict=True)
    results = extracted(extractor, iter(texts))
    notes = [Note("p", read_date(day), "", result) for day, result in zip(days, results, strict=True)]
    [row] = patient_rows(notes, Selector([condition], extractor.sources))
    return " ".join([row.status, *row.reasons])


def defined(make_project, text):
    return read_definition(find_project(make_project(files={"cohorts/c.yaml": text})), "cohorts/c.yaml")


def test_dates_are_read_as_users_write_them():
    forms = [
        "2024/1/5",
        "20240105",
        "令和6年1月5日",
        "R6.1.5",
        "45296",
        "45296.5",
        "２０２４年１月５日（金）",
    ]
    forms += ["2024-01-05T09:30:00", "r06/01/05 9:30", "202401050930", "R060105", "2024年1月5日 午後3時"]
    assert {form: read_date(form) for form in forms} == dict.fromkeys(forms, date(2024, 1, 5))
    assert read_date("令和元年5月1日") == date(2019, 5, 1)
    assert not any(map(read_date, ["01/02/2024", "24/1/5", "2024/2/30", "2024", "240105", "99991231", ""]))


@pytest.mark.parametrize(
    ("codes", "written", "expected"),
    [
        ("E10-E14", ["20240105 糖尿病なし。", "20240205 糖尿病あり。"], "included"),
        ("E10-E14", ["20240205 糖尿病なし。", "20240105 2型糖尿病あり。"], "review contradiction"),
        ("E10-E14", ["- 糖尿病なし。", "20240105 糖尿病あり。"], "review contradiction"),
        ("E10-E14", ["20240105 糖尿病あり。糖尿病性腎症なし。"], "included"),
        ("E10-E14", ["20240105 母に糖尿病。"], "excluded family"),
        ("E11", ["20240105 糖尿病あり。"], "review unspecific"),
        ("E11", ["20240105 1型糖尿病あり。"], "excluded no-mention"),
        ("I10", ["20240105 肺高血圧症あり。"], "excluded other-code"),
        ("I63", ["20240105 陳旧性脳梗塞あり。"], "included related-code"),
        ("I63", ["20240105 陳旧性脳梗塞なし。"], "excluded negation"),
        ("J12-J18", ["20240105 間質性肺炎あり。"], "excluded other-code"),
        ("I50", ["20240105 心不全あり。", "20240205 心不全症状なし。"], "included"),
        ("J18", ["20240105 肺炎あり。", "20240205 肺炎は治癒。"], "included"),
        ("J18", ["20240205 肺炎は治癒。"], "review resolved"),
        ("I63", ["20240105 梗塞あり。"], "review uncoded"),
    ],
)
def test_statuses(extractor, codes, written, expected):
    assert answer(extractor, condition_of_codes(codes), *written) == expected


WINDOW = "{all: [{codes: I50}, {codes: J18}], window: [0, 30]}"
WITHOUT = "{all: [{codes: I50}, {not: {codes: J18}}]}"
WITHOUT_NEAR = "{all: [{codes: I50}, {not: {codes: J18}}], window: [0, 30]}"


@pytest.mark.parametrize(
    ("clause", "written", "expected"),
    [
        ("{codes: I50, min_notes: 2}", ["20240105 心不全。心不全。"], "review too-few"),
        ("{codes: I50, min_days: 2}", ["20240105 心不全。", "20240105 心不全。"], "review too-few"),
        ("{codes: I50, min_days: 2}", ["20240105 心不全。", "20240106 心不全。"], "included"),
        ("{codes: I50, since: R6.2.1}", ["20240105 心不全。"], "excluded outside-window"),
        ("{codes: I50, since: R6.2.1}", ["- 心不全。"], "review undated"),
        ("{codes: I50, sections: past-history}", ["- 【既往歴】心不全"], "included"),
        ("{codes: I50, sections: past-history}", ["- 【主訴】心不全"], "excluded no-mention"),
        ("{any: [{codes: I50}, {codes: J18}]}", ["- 心不全の疑い。肺炎あり。"], "included"),
        (WITHOUT, ["- 心不全あり。肺炎あり。"], "excluded exclusion"),
        (WITHOUT, ["- 心不全あり。肺炎の疑い。"], "review possible-exclusion"),
        (WINDOW, ["20240101 心不全。", "20240131 肺炎。"], "included"),
        (WINDOW, ["20240101 心不全。", "20240201 肺炎。"], "excluded outside-window"),
        (WINDOW, ["20240101 心不全。", "- 肺炎。"], "review undated"),
        (WINDOW, ["- 心不全。"], "excluded no-mention"),
        (WITHOUT_NEAR, ["20240101 心不全。", "20240601 肺炎。"], "included"),
        (WITHOUT_NEAR, ["20240101 心不全。", "- 肺炎。"], "review undated"),
    ],
)
def test_definitions(extractor, make_project, clause, written, expected):
    assert answer(extractor, defined(make_project, f"include: {clause}"), *written) == expected


@pytest.mark.parametrize(
    ("value", "bound", "status"),
    [(32, "", "included"), (40, "", "excluded"), (40, "<", "included"), (30, ">", "excluded")],
)
def test_facts_are_compared(extractor, make_project, value, bound, status):
    condition = defined(make_project, 'include: {fact: measurement, where: {item: LVEF, value: "< 40"}}')
    slots = {"item": Slot("左室駆出率", "ＬＶＥＦ"), "value": Slot(value), "comparator": Slot(bound)}
    note = Note("p", None, "", Result([], facts=[Fact("measurement", 0, 7, "positive", slots)]))
    assert patient_rows([note], Selector([condition], extractor.sources))[0].status == status


@pytest.mark.heavy
def test_saved_results_give_the_same_rows_as_notes(cli, notes, tmp_path):
    status, out, _ = cli("cohort", notes, "--code", "I50")
    rows = rows_of(out)
    assert (status, {name: row["status"] for name, row in rows.items()}) == (
        0,
        {"001": "included", "003": "review"},
    )
    assert (rows["001"]["first_date"], rows["001"]["last_date"]) == ("2024-02-01", "2024-04-01")
    assert rows["001"]["counts"] == {"positive": 2, "negation": 0, "suspicion": 1, "family": 0, "general": 0}
    for name, more in (("r.jsonl", ["--with-text"]), ("r.csv", []), ("r.xlsx", [])):
        cli("extract", notes, "--keep", "患者ID,記載日", *more, "-o", tmp_path / name)
        assert cli("cohort", tmp_path / name, "--code", "I50")[1] == out


def test_bad_notes_are_reported_without_their_text(cli, notes):
    notes.write_text("患者ID,記載日,記事\n1,きのう,心不全あり\n,2024/1/5,心不全あり\n", encoding="utf-8")
    status, out, err = cli("cohort", notes, "--code", "I50")
    assert (status, rows_of(out)["1"]["first_date"]) == (1, None)
    assert "notes.csv:2" in err and "notes.csv:3" in err and "きのう" not in err
    assert cli("cohort", notes, "--code", "心不全")[0] == 2
    notes.write_text("患者ID,記載日,記事\n1,2024/1/5,\n", encoding="utf-8")
    assert cli("cohort", notes, "--code", "I50")[0] == 2


def test_the_register_is_compared_both_ways(cli, notes, tmp_path):
    listed = tmp_path / "listed.csv"
    listed.write_text(
        "病名一覧\n患者番号,傷病名,ICD10\n1,心不全の疑い,\n2,,I50.9\n9,慢性心不全,\n", encoding="utf-8"
    )
    rows = rows_of(cli("cohort", notes, "--code", "I50", "--registered", listed)[1])
    assert {name: (row["status"], row["registered"], row["reasons"]) for name, row in rows.items()} == {
        "001": ("included", "suspected", []),
        "002": ("review", "yes", ["registered-only", "family"]),
        "003": ("review", "no", ["suspicion"]),
        "9": ("review", "yes", ["registered-only", "no-notes"]),
    }


@pytest.mark.heavy
def test_a_registers_flags_are_read_or_reported(cli, notes, tmp_path):
    (tmp_path / "listed.csv").write_text(
        "患者ID,ICD10,疑い\n1.0,I50,0.0\n3,I50,○\n2,I50,#N/A\n", encoding="utf-8"
    )
    _, out, err = cli("cohort", notes, "--code", "I50", "--registered", tmp_path / "listed.csv")
    assert {name: row["registered"] for name, row in rows_of(out).items()} == {
        "001": "yes",
        "003": "suspected",
    }
    assert "listed.csv:4" in err


@pytest.mark.heavy
def test_the_workbook_marks_the_term_and_keeps_its_verdicts(cli, notes, tmp_path):
    command = "cohort", notes, "--code", "I50", "-o", tmp_path / "list.xlsx"
    cli(*command)
    book = load_workbook(command[-1], rich_text=True)
    row = {name.value: cell for name, cell in zip(book.active[1], book.active[2], strict=True)}
    assert (row["患者ID"].value, row["初回記載日"].value) == ("001", datetime(2024, 2, 1))
    before, term, _ = row["根拠 1"].value
    assert (before, term.text, term.font.b, row["根拠 1"].data_type) == ("=", "心不全", True, "s")
    row["判定"].value = "あり"
    book.save(command[-1])
    assert cli(*command)[0] == 2
    assert cli(*command[:-1], notes)[0] == 2


def test_check_and_test_see_definitions(cli, make_project):
    files = {
        "lexicons/terms.yaml": 'concepts:\n  - {id: a, name: 肺炎, codes: {icd10: "J189"}}\n',
        "cohorts/c.yaml": "include: {codes: [J18, I50]}\nexamples:\n  - {status: included, notes: 肺炎}\n"
        "  - {status: included, notes: 頭痛}\n",
    }
    root = make_project(files=files)
    assert "no term has the code I50" in cli("check", "--project", root)[1]
    status, out, _ = cli("test", "--project", root)
    assert status == 1 and "cohorts/c.yaml:4" in out and "1 passed, 1 failed" in out


@pytest.mark.heavy
def test_a_related_code_counts_in_the_register_as_in_the_notes(cli, notes, tmp_path):
    notes.write_text("患者ID,記事\n1,陳旧性脳梗塞あり\n2,脳梗塞あり\n", encoding="utf-8")
    (tmp_path / "listed.csv").write_text("患者ID,ICD10\n1,I69.3\n2,I69.1\n", encoding="utf-8")
    _, out, err = cli("cohort", notes, "--code", "I63", "--registered", tmp_path / "listed.csv")
    assert [row["registered"] for row in rows_of(out).values()] == ["yes", "no"]
    assert "I693 陳旧性脳梗塞 (1)" in err
