import csv
import gzip
import io
import json

import openpyxl
import pytest
from lxml import etree, html

from medrules.corpus.gold import read_gold

TEXTS = ["頭痛あり。\r\n=𠮷 <b>発熱</b>と発熱なし。", "", "母に咳。"]
FOUND = [[("頭痛", "positive"), ("発熱", "positive"), ("発熱", "negation")], [], [("咳", "family")]]
HOSTILE = '</p><script>alert(1)</script>[red]\x1b[2J\x9b\u202e"発熱\0'


def test_jsonl_has_the_documented_shape(extract, notes):
    status, out, err = extract(notes(TEXTS))
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "medrules: 3 documents, 4 mentions\n")
    assert [list(line) for line in lines] == [["id", "ruleset", "mentions"]] * 3
    assert lines[2]["mentions"] == [
        {
            **{"start": 2, "end": 3, "text": "咳", "label": "disease", "modality": "family"},  # noqa: PIE800
            "attributes": {"certainty": "positive", "subject": "family", "time": "current"},
            "concept": {"id": "t1", "name": "咳", "codes": {}, "match": "exact", "modifiers": []},
            "section": None,
            "rules": ["lexicons/terms.yaml", "mother"],
            "cues": [{"start": 0, "end": 1, "text": "母"}],
        }
    ]
    assert json.loads(extract(notes(TEXTS), "--keep", "ward")[1].splitlines()[1])["fields"] == {"ward": "=1"}


@pytest.mark.parametrize(
    "words",
    [
        ["out.jsonl", "--with-text"],
        ["out.jsonl.gz", "--with-text"],
        ["out.iob"],
        ["out", "--format", "brat"],
        ["out.xml", "--format", "ntcir10"],
    ],
    ids=" ".join,
)
def test_results_read_back_as_gold(extract, notes, tmp_path, words):
    assert extract(notes(TEXTS), "-o", tmp_path / words[0], *words[1:])[0] == 0
    documents = read_gold([tmp_path / words[0]])
    assert [it.text for it in documents] == TEXTS
    assert [[(it.text[a.start : a.end], a.modality) for a in it.gold] for it in documents] == FOUND
    assert {path.name for path in tmp_path.iterdir()} == {
        "small",
        "notes.jsonl",
        words[0],
        f"{words[0]}.manifest.json",
    }


@pytest.mark.parametrize("suffix", ["csv", "tsv", "csv.gz", "XLSX", "parquet"])
def test_a_row_for_each_mention(extract, notes, tmp_path, suffix):
    out = tmp_path / f"out.{suffix}"
    parquet = pytest.importorskip("pyarrow.parquet") if suffix == "parquet" else None
    assert extract(notes(TEXTS), "-o", out, "--keep", "ward,text")[0] == 0
    guard = "'" * ("sv" in suffix)
    if parquet:
        rows = parquet.read_table(out).to_pylist()
    elif guard:
        text = (gzip.decompress(out.read_bytes()) if "gz" in suffix else out.read_bytes()).decode("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text, newline=""), delimiter="\t" if suffix == "tsv" else ","))
    else:
        header, *values = openpyxl.load_workbook(io.BytesIO(out.read_bytes())).active.values
        rows = [dict(zip(header, row, strict=True)) for row in values]
    assert [(row["text"], row["modality"]) for row in rows] == [*FOUND[0], *FOUND[2]]
    assert [row["sentence"] for row in rows[:2]] == ["頭痛あり。", f"{guard}=𠮷 <b>発熱</b>と発熱なし。"]
    assert [rows[3][name] for name in ("id", "ward", "source_text")] == ["002", f"{guard}=2", "母に咳。"]


def test_an_endless_sentence_is_shown_in_part(extract, notes):
    out = extract(notes(["あ、" * 2000 + "発熱" + "、い" * 2000]), "--format", "csv")[1]
    sentence = next(csv.DictReader(io.StringIO(out)))["sentence"]
    assert len(sentence) == 1004 and sentence[0] == sentence[-1] == "…" and "発熱" in sentence


def test_medtxt_keeps_text_attributes_and_metadata(extract, tmp_path):
    (tmp_path / "in.xml").write_bytes(
        "<root><metadata><name>A&amp;B</name><version>1.0</version></metadata><articles>"
        '<article id="01" title="a&#10;&quot;b">\n<f>母</f>に咳&#13;\n発熱なし &lt; </article>'
        '<article id="01" title=""/></articles></root>'.encode()
    )
    before = etree.parse(tmp_path / "in.xml")
    after = etree.fromstring(extract(tmp_path / "in.xml", "--format", "medtxt")[1].encode())

    def articles(root):
        return [(dict(it.attrib), "".join(it.itertext())) for it in root.iter("article")]

    assert articles(after) == articles(before)
    assert (after.findtext("metadata/name"), after.findtext("metadata/version")) == ("A&B", "1.0")
    assert [it.get("certainty") for it in after.iter("d")] == ["general", "negative"]


def test_medtxt_states_and_types(cli, make_project, notes):
    rules = """
match age -> time(age):
    "歳"
match when -> time:
    "頃"
match pill -> drug:
    "薬"
match bed -> place:
    "床"
modality plan for drug:
    negation when "中止" in later
    future when "予定" in later
    general when "一般" in earlier
"""
    labels = 'labels = ["disease", "time", "drug", "place"]\n'
    config = (
        f'format = 1\n{labels}[profiles.default]\n{labels}rules = ["rules/*"]\nlexicons = ["lexicons/f*"]'
    )
    project = make_project(rules, files={"medrules.toml": config})
    text = notes(["3歳頃。床。薬。薬を中止。薬を予定。一般に薬。"])
    status, out, err = cli("extract", "--project", project, text, "--format", "xml")
    assert status == 0, err
    values = [
        value for it in etree.fromstring(out.encode()).find("*/article") for value in it.attrib.values()
    ]
    assert values == ["age", "misc", "executed", "negated", "scheduled", "other"]
    assert "no tag for place" in err


@pytest.mark.heavy
def test_medtxt_is_valid(cli, shipped, data):
    for name in ("medtxt-cr-train.xml", "radiology-raw.csv"):
        out = cli("extract", "--project", shipped, "--profile", "medtxt", data / name, "--format", "medtxt")[
            1
        ]
        root = etree.fromstring(out.encode())
        etree.DTD(str(data / "MedTxt.dtd")).assertValid(root)
        assert {"d", "a", "t-test"} <= {it.tag for it in root.iter()}


def test_xml_says_when_it_cannot_hold_a_character(extract, notes):
    status, out, err = extract(notes([HOSTILE]), "--format", "medtxt")
    text = "".join(etree.fromstring(out.encode()).find("*/article").itertext())
    assert text == HOSTILE.replace("\x1b", "␛").replace("\0", "␀")
    assert status == 0 and "notes.jsonl:1: warning" in err


def test_label_studio(extract, notes):
    tasks = json.loads(extract(notes(TEXTS), "--format", "label-studio", "--keep", "ward")[1])
    assert tasks[2]["data"] == {"ward": "=2", "document_id": "002", "text": "母に咳。"}
    label, modality = tasks[2]["predictions"][0]["result"]
    assert label["value"] == {"start": 2, "end": 3, "text": "咳", "labels": ["disease"]}
    assert (modality["id"], modality["value"]["choices"]) == (label["id"], ["family"])


def test_html_counts_and_keeps_text_inert(extract, notes):
    page = html.fromstring(extract(notes([*TEXTS, HOSTILE]), "--format", "html", "--keep", "text")[1])
    assert [cell.text_content() for cell in page.find(".//tbody/tr")] == ["発熱", "disease", "", *"2100032"]
    assert [it.get("data-tag") for it in page.iter("mark")][2:4] == ["negation", "family"]
    assert {it.tag for article in page.iter("article") for it in article.iter()} == {
        "article",
        "h3",
        "span",
        "p",
        "mark",
    }
    assert "<script>alert(1)</script>" in page.findall(".//article/p")[3].text_content()
    assert page.xpath("//@src | //@href") == []


def test_brat_names_are_safe_and_distinct(extract, tmp_path):
    (tmp_path / "in.csv").write_bytes("id,text\n../../x,咳\nA,咳\na,咳\nCON,咳\n".encode())
    assert extract(tmp_path / "in.csv", "--format", "brat", "-o", tmp_path / "out")[0] == 0
    assert {path.stem for path in (tmp_path / "out").glob("*.txt")} == {"x", "A", "a~2", "CON_"}
    status, _, err = extract(tmp_path / "in.csv", "--format", "brat", "-o", tmp_path / "out")
    assert status == 2 and "new or empty folder" in err


def test_the_view_spells_out_modality(extract, notes, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    # On Windows, rich takes anything but a real console for an old one that shows no colour.
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    plain = extract(notes(TEXTS), "--format", "view")[1]
    assert "[発熱|negation]なし" in plain and "\x1b" not in plain
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;36m[発熱|negation]\x1b[0m" in extract(notes(TEXTS), "--format", "view")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert extract(notes(TEXTS), "--format", "view")[1] == plain


@pytest.mark.parametrize("name", ["view", "jsonl", "csv", "medtxt", "ntcir10", "iob", "label-studio", "html"])
def test_no_format_passes_a_terminal_escape(extract, notes, name):
    out = extract(notes([HOSTILE]), "--format", name, "--with-text", "--id-column", "text")[1]
    assert "熱" in out and not {"\x1b", "\x9b", "\0"} & set(out)
