"""Tables and notes laid out as hospitals' systems and staff lay them out."""

import datetime
import io

import openpyxl
import pytest

from medrules.corpus.reading import read_documents
from medrules.corpus.source import ReadOptions
from medrules.corpus.tables import read_rows


def workbook(*sheets, merged=(), change=lambda sheet: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    change(book.active)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def kept(path, name):
    return [document.fields[name] for document in read_documents([path], ReadOptions(keep=(name,)))]


@pytest.mark.parametrize(
    "note",
    [
        "退院時サマリー\n診断：肺炎、糖尿病。\n経過：発熱あり。\n番号\t部位\t所見\n1\t胃\tびらんなし\n",
        "【診断】肺炎\n\n番号,所見\n1,びらん\n",
        "番号\t部位\t所見\n1\t胃\tびらん\n肺炎を合併した\n",
        "患者ID\t0001\n診断\t肺炎\n所見\t浸潤影\n",
        "所見\t肺炎\n診断\t胃炎\n",
        "肺炎\n項目\t値\t単位\nCRP\t1.2\tmg/dL\n",
        '"痛い, と言う\n' * 300,
    ],
    ids=["summary", "heading", "table-first", "form", "labels", "laboratory", "quotes"],
)
def test_a_note_with_a_table_is_read_whole(read, note):
    assert read("a.txt", note) == ([("a.txt", note)], [])


@pytest.mark.parametrize(
    "text",
    [
        "肺炎\n番号\t部位\t所見\n1\t胃\tびらん\n",
        "診断：肺炎\n患者ID\t所見\n1\tびらん\n",
        "【診断】\n肺炎\nID\t所見\n1\tびらん\n",
        "001\t肺炎\tなし\n002\t頭痛\tあり\n",
    ],
)
def test_a_text_file_with_two_readings_is_a_choice(read, text):
    documents, (problem,) = read("a.txt", text)
    assert documents == [] and "--input-format" in problem.hint and "肺炎" not in str(problem)
    assert read("a.txt", text, format="text") == ([("a.txt", text)], [])


@pytest.mark.parametrize("header", ["患者ID\t日付\tS\tO", "氏名\t日付\tS\tO", "No\t日時\tS\tO"])
def test_a_table_named_txt_is_never_one_note(read, header):
    data = f"{header}\r\n1\t2024/1/5\t頭痛\tなし\r\n2\t2024/1/5\t腹痛\t咳\r\n".encode("utf-16")
    documents, (problem,) = read("a.txt", data)
    assert documents == [] and "S, O" in problem.message and "--text-column" in problem.hint
    documents, _ = read("a.txt", data, text_columns=("S", "O"))
    assert [text for _, text in documents] == ["頭痛", "なし", "腹痛", "咳"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "患者ID,主訴,所見\n1,頭痛,咳\n"),
        ("a.csv", "id,所見,画像診断（CT）\n1,咳,頭痛\n"),
        ("a.csv", "id,所見,Impression\n1,咳,頭痛\n"),
        ("a.csv", "id,所見,申し送り\n1,咳,頭痛あり\n"),
        ("a.csv", "id,所見,\n1,咳,頭痛\n"),
        ("a.jsonl", '{"id": 1, "所見": "咳", "主訴": "頭痛"}'),
        ("a.jsonl", '{"id": 1, "所見": "咳", "x": "頭痛あり"}'),
    ],
)
def test_a_second_column_of_text_is_a_choice(read, name, content):
    documents, (problem,) = read(name, content)
    assert documents == [] and "--text-column" in problem.hint and "頭痛" not in str(problem)
    assert read(name, content, text_columns=("所見",)) == ([("1", "咳")], [])


def test_columns_that_hold_no_note_need_no_choice(read):
    table = "記事ID,氏名,記事種別,診断日,アレルギー,A,本文\n1,山田はなこ,医師,2024/1/5,なし,x,咳\n"
    assert read("a.csv", table) == ([("1", "咳")], [])
    assert read("a.csv", "id,病名,本文\n1,肺炎,咳\n", keep=("病名",)) == ([("1", "咳")], [])


def test_text_far_down_another_column_is_reported_once(read):
    documents, (problem,) = read("a.csv", "id,本文,備考\n" + "1,咳,\n" * 80 + "2,咳,頭痛あり\n" * 2)
    assert (len(documents), problem.at.line, problem.severity) == (82, 82, "error")


SOAP = [["患者ID", "記事", "", "", "科"], ["", "S", "O", "A", ""], ["1", "頭痛", "発熱", "肺炎", "内科"]]


@pytest.mark.parametrize("title", [[], [["一覧"], []]])
def test_a_header_of_two_rows(read, title):
    top = len(title) + 1
    sheet = workbook(title + SOAP, merged=[f"A{top}:A{top + 1}", f"B{top}:D{top}", f"E{top}:E{top + 1}"])
    for name, data in (("a.xlsx", sheet), ("a.csv", "\n".join(map(",".join, title + SOAP)))):
        assert read(name, data, keep=("column", "科")) == ([("1", "頭痛"), ("1", "発熱"), ("1", "肺炎")], [])
        assert read(name, data, text_columns=("O",)) == ([("1", "発熱")], [])


def test_a_text_column_in_the_lower_header_row(read):
    assert read("a.csv", "患者ID,記録,\n,日付,本文\n1,2024/1/5,咳\n") == ([("1", "咳")], [])
    assert read("a.csv", "患者,,記事,\nID,氏名,日付,本文\n1,甲,2024/1/5,咳\n") == ([("1", "咳")], [])


def test_merged_cells_hold_for_each_row(read, tmp_path):
    day = datetime.date(2024, 1, 5)
    rows = [["患者ID", "日付", "本文"], ["42", day, "頭痛"], [], [None, None, "発熱"], ["43", day, "咳"]]
    data = workbook([*rows, [None, day]], merged=["A2:A4", "B2:B4", "A5:A6", "C5:C6"])
    assert read("a.xlsx", data) == ([("42", "頭痛"), ("42", "発熱"), ("43", "咳")], [])
    assert kept(tmp_path / "a.xlsx", "日付") == ["2024-01-05"] * 3
    assert [row.cells[0] for row in read_rows(tmp_path / "a.xlsx")] == ["患者ID", "42", "42", "43", "43"]


@pytest.mark.parametrize("number", [27, 31, 36, 50, 57, 58])
def test_japanese_date_formats(tmp_path, number):
    def change(sheet):
        sheet["B2"].number_format = "0"
        sheet["B2"]._style.numFmtId = number

    (tmp_path / "a.xlsx").write_bytes(workbook([["text", "day"], ["a", 45296]], change=change))
    assert kept(tmp_path / "a.xlsx", "day") == ["2024-01-05"]


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize(
    "texts",
    [["咳", '"', "肺炎", '"', "痰"], ["咳", '"', '"', "肺炎"], ["咳", '"', "肺炎"], ['"', "肺炎", '"']],
)
@pytest.mark.parametrize("more", ["", "|x"])
def test_ditto_marks_swallow_no_row(read, separator, texts, more):
    table = f"id|本文{more}\n" + "".join(f"{number}|{text}{more}\n" for number, text in enumerate(texts))
    expected = [(str(number), text) for number, text in enumerate(texts)]
    assert read("a.csv", table.replace("|", separator)) == (expected, [])


def test_a_ditto_mark_for_an_id_is_the_id_above(read):
    documents, problems = read("a.tsv", 'id\t科\t本文\n1\t内科\ta\n"\t"\tb\n〃\t同上\tc\n')
    assert (documents, problems) == ([("1", "a"), ("1", "b"), ("1", "c")], [])


def test_stray_quotes_around_whole_rows_are_reported(read):
    documents, (problem,) = read("a.tsv", 'id\t本文\n1\t"痛い\n2\t肺炎\n3\t傷は5"\n4\t咳\n')
    assert documents == [("4", "咳")] and problem.at.line == 2


@pytest.mark.parametrize("text", ['本人が"痛い"と言う', '"痛い"と言う, 咳', '5"の傷', '言うには"痛い"'])
@pytest.mark.parametrize("row", ['"1","{}","内科"', '1,"{}",内科'])
def test_quotes_that_were_not_doubled(read, row, text):
    assert read("a.csv", f"id,本文,科\n{row.format(text)}\n2,咳,内科\n") == ([("1", text), ("2", "咳")], [])


@pytest.mark.parametrize(
    "second", ["id,科,本文\n2,外科,肺炎", '\ufeff"本文","ID"\n肺炎,2', "科,医師,記事,患者ID\n外科,甲,肺炎,2"]
)
def test_joined_files_may_differ_in_their_columns(read, second):
    assert read("a.csv", f"id,本文,科\n1,頭痛,内科\n{second}\n") == ([("1", "頭痛"), ("2", "肺炎")], [])


def test_a_joined_file_with_no_known_text_column_is_refused(read):
    documents, (problem,) = read("a.csv", "id,本文,科\n1,頭痛,内科\nid,科,経過\n2,外科,肺炎\n")
    assert documents == [("1", "頭痛")] and problem.at.line == 3


def test_a_note_above_the_header_is_reported(read):
    documents, (problem,) = read("a.csv", "※取扱いに注意すること。\n1,頭痛あり\nid,本文\n2,咳\n")
    assert documents == [("2", "咳")] and problem.at.line == 2 and "頭痛" not in str(problem)


@pytest.mark.parametrize("total", ["合計,1件", "以上", ",総計：１件", "Total,1", "－ 以上 －,", "全1件"])
def test_totals_are_no_notes(read, total):
    assert read("a.csv", f"id,本文\n1,合計3回の嘔吐\n{total}\n") == ([("1", "合計3回の嘔吐")], [])


def test_a_note_that_excel_saved_as_an_error_is_reported(read):
    documents, (problem,) = read("a.csv", "id,本文\n1,#NAME?\n2,咳\n")
    assert documents == [("2", "咳")] and problem.at.line == 2


@pytest.mark.parametrize("name", ["a.xls", "a.csv", "a.xml", "a.txt", "a.html"])
@pytest.mark.parametrize(
    "start", ["<html>", "\n<!DOCTYPE html>", '<?xml version="1.0"?>\n<Workbook a="">', ""]
)
def test_a_web_page_is_refused(read, name, start):
    documents, (problem,) = read(name, f"{start}<TABLE><tr><td>肺炎</td></tr></TABLE>")
    assert documents == [] and "XLSX" in problem.hint


@pytest.mark.parametrize(
    "cells",
    [
        ["A001", "患者甲", "統合失調症", "入院"],
        ["甲", "統合失調症"],
        ["氏名", "甲", "診断", "統合失調症"],
        ["ID", "甲", "統合失調症の経過"],
        ["甲 統合失調症 看護記録"],
    ],
)
@pytest.mark.parametrize("options", [{}, {"text_columns": ("本文",)}, {"keep": ("日付",)}])
def test_no_message_quotes_a_cell(read, cells, options):
    cover = workbook([cells], [["id", "本文", "日付"], ["1", "咳"]])
    for name, data in (("a.csv", ",".join(cells)), ("a.xlsx", cover)):
        _, (problem,) = read(name, data, **options)
        assert not any(word in problem.message + problem.hint for word in ("甲", "統合", "A001", "入院"))


@pytest.mark.parametrize("rows", [[["2", "頭痛あり"]], [["患者ID", "経過"], ["2", "頭痛"]]])
def test_a_sheet_of_notes_that_is_not_read_is_an_error(read, rows):
    _, (problem,) = read("a.xlsx", workbook([["id", "本文"], ["1", "咳"]], rows))
    assert problem.severity == "error"


def test_parquet_times_in_nanoseconds(tmp_path):
    arrow = pytest.importorskip("pyarrow")
    from pyarrow.parquet import write_table

    times = arrow.array([1_704_412_800_123_456_789], arrow.timestamp("ns"))
    write_table(arrow.table({"text": ["a"], "t": times}), tmp_path / "a.parquet")
    assert kept(tmp_path / "a.parquet", "t") == ["2024-01-05 00:00:00.123456"]
