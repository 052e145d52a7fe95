import json
import re
from itertools import pairwise

import pytest
from openpyxl import load_workbook

from medrules.messages import speaking
from medrules.study.intervals import Unit, estimate
from medrules.study.judged import is_judged

TEXTS = ["心不全あり。発熱なし。"] * 4 + ["心フで通院中。"] * 2 + ["変わりない。"] * 18


@pytest.fixture
def notes(tmp_path):
    lines = [
        f"{number},2024/1/5,{'外来' if number % 2 else '入院'},{text}" for number, text in enumerate(TEXTS)
    ]
    (tmp_path / "notes.csv").write_text("\n".join(["患者ID,記載日,文書種別,記事", *lines]), encoding="utf-8")
    return tmp_path / "notes.csv"


def fill(path, change, to=None):
    book = load_workbook(path)
    header, *rows = book.worksheets[0].iter_rows()
    change([{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows])
    book.save(to or path)


def scored(cli, *words):
    status, out, err = cli("eval", *words, "--format", "json")
    assert status == 0, err
    [result] = json.loads(out)
    return result, {name: round(score["value"], 3) for name, score in result["scores"].items()}, err


def truthfully(rows):
    for row in rows:
        row["判定"].value = "あり" if int(row["患者ID"].value) < 6 else "なし"


@pytest.mark.parametrize("encoding", ["utf-8", "euc-jp"])
def test_notes_are_not_taken_for_a_judged_sheet(tmp_path, encoding):
    (tmp_path / "notes.csv").write_text("患者ID,判定,記事\n1,要精査,肺炎の疑い\n", encoding=encoding)
    assert not is_judged(tmp_path / "notes.csv")


def test_one_stratum_gives_jeffreys_interval():
    # The quantiles of Beta(45.5, 5.5).
    found = estimate([Unit(0, number < 45, 1, True, True) for number in range(50)], {0: 10**9})
    assert (found.value, found.low, found.high) == pytest.approx((0.9, 0.795, 0.961), abs=0.006)


def test_strata_are_weighted_and_no_miss_is_no_certainty():
    found = [Unit(0, 1, 1, True, False)] * 10
    missed, healthy = Unit(1, 0, 1, False, True), Unit(1, 0, 0, False, True)
    assert estimate([*found, missed, *[healthy] * 9], {0: 10, 1: 100}).value == 0.5
    assert estimate([*found, *[healthy] * 10], {0: 10, 1: 100}).low < 0.5


@pytest.mark.heavy
def test_a_seed_repeats_a_sample_that_covers_every_stratum(cli, notes):
    _, first, err = cli("sample", notes, "-n", 8, "--by-type")
    assert err.count("drew 2 of") == 4
    assert (
        first
        == cli("sample", notes, "-n", 8, "--by-type")[1]
        != cli("sample", notes, "-n", 8, "--seed", 1)[1]
    )


@pytest.mark.heavy
def test_patients_are_scored_with_a_blind_second_reader(cli, notes, tmp_path):
    first, second = tmp_path / "first.xlsx", tmp_path / "second.xlsx"
    cli("sample", notes, "--code", "I50", "-o", first)
    cli("sample", notes, "--code", "I50", "--blind", "-o", second)
    assert "区分" not in [cell.value for cell in load_workbook(second).active[1]]
    assert cli("eval", first)[0] == 2
    fill(first, truthfully)
    fill(
        second,
        lambda rows: [
            setattr(row["判定"], "value", "yes" if int(row["患者ID"].value) < 4 else "no") for row in rows
        ],
    )
    result, values, err = scored(cli, first, second)
    assert (values["PPV"], values["sensitivity"], err) == (1, 0.667, "")
    assert (result["agreement"]["right"], result["kappa"]) == (22, pytest.approx(0.75))


def test_a_fix_from_the_sample_is_warned_of(cli, notes, make_project, tmp_path):
    entry = 'concepts:\n  - {id: a, name: 心不全, variants: [%s], codes: {icd10: "I509"}}\n'
    root, sheet = make_project(files={"lexicons/terms.yaml": entry % ""}), tmp_path / "sample.xlsx"
    cli("sample", notes, "--code", "I50", "-o", sheet, "--project", root)
    fill(sheet, truthfully)
    make_project(files={"lexicons/terms.yaml": entry % "心フ"})
    result, values, err = scored(cli, sheet, "--project", root)
    assert (values["sensitivity"], result["changed"]) == (1, 2) and "too high" in err


@pytest.mark.heavy
def test_a_cohorts_verdicts_give_no_sensitivity(cli, notes, tmp_path):
    cli("cohort", notes, "--code", "I50", "-o", tmp_path / "list.xlsx")
    fill(tmp_path / "list.xlsx", truthfully)
    assert scored(cli, tmp_path / "list.xlsx")[1] == {"PPV": 1}


@pytest.mark.heavy
def test_marks_are_confirmed_corrected_and_added_in_a_sheet(cli, notes, tmp_path):
    def judge(rows, added="心フ"):
        for row, below in pairwise(rows):
            if row["抽出情報"].value:
                row["判定"].value = "済"
                if "心フ" in row["本文"].value:
                    below["語句"].value, below["モダリティ"].value = added, "肯定"
            elif row["語句"].value == "発熱":
                row["判定"].value = "誤"
            elif row["語句"].value == "心不全":
                row["モダリティ"].value, row["コード"].value = "疑い", "I50.0"

    sheet = tmp_path / "sample.xlsx"
    cli("sample", notes, "-o", sheet)
    fill(sheet, judge)
    result, values, _ = scored(cli, sheet)
    assert (values["precision"], values["recall"], values["recall with modality"], values["codes"]) == (
        0.5,
        0.667,
        0,
        0,
    )
    assert set(result["by_type"]) == {"入院", "外来"}
    book = load_workbook(sheet)
    book.create_sheet("memo", 0).append(["for the second reader"])
    book.save(tmp_path / "memo.xlsx")
    assert scored(cli, tmp_path / "memo.xlsx")[1] == values
    fill(sheet, lambda rows: judge(rows, "頭痛"))
    status, _, err = cli("eval", sheet)
    assert status == 2 and "not in its note" in err and "頭痛" not in err


@pytest.mark.heavy
def test_both_exports_of_label_studio_are_read(cli, notes, tmp_path):
    tasks = json.loads(cli("sample", notes, "-n", 8)[1])
    full, brief = [], []
    for number, task in enumerate(tasks):
        results = task["predictions"][0]["result"]
        full.append(
            {
                "id": number,
                "data": task["data"],
                "annotations": [{"result": results}, {"result": results[:2]}],
            }
        )
        regions = [each["value"] for each in results[::2]]
        choices = [each["value"]["choices"][0] for each in results[1::2]]
        brief.append(
            {**task["data"], "annotator": 1, "annotation_id": number, "label": regions, "modality": choices}
        )
    for name, export in (("brief", brief), ("full", full)):
        (tmp_path / f"{name}.json").write_text(json.dumps(export), encoding="utf-8")
        result, values, _ = scored(cli, tmp_path / f"{name}.json")
        assert (result["judged"], values["precision with modality"], values["recall"]) == (8, 1, 1)
    assert result["agreement"]["value"] == pytest.approx(2 / 3)


@pytest.mark.heavy
def test_labelled_text_gets_intervals_on_request(cli, root):
    result, values, _ = scored(cli, root / "examples/gold.xml", "--intervals")
    assert result["scores"]["recall"]["low"] < values["recall"]


def test_statuses_and_scores_are_told_in_the_readers_language(cli, notes, make_project, tmp_path):
    entry = 'concepts:\n  - {id: a, name: 心不全, codes: {icd10: "I509"}}\n'
    root, sheet = make_project(files={"lexicons/terms.yaml": entry}), tmp_path / "sample.xlsx"
    with speaking("ja"):
        told = cli("sample", notes, "--by-type", "--project", root)[2]
        told += cli("sample", notes, "--code", "I50", "-o", sheet, "--project", root)[2]
        fill(sheet, truthfully)
        told += cli("eval", sheet, "--errors", "--project", root)[1]
        assert "sensitivity" in scored(cli, sheet, "--project", root)[1]
    assert told.count("非該当") == 3
    assert set(re.findall("[a-z]+", told)) == {"medrules"}
