import codecs
import csv
import io
import json
import shutil
import time

import openpyxl
import pytest
from msgspec.structs import replace

import medrules
from medrules.exchange.catalogue import Catalogue
from medrules.exchange.exports import EXPORTERS
from medrules.exchange.spellings import Speller
from medrules.project.config import find_project
from medrules.project.sources import load_sources

TERMS = r"""format: 1
source: {name: starter, release: "2024"}
concepts:
  - {id: "s:1", name: １型糖尿病, variants: [T1DM, IDDM],
     reading: イチガタトウニョウビョウ, codes: {icd10: "E10"}}
  - {id: "s:2", name: 頚部のう胞, codes: {icd10: "Q188", ssk: "0340006", medis-exchange: "41E2"}}
  - {id: "s:3", name: "=1+1", variants: ["'@a", "-1", "a;b", "1,25 \"D\""], note: "-two\nlines _x000A_ "}
  - {id: "s:4", name: アスピリン, label: drug}
  - {id: "s:5", name: 感冒, variants: [かぜ, DM], codes: {icd10: "J00"}}
"""
LOCAL = """concepts:
  - {id: "l:1", name: 1型糖尿病, variants: [DM], codes: {own: "007"}}
lists:
  excluded-terms: [かぜ]
"""


@pytest.fixture(autouse=True)
def _terms(small):
    (small / "lexicons/terms.yaml").write_text(TERMS, encoding="utf-8")
    (small / "lexicons/local.yaml").write_text(LOCAL, encoding="utf-8")


@pytest.fixture
def export(run, tmp_path):
    def export(kind, *options):
        export.report = run("export", "--as", kind, "-o", tmp_path / f"out.{kind}", *options)
        return (tmp_path / f"out.{kind}").read_bytes()

    return export


def entries(project):
    return list(Catalogue(load_sources(find_project(project)), ["drug"]).entries())


def test_every_term_has_the_concept_that_extraction_gives(small):
    extractor = medrules.load(small)
    concepts = [it for it in entries(small) if it.label == "disease" and it.id != "s:3"]
    assert [it.terms for it in concepts] == [
        ("1型糖尿病", "DM", "１型糖尿病", "T1DM", "IDDM"),
        ("頚部のう胞",),
        ("感冒",),
    ]
    for entry in concepts:
        for term in Speller(extractor.sources).spellings(entry.terms, half_kana=True):
            (mention,) = extractor(term)
            assert (mention.concept.id, mention.concept.codes) == (entry.id, entry.codes)


def test_spellings_that_folding_hides(small):
    speller = Speller(load_sources(find_project(small)))
    assert {"頸部嚢胞", "頚部嚢胞", "頸部のう胞"} <= set(speller.spellings(["頚部のう胞"]))
    assert {"B型ガス", "Ｂ型ガス", "B型ｶﾞｽ"} == set(speller.spellings(["Ｂ型ガス"], half_kana=True))
    assert speller.variants("ガングリオン") == ["ガングリオン"]


@pytest.mark.parametrize("kind", EXPORTERS)
def test_exports_are_deterministic_and_report_exclusions(export, kind, monkeypatch):
    first = export(kind)
    monkeypatch.setattr(time, "localtime", lambda *_: time.gmtime(2e9))
    assert export(kind) == first
    assert "1 terms that are in excluded-terms (かぜ)" in export.report
    assert "かぜ".encode() not in first


@pytest.mark.parametrize(("kind", "as_"), [("csv", "table"), ("xlsx", "table"), ("json", "json")])
def test_importing_an_export_loses_nothing(export, cli, small, tmp_path, kind, as_):
    data = export(kind, "--label", "disease", "--label", "drug")
    other = shutil.copytree(small, tmp_path / "other")
    for name in ("terms", "local"):
        (other / f"lexicons/{name}.yaml").write_text("", encoding="utf-8")
    status, out, err = cli("--project", other, "import", tmp_path / f"out.{kind}", "--as", as_)
    assert status == 0
    assert "--sheet" not in out + err
    assert entries(other) == [replace(it, source=it.source or "out") for it in entries(small)]
    assert len(data) > 100


def test_tables_are_safe_in_excel(export):
    data = export("csv")
    assert data.startswith(codecs.BOM_UTF8)
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "-", "+", "@"))]
    book = openpyxl.load_workbook(io.BytesIO(export("xlsx")))
    kinds = {cell.value: cell.data_type for row in book.active for cell in row}
    assert [kinds[it] for it in ("=1+1", "0340006", "41E2")] == ["s"] * 3
    assert book.properties.modified.year == 1980
    assert dict(book["Provenance"].values)["profile"] == "default"


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ([], ["1型糖尿病", "頚部のう胞", "=1+1", "感冒"]),
        (["--label", "drug"], ["アスピリン"]),
        (["--lexicon", "local"], ["1型糖尿病"]),
        (["--code", "E00-J99"], ["1型糖尿病", "感冒"]),
        (["--code", "J", "--code", "ssk=0340000..0349999"], ["頚部のう胞", "感冒"]),
    ],
)
def test_filters(export, options, names):
    assert [it["name"] for it in json.loads(export("json", *options))["concepts"]] == names


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--label", "drugs"], "did you mean drug?"),
        (["--lexicon", "startr"], "did you mean starter?"),
        (["--code", "Z99"], "no concept"),
        (["--code", "J99-E00"], "ends before it starts"),
        (["--base-uri", "no uri"], "absolute URI"),
    ],
)
def test_bad_filters(run, tmp_path, options, cause):
    assert cause in run("export", "--as", "json", "-o", tmp_path / "out", *options, status=2)
    assert not (tmp_path / "out").exists()


def test_an_export_never_replaces_a_lexicon(run, small):
    assert "file of the project" in run(
        "export", "--as", "csv", "-o", small / "lexicons/terms.yaml", status=2
    )


def test_input_method_layouts(export):
    lines = [
        "いちがたとうにょうびょう\t1型糖尿病\t名詞\t007",
        "いちがたとうにょうびょう\t１型糖尿病\t名詞\t007",
    ]
    assert export("ime-google").decode().split("\n") == [*lines, ""]
    text = "\r\n".join(["!Microsoft IME Dictionary Tool", *lines, ""])
    assert export("ime") == codecs.BOM_UTF16_LE + text.encode("utf-16-le")
    assert "10 terms with no reading" in export.report
