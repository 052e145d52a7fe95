import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medrules.corpus import sheets
from medrules.corpus.tables import read_rows

FORMULAS = ["=1+1", "+1", "-1", "@A1", " =1", "＝1", "\t1", "#N/A"]


@pytest.mark.parametrize("text", FORMULAS[:-1])
def test_csv_holds_no_formula(text):
    rows = list(csv.reader(io.StringIO(sheets.csv_bytes([text], [[text, -1]]).decode("utf-8-sig"))))
    assert rows == [[f"'{text}"], [f"'{text}", "-1"]]


def test_csv_holds_no_terminal_escape():
    assert sheets.csv_rows([["a\x1b[2J\x9b"]]).decode() == '"a␛[2J\ufffd"\r\n'


@given(st.text("'=a -", max_size=5))
def test_guard_can_be_undone(text):
    assert sheets.unguard(sheets.guard(text)) == text


def test_xlsx_cells_are_text():
    texts = [*FORMULAS, "007"]
    sheet = openpyxl.load_workbook(io.BytesIO(sheets.xlsx_bytes(["a"], [texts]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [(text, "s") for text in texts]


def test_xlsx_marks_what_it_cannot_hold(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(sheets.xlsx_bytes(["a"], [["\0", "_x0009_", "𠮷" * 20_000]]))
    control, escape, long = list(read_rows(tmp_path / "a.xlsx"))[1].cells
    assert (control, escape) == ("␀", "_x0009_")
    assert long.endswith("[cut to fit Excel]") and len(long.encode("utf-16-le")) <= 2 * 32_767


def test_rows_past_the_limit_continue_on_further_sheets(monkeypatch):
    monkeypatch.setattr(sheets, "EXCEL_ROWS", 3)
    book = openpyxl.load_workbook(io.BytesIO(sheets.xlsx_bytes(["n"], [[n] for n in range(5)])))
    assert [[row[0] for row in sheet.values] for sheet in book] == [["n", 0, 1], ["n", 2, 3], ["n", 4]]
