"""Each export, loaded by the real system that it is for. .ci/setup/consumers.sh installs them."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from medrules.cli.main import main
from medrules.corpus.tables import read_rows
from medrules.exchange.catalogue import Catalogue
from medrules.exchange.spellings import narrow, wide
from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.project.sources import load_sources

pytestmark = pytest.mark.heavy

SCRIPTS = Path(__file__).parent / "consumers"
AWKWARD = r"""concepts:
  - {id: "odd 1", name: "1,25欠乏症", variants: ["LAD#7", "#7狭窄", "(+)",
     "a=>b症", 'c\d症', '"e"症', "acute abdomen"]}
  - {id: "odd<2>", name: Ⅳ型尿細管症, variants: ["改\n行"], note: "say \"no\"\n", codes: {own: "007"}}
"""
CUES = """
list relatives = "母" "父"
modality whose:
    family when @relatives ("が" | "は") in earlier
modality plain-not:
    negation when "ない" | "なし" | "消失"
    positive when negated
    link "は" | "できる" | "する" | "て" "いる"
modality ruled-out:
    negation when "否定"
    suspicion when negated
modality observed:
    positive when "認める"
    negation when negated
modality others:
    positive when "改善"
    suspicion when "疑い"
"""


def setting(name):
    if not os.environ.get(name):
        pytest.skip(f"set {name}; see .ci/setup/consumers.sh")
    return os.environ[name]


def output(*command, given=None):
    done = subprocess.run(list(map(str, command)), input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def consume(python, script, *arguments, texts=()):
    """Runs a script in the consumer's environment. It prints one JSON value, last."""
    printed = output(setting(python), SCRIPTS / script, *arguments, given=json.dumps(list(texts)))
    return json.loads(printed.splitlines()[-1])


@pytest.fixture(scope="module")
def project(tmp_path_factory, data):
    """The shipped terms and the disease master, with terms that each format must escape or refuse."""
    folder = tmp_path_factory.mktemp("consumers")
    create_project(folder)
    (folder / "lexicons/local.yaml").write_text(AWKWARD, encoding="utf-8")
    assert (
        main(["--project", str(folder), "import", str(data / "ssk/b_20240601.zip"), "--as", "ssk-disease"])
        == 0
    )
    return folder


@pytest.fixture(scope="module")
def terms(project):
    """Every exported term, in both widths."""
    entries = Catalogue(load_sources(find_project(project))).entries()
    return sorted({width(term) for entry in entries for term in entry.terms for width in (narrow, wide)})


@pytest.fixture
def export(project, cli, tmp_path):
    def export(kind, *options):
        path = tmp_path / f"{kind}.jsonl"
        status, _, export.report = cli("--project", project, "export", "--as", kind, "-o", path, *options)
        assert status == 0, export.report
        return path

    return export


def share(name, terms, tokens):
    whole = sum(term in found for term, found in zip(terms, tokens, strict=True))
    print(f"{name}: {whole:,} of {len(terms):,} ({whole / len(terms):.2%})")
    return whole / len(terms)


def sentences(terms):
    return [f"既往に{term}を認める。" for term in terms]


@pytest.mark.parametrize("kind", ["mecab-unidic", "mecab-ipadic", "sudachi"])
def test_tokenizers_keep_terms_whole(export, terms, kind):
    hidden = ["頸椎症", "肝嚢胞", "肝のう胞", "Ⅳ型尿細管症", "1,25欠乏症", "ﾊﾟｰｷﾝｿﾝ病"]
    texts = sentences(hidden + terms)
    tokens = consume("MEDRULES_CONSUMERS_PYTHON", "user_dictionary.py", kind, export(kind), texts=texts)
    assert all(term in found for term, found in zip(hidden, tokens, strict=False))
    assert share(kind, terms, tokens[len(hidden) :]) >= 0.99
    assert tokens[0]["頸椎症"] == ["名詞", "頚椎症", "ケイツイショウ"]


def test_spacy_matches_terms(export, project):
    entries = Catalogue(load_sources(find_project(project))).entries()
    chapter = (term for it in entries if it.codes.get("icd10", "").startswith("M") for term in it.terms)
    sample = ["頸椎症", *sorted({width(term) for term in chapter for width in (narrow, wide)})]
    found = consume(
        "MEDRULES_CONSUMERS_PYTHON",
        "entity_ruler.py",
        export("spacy", "--code", "M"),
        texts=sentences(sample),
    )
    label, concept = found[0]["頸椎症"]
    assert (label, concept[:4]) == ("DISEASE", "ssk:")
    assert share("spacy", sample, found) >= 0.98


def context_flags(path, texts):
    assert path.read_bytes().isascii()
    found = consume("MEDRULES_MEDSPACY_PYTHON", "context.py", path, texts=texts)
    return {text: it["肺炎"]["flags"] for text, it in zip(texts, found, strict=True)}, found


def test_medspacy_runs_the_shipped_terms_and_cues(export):
    cases = {"肺炎あり。": [], "肺炎なし。": ["is_negated"], "母が肺炎。": ["is_family"]}
    flags, found = context_flags(export("medspacy", "--code", "J"), cases)
    assert flags == cases
    assert found[0]["肺炎"]["codes"]["icd10"] == "J189"


def test_context_rules_compose_cues_with_a_denial(make_project, cli, tmp_path):
    cases = {
        "肺炎を認める。": [],
        "肺炎を認めない。": ["is_negated"],
        "肺炎は認められなかった。": ["is_negated"],
        "肺炎なし。": ["is_negated"],
        "肺炎の疑い。": ["is_uncertain"],
        "肺炎は否定できない。": ["is_uncertain"],
        "肺炎は消失していない。": [],
        "肺炎の改善はない。": [],
        "肺炎を認め、痛みはない。": [],
        "母が肺炎。": ["is_family"],
    }
    small, path = make_project(CUES, ["肺炎"]), tmp_path / "rules.json"
    assert cli("--project", small, "export", "--as", "medspacy", "-o", path)[0] == 0
    assert context_flags(path, cases)[0] == cases


def lucene(mode, path, texts):
    command = ("java", "-cp", setting("MEDRULES_LUCENE_CLASSPATH"), SCRIPTS / "Analyse.java", mode, path)
    return [line.split("\t") for line in output(*command, given="\n".join(texts)).split("\n")[:-1]]


def holds_two(term, listed):
    spans = [
        (start, end) for end in range(len(term) + 1) for start in range(end) if term[start:end] in listed
    ]
    return bool(spans) and any(start >= spans[0][1] for start, _ in spans)


def test_kuromoji_loads_the_user_dictionary(export, terms):
    path = export("kuromoji")
    assert "LAD#7" in export.report
    sample = ["1,25欠乏症", *(term for term in terms if "\n" not in term)]
    tokens = lucene("dictionary", path, sentences(sample))
    assert "1,25欠乏症" in tokens[0]
    assert share("kuromoji", sample, tokens) >= 0.85
    listed = {row.cells[0] for row in read_rows(path)}
    simple = [pair for pair in zip(sample, tokens, strict=True) if pair[0] in listed]
    simple = [pair for pair in simple if not holds_two(pair[0], listed)]
    assert share("kuromoji, written terms that hold no two others", *zip(*simple, strict=True)) >= 0.99


def test_lucene_loads_and_applies_the_synonyms(export):
    path = export("solr-synonyms")
    assert "(+)" in export.report
    spelling, escaped = lucene("synonyms", path, ["頸椎症", "a=>b症"])
    assert "頚椎" in spelling
    assert {"25", "LAD", "狭窄"} <= set(escaped)


def test_a_fhir_library_accepts_the_bundle(export):
    path = export("fhir", "--code", "J", "--code", "own=007", "--base-uri", "https://example.org/terms")
    bundle = json.loads(path.read_bytes())
    assert consume("MEDRULES_CONSUMERS_PYTHON", "fhir_bundle.py", path) == bundle
    code_system, value_set = (it["resource"] for it in bundle["entry"])
    assert len({it["code"] for it in code_system["concept"]}) == code_system["count"] > 500
    systems = {it["system"]: it.get("concept") for it in value_set["compose"]["include"]}
    assert "https://example.org/terms/CodeSystem/medrules" in systems
    assert {"code": "J189"} in systems["http://jpfhir.jp/fhir/core/mhlw/CodeSystem/ICD10-2013-full"]
    assert len(systems["http://jpfhir.jp/fhir/core/mhlw/CodeSystem/masterB-disease"]) > 500


def test_rdflib_reads_the_concept_scheme(export):
    path = export("skos", "--code", "M", "--code", "own=007")
    concepts = consume("MEDRULES_CONSUMERS_PYTHON", "skos_graph.py", path)
    assert f"Exported {len(concepts):,} concepts" in export.report
    for labels in concepts:
        written = [*labels["prefLabel"], *labels["altLabel"], *labels["hiddenLabel"]]
        assert (len(labels["prefLabel"]), len(set(written))) == (1, len(written))
    named = {it["prefLabel"][0]: it for it in concepts}
    assert "頸椎症@ja" in named["頚椎症@ja"]["altLabel"] + named["頚椎症@ja"]["hiddenLabel"]
    assert named["Ⅳ型尿細管症@ja"]["altLabel"] == ["改\n行@ja"]
