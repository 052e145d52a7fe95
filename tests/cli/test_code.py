import json

import pytest

from medrules.corpus.sheets import xlsx_bytes
from medrules.corpus.tables import read_rows

LEXICON = """format: 1
concepts:
  - {id: a, name: 心不全, codes: {icd10: I509}}
  - {id: b, name: 左心不全, codes: {icd10: I501}}
"""


@pytest.fixture
def code(make_project, tmp_path, cli):
    project = make_project(files={"lexicons/terms.yaml": LEXICON})

    def run(name, content, *words):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("code", tmp_path / name, "--project", project, *words)

    return run


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", "心不全\n\nルル, 左\n", []),
        ("a.txt", "病名\r\n心不全\r\nルル, 左\r\n".encode("utf-16"), []),
        ("a.csv", "病名;\n番号;病名\n1;心不全\n;\n2;ルル, 左\n合計;2件\n".encode("cp932"), []),
        ("a.tsv", "1\t心不全\n2\tルル, 左\n", ["--column", "2"]),
        ("a.xlsx", xlsx_bytes(["主病名"], [["心不全"], ["ルル, 左"]]), ["--column", "主病名"]),
    ],
    ids=["list", "utf-16", "title", "no-header", "workbook"],
)
def test_lists_and_tables_read_alike(code, name, content, words):
    status, out, err = code(name, content, "--format", "json", *words)
    first, second = json.loads(out)
    assert (status, first["concept"]["codes"]) == (0, {"icd10": "I509"})
    assert [other["name"] for other in first["alternatives"]] == ["左心不全"]
    assert (second["name"], second["concept"]) == ("ルル, 左", None)
    assert "1 exact, 1 uncoded" in err


def test_a_workbook_keeps_every_row_and_column(code, tmp_path):
    code("a.csv", "id,病名,ICD10\n007,心不全,=1+1\n008,,\n", "-o", tmp_path / "b.xlsx")
    header, first, second = (row.cells for row in read_rows(tmp_path / "b.xlsx"))
    assert header[:6] == ["id", "病名", "source_ICD10", "icd10", "concept_name", "match"]
    assert first[:6] == ["007", "心不全", "=1+1", "I509", "心不全", "exact"]
    assert second[:4] == ["008", "", "", ""]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,心不全\n", "--column"),
        ("病名,診断名\n心不全,心不全\n", "several columns"),
        ("id,病名\n1,心不全\n2,骨折,左\n", "a.csv:3"),
        ("病名\n", "no names"),
        ("病名\n" + "あ" * 1001, "at most"),
    ],
    ids=["unknown", "two", "wide", "empty", "long"],
)
def test_an_unclear_table_is_refused(code, content, message):
    status, out, err = code("a.csv", content)
    assert (status, out) == (2, "")
    assert message in err


def test_the_list_is_never_replaced(code, tmp_path):
    assert code("a.csv", "心不全\n", "-o", tmp_path / "a.csv")[0] == 2
    assert (tmp_path / "a.csv").read_text(encoding="utf-8") == "心不全\n"
