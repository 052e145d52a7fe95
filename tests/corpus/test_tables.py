import datetime
import io
import re
import zipfile

import msgspec
import openpyxl
import pytest

from medrules.corpus import limits
from medrules.corpus.reading import read_documents
from medrules.corpus.source import ReadOptions
from medrules.corpus.tables import read_rows
from medrules.model.diagnostics import MedrulesError

DOCUMENTS = [("007", "発熱, 咳;\n頭痛"), ("007", "所見"), ("8", "")]
CLEAN = 'id|本文\n007|"発熱, 咳;\n頭痛"\n007|所見\n8|\n'


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "table",
    [
        CLEAN,
        CLEAN.replace("id|本文", " ＩＤ | TEXT "),
        "sep=|\n" + CLEAN,
        "\n所見\n\n" + CLEAN,
        "記事|\n出力日|2024/1/1\n|\n" + CLEAN + "|\n\n",
        CLEAN.replace("8|", "id|本文\n8|"),
        CLEAN.removesuffix("\n") + "\n\x1a",
    ],
    ids=["clean", "header-case", "sep-line", "title", "wide-titles", "joined", "dos-end"],
)
def test_tables_as_saved(read, table, separator):
    assert read("a.csv", table.replace("|", separator)) == (DOCUMENTS, [])


@pytest.mark.parametrize("separator", ";\t")
def test_commas_in_a_cell_of_many_lines_do_not_pick_the_separator(read, separator):
    text = "発熱, 咳\n" * 20
    assert read("a.csv", f'id{separator}本文\n1{separator}"{text}"\n') == ([("1", text)], [])


def test_a_table_named_txt(read):
    assert read("a.txt", CLEAN.replace("|", "\t").encode("utf-16")) == (DOCUMENTS, [])
    assert read("b.txt", "所見\n発熱, 咳\n")[0] == [("b.txt", "所見\n発熱, 咳\n")]


def test_one_column(read):
    assert read("a.csv", "題\n本文\n発熱; 咳\n頭痛\n") == ([("a.csv:3", "発熱; 咳"), ("a.csv:4", "頭痛")], [])


def test_unknown_text_column_is_listed_even_if_a_cell_looks_like_a_header(read):
    table = "番号,種別,内容\n1,所見,発熱\n2,指示,咳\n"
    documents, (problem,) = read("a.csv", table)
    assert documents == [] and "番号, 種別, 内容" in problem.message and "--text-column" in problem.hint
    assert read("a.csv", table, text_columns=("内容",))[0] == [("1", "発熱"), ("2", "咳")]


@pytest.mark.parametrize("table", ["1,頭痛\n2,咳\n", "x,頭痛あり。\n", ":頭痛なし", "頭痛なしP"])
def test_a_table_with_no_header_is_not_quoted(read, table):
    documents, (problem,) = read("a.csv", table)
    assert documents == [] and "頭痛" not in str(problem)


def test_several_text_columns_are_a_choice(read, tmp_path):
    _, (problem,) = read("a.csv", "id,本文,所見\n1,発熱,咳\n")
    assert "本文, 所見" in problem.message
    documents = read_documents([tmp_path / "a.csv"], ReadOptions(text_columns=("本文", "所見")))
    assert [(it.text, it.fields) for it in documents] == [
        ("発熱", {"column": "本文"}),
        ("咳", {"column": "所見"}),
    ]
    assert "2 columns" in read("a.csv", "id,text,text\n1,a,b\n")[1][0].message


@pytest.mark.parametrize("row", ['2,"秘密', "2,秘密,あり", "2"], ids=["open-quote", "long", "short"])
def test_a_bad_row_costs_only_itself(read, row):
    documents, (problem,) = read("a.csv", f'id,text\n1,"a\nb"\n{row}\n3,c\n4,"d"\n')
    assert documents == [("1", "a\nb"), ("3", "c"), ("4", "d")]
    assert problem.at.line == 4 and "秘密" not in str(problem)


def test_a_split_cell_is_noticed_before_an_empty_last_column(read):
    documents, (problem,) = read("a.csv", "id,text,memo\n1,a,\n2,b,c,\n3,d,\n")
    assert documents == [("1", "a"), ("3", "d")] and problem.at.line == 3
    assert read("a.csv", "id,text,memo\n1,a,x,\n2,b,y,\n") == ([("1", "a"), ("2", "b")], [])


def test_quotes_that_are_wrong_throughout_end_the_file(read):
    _, problems = read("a.csv", "id,text\n" + 'a","b\n' * 5000)
    assert len(problems) < 20 and "the rest was not read" in problems[-1].message


def test_an_export_that_never_quotes(read):
    assert read("a.tsv", 'id\ttext\n1\t"痛い"と言う\n2\t5"の傷\n') == (
        [("1", '"痛い"と言う'), ("2", '5"の傷')],
        [],
    )


def test_a_cell_beyond_the_csv_modules_own_limit(read):
    assert read("a.csv", f"id,text\n1,{'あ' * 200_000}\n")[0] == [("1", "あ" * 200_000)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        sheet["A4"].number_format = "00000"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def rewritten(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return out.getvalue()


def test_workbook(read, tmp_path):
    notes = [
        ["題"],
        [],
        ["ID", "本文", "日付"],
        [12, "発熱_x000D_\n咳", datetime.date(2024, 1, 5)],
        [3.0, "a"],
    ]
    data = workbook(表紙=[["説明"]], 一月=notes, 二月=[["id", "text", "日付"], ["04", "b"]])
    documents, (problem,) = read("a.XLSX", data)
    assert documents == [("00012", "発熱\r\n咳"), ("3", "a"), ("04", "b")]
    assert problem.severity == "warning" and "表紙" in str(problem)
    first = next(read_documents([tmp_path / "a.XLSX"], ReadOptions(keep=("日付",))))
    assert first.fields == {"日付": "2024-01-05"}
    assert read("a.xlsx", data, sheet="二月") == ([("04", "b")], [])
    assert "表紙, 一月, 二月" in read("a.xlsx", data, sheet="三月")[1][0].hint


def test_workbook_with_a_wrong_size_loses_no_row(read):
    data = workbook(s=[["id", "text"], ["1", "a"], ["2", "b"]])
    assert len(read("a.xlsx", rewritten(data, lambda xml: xml.replace(b"A1:B4", b"A1:A1")))[0]) == 2


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('t="str"><f>C1</f><v>発熱</v>', "発熱"),
        ('t="str"><f>C1</f><v></v>', ""),
        ("><f>== 経過 ==</f><v/>", None),
        ("><f>== 経過 ==</f><v>0</v>", None),
        ('t="e"><f>-発熱あり</f><v>#NAME?</v>', None),
        ('t="e"><v>#NAME?</v>', None),
    ],
)
def test_a_note_that_became_a_formula_is_not_lost_silently(read, cell, text):
    data = workbook(s=[["text", "n"], ["a", "=1+1"], [], ["=X", 1], ["b", "#N/A"]])
    data = rewritten(data, lambda xml: re.sub(rb"><f>X</f>.*?(?=</c>)", f" {cell}".encode(), xml))
    documents, problems = read("a.xlsx", data)
    assert [it for _, it in documents] == (["a", "b"] if text is None else ["a", text, "b"])
    assert [(it.at.line, it.severity) for it in problems] == ([(4, "error")] if text is None else [])
    assert not any("経過" in str(it) or "発熱" in str(it) for it in problems)


def test_formulas_outside_the_text_column_are_plain_values(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook(s=[["text", "n"], ["a", "#N/A"], ["=X"]]))
    problems = []
    [document] = read_documents([tmp_path / "a.xlsx"], ReadOptions(keep=("n",)), problems.append)
    assert msgspec.json.encode(document.fields) == b'{"n":"#N/A"}'
    assert [it.at.line for it in problems] == [3]
    assert msgspec.json.encode(list(read_rows(tmp_path / "a.xlsx"))[1].cells) == b'["a","#N/A"]'


def test_workbooks_that_are_refused(read, monkeypatch):
    data = workbook(s=[["id", "text"], ["1", "a"]])
    assert "not a readable XLSX" in read("a.xlsx", data[:-30])[1][0].message
    assert "entities" in read("a.xlsx", rewritten(data, lambda xml: b"<!DOCTYPE a []>" + xml))[1][0].message
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_BYTES", 1000)
    assert "over the limit" in read("a.xlsx", data)[1][0].message


def test_read_rows(tmp_path):
    (tmp_path / "a.csv").write_bytes('a;b\n\n"c\nd";e\nf;g\n"h\n'.encode("cp932"))
    rows = read_rows(tmp_path / "a.csv")
    assert [next(rows)[:2] for _ in range(3)] == [(1, ["a", "b"]), (3, ["c\nd", "e"]), (5, ["f", "g"])]
    with pytest.raises(MedrulesError, match=r"a\.csv:6"):
        next(rows)


def test_parquet(read, tmp_path):
    arrow = pytest.importorskip("pyarrow")
    from pyarrow.parquet import write_table

    write_table(arrow.table({"other": [[1], []], "ID": ["01", None], "本文": ["発熱", None]}), tmp_path / "t")
    data = (tmp_path / "t").read_bytes()
    assert read("a.parquet", data) == ([("01", "発熱"), ("a.parquet:2", "")], [])
    assert "not a readable Parquet" in read("a.parquet", data[:-9])[1][0].message
