import io
import json

import pytest
from openpyxl import load_workbook

from medrules.learn.labelled import read_labelled

FEVER = '<d certainty="positive">発熱</d>を認めた。'
USUAL = [FEVER] * 4


@pytest.fixture
def audit(cli, small):
    return lambda *words: cli("audit", *words, "--project", small)


@pytest.fixture
def cases(audit):
    return lambda *paths: json.loads(audit(*paths, "--format", "json")[1])["cases"]


# Each: the usual labelling, the odd one out, its kind, and that one corrected.
ERRORS = [
    (FEVER, "<a>発熱</a>はない。", "tag", '<d certainty="negative">発熱</d>はない。'),
    (FEVER, "発熱を認めた。", "bare", FEVER),
    (FEVER, "<d  certainty='positive'>発熱を</d>認めた。", "boundary", FEVER),
    (
        FEVER,
        "<d  certainty='negative' >発熱</d>を認めた。",
        "certainty",
        "<d  certainty='positive' >発熱</d>を認めた。",
    ),
    ("経過は良好。", "<a>経過</a>は良好。", "bare", "経過は良好。"),
    ("<a>右肺</a>の影。", "<a>右</a><a>肺</a>の影。", "boundary", "<a>右肺</a>の影。"),
    ("<a>胃</a>と<a>肝</a>の影。", "<a>胃と肝</a>の影。", "boundary", "<a>胃</a>と<a>肝</a>の影。"),
    ('<r state="executed">手術</r>した。', "手術した。", "bare", '<r state="executed">手術</r>した。'),
    ("<t-key>ＣＲＰ</t-key>が高い。", "<t-val>crp</t-val>が高い。", "tag", "<t-key>crp</t-key>が高い。"),
]


@pytest.mark.parametrize(("usual", "odd", "kind", "right"), ERRORS)
def test_the_odd_one_out_ranks_first_and_is_corrected(usual, odd, kind, right, xml, audit, cases, tmp_path):
    gold = xml(usual, usual, odd, usual, usual, usual)
    first = cases(gold)[0]
    assert (first["kind"], first["document"]) == (kind, "n2")
    status, diff, _ = audit(gold, "--accept", first["id"], "-o", tmp_path / "copy.xml")
    assert status == 0
    assert (tmp_path / "copy.xml").read_bytes() == gold.read_bytes().replace(
        f"\n{odd}".encode(), f"\n{right}".encode()
    )
    assert diff.splitlines()[3:] == [f"-{odd}", f"+{right}"]


def test_consistent_gold_has_no_cases(xml, audit):
    assert audit(xml(*USUAL, '<d certainty="negative">発熱</d>はない。'))[:2] == (0, "")


def test_a_word_inside_a_longer_label_is_not_bare(xml, cases):
    assert cases(xml(*["<a>肝</a>の影。"] * 3, "<d>肝不全</d>の影。")) == []


def test_an_expression_seen_once_is_judged_by_its_ending_and_edges(xml, cases):
    usual = [f"<d>{organ}腫瘍</d>の影。" for organ in "胃肺脳腎膵骨"]
    found = cases(xml(*usual, "<a>卵巣腫瘍</a>の影。", "<d>皮膚腫瘍の</d>影。"))
    assert {it["document"]: (it["kind"], it["fix"][0]["label"], it["fix"][0]["end"]) for it in found} == {
        "n6": ("tag", "disease", 5),
        "n7": ("boundary", "disease", 5),
    }


def test_more_agreement_ranks_higher_and_cases_are_grouped(xml, audit):
    gold = xml("<a>胃</a>の影。", "胃の影。", *USUAL * 2, "朝、発熱を認めた。", "夜、発熱を認めた。")
    status, out, err = audit(gold)
    assert status == 1
    assert [line for line in out.splitlines() if line and line[0] != " "] == ["発熱", "胃"]
    assert "fix   夜、[発熱](disease, positive)を認めた。" in out
    assert "4 bare" in err


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_every_other_byte_stays(encoding, newline, xml, audit, cases, tmp_path):
    noise = "Ⅱ型 &lt;&#x41;&amp;<!-- <d>注</d> --><![CDATA[<a>]]><br/>\n髙い熱が続いている。"
    gold = xml(*USUAL, noise + "発熱を認めた。", encoding=encoding, newline=newline)
    expected = xml(*USUAL, noise + FEVER, encoding=encoding, newline=newline, name="expected.xml")
    if encoding == "cp932":
        # The other code of Ⅱ, which decoding and encoding again would lose.
        for path in (gold, expected):
            path.write_bytes(path.read_bytes().replace(b"\x87\x55", b"\xfa\x4b"))
    assert audit(gold, "--accept", cases(gold)[0]["id"], "-o", tmp_path / "copy.xml")[0] == 0
    assert (tmp_path / "copy.xml").read_bytes() == expected.read_bytes()


def test_ntcir10_markup_keeps_its_vocabulary(audit, cases, tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text("<c>発熱</c>を認めた。\n" * 4 + "発熱はない。\n", encoding="utf-8")
    audit(gold, "--accept", cases(gold)[0]["id"], "-o", tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_text("utf-8").endswith('\n<c modality="negation">発熱</c>はない。\n')


@pytest.mark.parametrize(
    ("answer", "written"),
    [
        ("a", "<a>発熱</a>"),
        ("suspicious", '<d certainty="suspicious">発熱</d>'),
        ("none", "発熱"),
        ("no", "<f>発熱</f>"),
    ],
)
def test_an_answer_may_differ_from_the_fix(answer, written, xml, audit, cases, tmp_path):
    gold = xml(*USUAL, "<a>胃</a>の影。", "朝、<f>発熱</f>を認めた。")
    audit(gold, "--accept", f"{cases(gold)[0]['id']}={answer}", "-o", tmp_path / "copy.xml")
    assert f"朝、{written}を認めた" in (tmp_path / "copy.xml").read_text("utf-8")


@pytest.fixture
def two(xml):
    return xml(*USUAL, "朝、発熱を認めた。", "夜、発熱を認めた。")


def labelled(path):
    return [document.id for document in read_labelled([path])[4:] if document.gold]


@pytest.mark.parametrize(
    ("typed", "changed"), [("\nｙ\n", ["n5"]), ("what\ny\nq\n", ["n4"]), ("y\n", ["n4"])]
)
def test_asking_case_by_case(typed, changed, two, audit, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert audit(two, "--ask", "-o", tmp_path / "copy.xml")[0] == 0
    assert labelled(tmp_path / "copy.xml") == changed


def test_deciding_in_a_workbook(two, audit, tmp_path):
    audit(two, "-o", tmp_path / "cases.xlsx")
    book = load_workbook(tmp_path / "cases.xlsx")
    book.active["B3"] = "○"
    book.save(tmp_path / "cases.xlsx")
    assert audit(two, "--decisions", tmp_path / "cases.xlsx", "-o", tmp_path / "copy.xml")[0] == 0
    assert labelled(tmp_path / "copy.xml") == ["n5"]


def test_a_sheet_as_excel_saves_it_and_a_bad_answer_in_it(two, audit, cases, tmp_path):
    sheet, name = tmp_path / "cases.csv", cases(two)[0]["id"]
    sheet.write_bytes(f"確認した一覧です\r\n\r\nDecision;ID\r\nはい;{name}\r\n".encode("cp932"))
    audit(two, "--decisions", sheet, "-o", tmp_path / "copy.xml")
    assert labelled(tmp_path / "copy.xml") == ["n4"]
    sheet.write_text(f"id,decision\n{name},perhaps\n")
    status, _, err = audit(two, "--decisions", sheet, "-o", tmp_path / "other.xml")
    assert (status, (tmp_path / "other.xml").exists()) == (2, False)
    assert "cases.csv:2" in err


def test_several_files_vote_together_and_are_copied_to_a_folder(xml, audit, cases, tmp_path):
    files = xml(*USUAL, name="a.xml"), xml("発熱を認めた。", name="b.xml")
    audit(*files, "--accept", cases(*files)[0]["id"], "-o", tmp_path / "out")
    assert (tmp_path / "out/a.xml").read_bytes() == files[0].read_bytes()
    assert FEVER in (tmp_path / "out/b.xml").read_text("utf-8")


def test_refusals_leave_the_gold_alone(two, audit, cases, tmp_path):
    before, name, copy = two.read_bytes(), cases(two)[0]["id"], tmp_path / "copy.xml"
    for words, message in [
        (["--accept", name], "with -o"),
        (["--accept", name, "-o", two], "an input"),
        (["-o", two], "an input"),
        (["--accept", "all", "-o", copy], "no case all"),
        (["--accept", name, f"{name}=no", "-o", copy], "two different answers"),
    ]:
        status, _, err = audit(two, *words)
        assert status == 2
        assert message in err
    assert (two.read_bytes(), copy.exists()) == (before, False)


def test_a_correction_that_would_break_the_markup_is_refused(xml, audit, cases, tmp_path):
    gold = xml(*USUAL, "<b>朝、発</b>熱を認めた。")
    status, _, err = audit(gold, "--accept", cases(gold)[0]["id"], "-o", tmp_path / "copy.xml")
    assert (status, (tmp_path / "copy.xml").exists()) == (2, False)
    assert "cross another element" in err


def test_text_takes_no_effect_in_a_terminal_or_a_spreadsheet(audit, tmp_path):
    rows = [
        {"id": "=1+1", "text": "\x1b[2J発熱を認めた。", "mentions": [{"start": 4, "end": 6}][:n]}
        for n in (1, 1, 0)
    ]
    (tmp_path / "gold.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    status, out, _ = audit(tmp_path / "gold.jsonl")
    assert (status, "\x1b" in out) == (1, False)
    assert '"\'=1+1"' in audit(tmp_path / "gold.jsonl", "--format", "csv")[1]
