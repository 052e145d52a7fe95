"""What the fuzzer starts from, and what must hold for anything that it makes."""

import gzip
import io
import os
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from medrules.corpus.reading import read_records
from medrules.corpus.sheets import csv_bytes, xlsx_bytes
from medrules.corpus.source import ReadOptions, Record
from medrules.corpus.writers.iob import iob_bytes
from medrules.corpus.writers.medtxt import medtxt_bytes
from medrules.engine import Extractor
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation, Document
from medrules.project.config import bundled_root, find_project
from medrules.project.sources import load_sources
from medrules.text.display import render_diagnostic

_TEXT = "【既往歴】母に1型糖尿病。\n発熱、咳嗽はなく、右の肺炎は否定できない。ＣＲＰ 5.2mg/dl"
_LEXICON = """format: 1
label: disease
concepts:
  - {id: "a", name: "発熱", variants: ["熱発"], reading: "ハツネツ", codes: {icd10: "R509"}, note: "x"}
  - id: b
    name: 肺炎
    label: anatomy
lists:
  words: ["なく", ない]
"""


class Case(NamedTuple):
    name: str
    data: bytes


class Target(NamedTuple):
    seeds: list[Case]
    check: Callable[[Case], None]


def _project_check(folder: Path, lexicon: str) -> Callable[[Case], None]:
    """A file either has diagnostics that can be shown, or compiles and extracts sound spans."""
    os.environ["MEDRULES_CACHE"] = str(folder / "cache")
    labels = '["disease", "anatomy", "time", "test", "test-item", "test-value", "drug", "dose"]'
    profile = f'labels = {labels}\nrules = ["*.rules"]\nlexicons = ["*.yaml"]'
    (folder / "medrules.toml").write_bytes(
        f"format = 1\nlabels = {labels}\n[profiles.default]\n{profile}".encode()
    )
    (folder / "z.yaml").write_bytes(lexicon.encode())
    project = find_project(folder)

    def check(case: Case) -> None:
        sources = load_sources(project, overlay={case.name: case.data.decode(errors="ignore")})
        for problem in sources.diagnostics:
            render_diagnostic(problem).encode()
        with suppress(MedrulesError):
            for mention in Extractor(sources)(_TEXT):
                assert mention.text and _TEXT[mention.start : mention.end] == mention.text

    return check


def rules(folder: Path) -> Target:
    """Each shipped rule by itself, with a plain word in place of each name so that it can compile."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(bundled_root().glob("rules/**/*.rules"))]
    blocks = [block for text in texts for block in re.split(r"\n(?=[a-z])", text) if len(block) < 1500]
    seeds = [Case("a.rules", re.sub(r"@[\w-]+", "@words", block).encode()) for block in blocks]
    return Target(seeds, _project_check(folder, _LEXICON))


def lexicons(folder: Path) -> Target:
    seeds = [
        Case("a.yaml", _LEXICON.encode()),
        Case("a.yaml", (bundled_root() / "lexicons/folding.yaml").read_bytes()),
    ]
    return Target(seeds, _project_check(folder, "format: 1"))


def readers(folder: Path) -> Target:
    gold = (Annotation(0, 2, "disease", "negation"),)
    documents = [Document(name, "発熱なし。\n咳あり", gold, {"title": "題"}) for name in ("01", "02")]
    rows = [[it.id, it.text] for it in documents]
    line = '{"id": 1, "text": "発熱なし", "mentions": [{"start": 0, "end": 2, "modality": "negation"}]}'
    table = csv_bytes(["id", "本文"], rows)
    workbook = zipfile.ZipFile(io.BytesIO(xlsx_bytes(["id", "本文"], rows)))
    sheet = "xl/worksheets/sheet1.xml"
    files = {
        "a.csv": table,
        "a.tsv": "題\n\nid\t本文\n1\t発熱なし\n2\t咳\n".encode("cp932"),
        "b.csv": table.decode().encode("utf-16"),
        "a.csv.gz": gzip.compress(table),
        "a.jsonl": f"{line}\n{line}\n".encode(),
        "a.json": f"[{line},\n{line}]".encode(),
        "a.xml": medtxt_bytes(documents),
        "b.xml": '<a>70歳</a>。<c modality="negation">発熱</c>なし。CRP<0.1\n<c>咳</c>'.encode(),
        "a.iob": iob_bytes(documents),
        "a.ann": "T1\tDisease 0 1;1 2\t発 熱\nA1\tNegated T1\nA2\tModality T1 family\n".encode(),
        "a.xlsx": xlsx_bytes(["id", "本文"], rows),
        "sheet.xlsx": workbook.read(sheet),
        "unnamed": table,
    }
    if find_spec("pyarrow"):
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.table({"id": [1], "text": ["発熱"]}), folder / "a.parquet")
        files["a.parquet"] = (folder / "a.parquet").read_bytes()
    (folder / "a.txt").write_bytes("発熱なし".encode())

    def check(case: Case) -> None:
        """Every input gives records that can be written, or diagnostics that do not quote it."""
        path = folder / case.name
        path.write_bytes(case.data)
        if case.name == "sheet.xlsx":
            with zipfile.ZipFile(path, "w") as archive:
                for name in workbook.namelist():
                    archive.writestr(name, case.data if name == sheet else workbook.read(name))
        for labelled in (False, True):
            for item in read_records([path], ReadOptions(gold=labelled)):
                if isinstance(item, Record):
                    assert all(
                        0 <= it.start < it.end <= len(item.document.text) for it in item.document.gold or ()
                    )
                    medtxt_bytes([item.document], dict(item.metadata))
                else:
                    assert "発熱なし" not in render_diagnostic(item)

    return Target([Case(*pair) for pair in files.items()], check)


TARGETS = {"rules": rules, "lexicons": lexicons, "readers": readers}
