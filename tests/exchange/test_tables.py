import json

import openpyxl
import pytest

from medrules.corpus.gold import read_gold
from medrules.corpus.sheets import xlsx_bytes
from medrules.exchange.imports.corpus import corpus_text
from medrules.lexicon.reader import parse_lexicon

ROWS = "肺炎,肺炎,ハイエン,J18.9\n肺臓炎,肺炎,,J189\nせき,咳,,R05\n"
EXPECTED = {"肺炎": (("肺臓炎",), "ハイエン", {"icd10": "J189"}), "咳": (("せき",), "", {"icd10": "R05"})}


def summary(lexicon):
    return {concept.name: (concept.variants, concept.reading, concept.codes) for concept in lexicon.concepts}


@pytest.mark.parametrize(
    "header",
    [
        "出現形,標準病名,出現形よみ,ICDコード",
        "用語,病名,よみ,ＩＣＤ１０",
        "Term, Name ,reading,code",
        "【病名】,[正規形],病名（カナ）,分類(ICDコード)",
        "病名\n2024年版,,,\n\n用語,正規形,読み,コード",
    ],
)
def test_usual_headers_are_recognised(run, files, imported, header):
    run("import", files.write("own_20240601.csv", f"{header}\n{ROWS}"), "--as", "table")
    assert summary(imported("own")) == EXPECTED
    assert imported("own").source["release"] == "20240601"


def test_a_table_reads_the_same_however_it_is_saved(run, files, imported):
    text = f"出現形,標準病名,よみ,ICDコード\n{ROWS}"
    header, *rows = (line.split(",") for line in text.splitlines())
    saved = [
        files.write("a.csv", text.replace("\n", "\r\n,,,\r\n"), "cp932"),
        files.write("b.txt", text.replace(",", "\t"), "utf-16"),
        files.write("c.csv", text.replace(",", ";"), "utf-8-sig"),
        files.write("mac.csv", text.replace("ハイエン", "ハイエン\0") + "```\n"),
        files.write("d.xlsx", xlsx_bytes(header, rows)),
    ]
    for path in [*saved, files.zip("e.zip", saved[-1])]:
        run("import", path, "--as", "table")
        assert summary(imported(path.stem)) == EXPECTED
    both = files.zip("f.zip", *saved[:2])
    assert "choose with --member from a.csv, b.txt" in run("import", both, "--as", "table", status=2)
    run("import", both, "--as", "table", "--member", "b.")


def test_options_name_the_other_columns(run, files, imported):
    path = files.write("drugs.csv", "番号,品名,俗称,院内\n7,ロキソニン,ロキソ;LOX,007\n")
    assert "no header names a column of terms" in run("import", path, "--as", "table", status=2)
    assert "no column 品目" in run("import", path, "--as", "table", "--term", "品目", status=2)
    options = ["--term", "品名", "--variants", "3", "--code", "own=院内", "--id", "番号", "--label", "drug"]
    run("import", path, "--as", "table", *options)
    (concept,) = imported("drugs").concepts
    assert (concept.id, concept.variants, concept.codes) == ("drugs:7", ("ロキソ", "LOX"), {"own": "007"})
    assert "is up to date" in run("import", path, "--as", "table", *options[:-2])
    run(
        "import",
        files.write("bare.csv", "J189,肺炎\n"),
        "--as",
        "table",
        "--no-header",
        "--term",
        "2",
        "--code",
        "1",
    )
    assert summary(imported("bare")) == {"肺炎": ((), "", {"icd10": "J189"})}


def test_skipped_rows_are_counted_with_reasons(run, files):
    text = '用語,ICDコード\n肺炎,J189\n,R05\n肺炎,J18.9\n"改\n行",R69\n'
    text += f"{'炎' * 501},R69\n用語,ICDコード\n1,25欠乏,E559\n"
    report = json.loads(run("import", files.write("own.csv", text), "--as", "table", "--format", "json"))
    assert (report["rows"], report["concepts"]) == (7, 1)
    assert sorted(reason["examples"] for reason in report["skipped"]) == [
        [f"line {n}"] for n in (3, 4, 5, 7, 8, 9)
    ]


def test_manbyo_keeps_its_threshold_and_gives_no_term_another_rows_code(run, files, imported):
    text = (
        "出現形,出現形よみ,ICDコード,標準病名,信頼度レベル,頻度レベル\n"
        "肺炎,はいえん,J189,肺炎,S,95-100%\n右肺炎,みぎはいえん？,J189,肺炎,A,\n誤嚥肺炎,,J690,肺炎,B,\n"
        "咳と痰,-1,R05;R093,咳;喀痰,C,\n不調,,-1,-1,C,\n肺えん,,J189,肺炎,E,\n"
    )
    path = files.write("MANBYO_20210602.csv", text, "utf-8-sig")
    assert "1 below reliability level C (line 7)" in run("import", path, "--as", "manbyo")
    assert summary(imported("manbyo")) == {
        "肺炎": (("右肺炎",), "はいえん", {"icd10": "J189"}),
        "誤嚥肺炎": ((), "", {"icd10": "J690"}),
        "咳と痰": ((), "", {"icd10": "R05", "icd10-2": "R093"}),
    }
    run("import", path, "--as", "manbyo", "--min-level", "F")
    assert "is up to date" in run("import", path, "--as", "manbyo")
    assert imported("manbyo").concepts[0].variants == ("右肺炎", "肺えん")


def test_jmed_dict(run, files, imported):
    header = ["出現形", "出現形よみ", "出現形よみ_flag", "正規形", "SOURCE", "FREQ:GLOBAL"]
    rows = [
        ["あたま", "あたま", 1, "頭部", "x", 5],
        ["頭部", "とうぶ？", 0, "頭部", "x", 9],
        ["みぞおち", -1, 0, -1, "x", 1],
    ]
    path = files.write("BODY_mini.xlsx", xlsx_bytes(header, rows))
    assert "not read: 出現形よみ_flag" in run("import", path, "--as", "table", "--label", "anatomy")
    assert summary(imported("body_mini")) == {"頭部": (("あたま",), "", {})}


def test_kana_saved_in_parts_are_joined(run, files, imported):
    for kind in ("table", "list"):
        run("import", files.write(f"{kind}.txt", "用語\nカ\u3099ス中毒\n"), "--as", kind)
        assert imported(kind).concepts[-1].name == "ガス中毒"


def test_further_sheets_are_not_passed_over_in_silence(run, files, imported, tmp_path):
    book = openpyxl.Workbook()
    for sheet, term in ((book.active, "肺炎"), (book.create_sheet("外科"), "骨折")):
        sheet.append(["病名"])
        sheet.append([term])
    book.save(tmp_path / "wards.xlsx")
    assert "first of 2 sheets" in run("import", tmp_path / "wards.xlsx", "--as", "table")
    run("import", tmp_path / "wards.xlsx", "--as", "table", "--sheet", "外科", "--name", "surgery")
    assert list(summary(imported("surgery"))) == ["骨折"]


def test_merged_cells_hold_for_each_row_and_a_total_is_no_term(run, imported, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["標準病名", "ICD10", "出現形"])
    book.active.append(["心筋梗塞", "I219", "心筋こうそく発作"])
    book.active.append([None, None, "ハートアタック"])
    book.active.append(["#N/A", "#N/A", "夜勤咳"])
    book.active.append(["合計", None, "3件"])
    book.active.append([None, "内科", "小計"])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "terms.xlsx")
    run("import", tmp_path / "terms.xlsx", "--as", "table")
    assert summary(imported("terms")) == {
        "心筋梗塞": (("心筋こうそく発作", "ハートアタック"), "", {"icd10": "I219"}),
        "夜勤咳": ((), "", {}),
    }


def test_a_list(run, files, imported):
    text = '# 病棟の用語\r\n肺炎\r\n\r\n　１型糖尿病 \r\n1型糖尿病\r\n"1,25欠乏症"\r\nno\r\n以上\r\n'
    run("import", files.write("ward.txt", text, "cp932"), "--as", "list")
    assert list(summary(imported("ward"))) == ["肺炎", "１型糖尿病", "1,25欠乏症", "no"]


def test_corpus_terms_add_up_and_take_their_most_frequent_label(run, files, imported, snapshot):
    def gold(name, *terms):
        lines = (
            json.dumps(
                {
                    "id": f"{name}{at}",
                    "text": term,
                    "mentions": [{"start": 0, "end": len(term), "label": label}],
                }
            )
            for at, (term, label) in enumerate(terms)
        )
        return files.write(f"{name}.jsonl", "\n".join(lines))

    def labels(lexicon):
        return {concept.name: concept.label for concept in lexicon.concepts}

    first = gold("a", ("腹水", "anatomy"), ("腹水", "anatomy"), ("ＤＭ", "disease"), ("昨日", "time"))
    second = gold("b", *[("腹水", "disease")] * 3, ("DM", "disease"), ("DM", "disease"))
    run("import", first, "--as", "corpus")
    assert labels(imported("corpus")) == {"腹水": "anatomy", "ＤＭ": "disease"}
    run("import", second, "--as", "corpus")
    assert labels(imported("corpus")) == {"腹水": "disease", "DM": "disease"}
    before = snapshot()
    run("import", first, "--as", "corpus")
    assert snapshot() == before
    overlay = parse_lexicon(corpus_text(read_gold([first, second])), "corpus.yaml")
    assert labels(overlay) == {**labels(imported("corpus")), "昨日": "time"}
    assert overlay.source["name"] == imported("corpus").source["name"] == "corpus"
