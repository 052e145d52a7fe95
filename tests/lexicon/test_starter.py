"""The starter lexicon: its size, its form, and its agreement with the 傷病名マスター."""

import csv
import io
import re
import zipfile
from collections import defaultdict

import pytest

from medrules.project.config import find_project
from medrules.project.sources import load_sources

NAME_COLUMN, ICD10_COLUMN = 5, 15

# The master has these names in a narrower sense than charts do (of the skin, traumatic or congenital).
HOMONYMS = {
    "あざ",
    "腫瘤",
    "ブラ",
    "ブレブ",
    "虚脱",
    "疣贅",
    "潰瘍瘢痕",
    "瘢痕",
    "血腫",
    "壊死",
    "膿瘍",
    "類上皮細胞肉芽腫",
    "糖尿",
    "尖足",
    "内反尖足",
}


@pytest.fixture(scope="module")
def sources(shipped):
    return load_sources(find_project(shipped), "full")


@pytest.fixture(scope="module")
def key(sources):
    return sources.normaliser.key


@pytest.fixture(scope="module")
def lexicons(sources):
    folders = ("lexicons/terms/", "lexicons/entities/")
    return [lexicon for lexicon in sources.lexicons if lexicon.path.startswith(folders)]


@pytest.fixture(scope="module")
def concepts(lexicons):
    return [concept for lexicon in lexicons for concept in lexicon.concepts]


@pytest.fixture(scope="module")
def diseases(concepts):
    return [concept for concept in concepts if concept.label == "disease"]


@pytest.fixture(scope="module")
def master(data, key):
    """ICD-10 code by folded name; empty where the master gives none."""
    with zipfile.ZipFile(data / "ssk" / "b_20240601.zip") as archive:
        text = archive.read(archive.namelist()[0]).decode("cp932")
    return {key(row[NAME_COLUMN]): row[ICD10_COLUMN] for row in csv.reader(io.StringIO(text))}


def test_there_are_at_least_2500_disease_concepts(diseases):
    assert len(diseases) >= 2500


def test_every_file_reads_cleanly_and_says_that_it_is_model_written(lexicons):
    assert {lexicon.label for lexicon in lexicons} == {"disease", "anatomy", "drug", "test", "test-item"}
    for lexicon in lexicons:
        assert lexicon.diagnostics == []
        assert "Model-written" in lexicon.source["note"], lexicon.path


def test_ids_are_unique(concepts):
    assert len({concept.id for concept in concepts}) == len(concepts)


def test_no_folded_surface_stands_twice(concepts, key):
    owners = defaultdict(list)
    for concept in concepts:
        for surface in concept.surfaces:
            owners[key(surface)].append(concept.id)
    assert {surface: ids for surface, ids in owners.items() if len(ids) > 1} == {}


def test_codes_are_written_as_the_master_writes_them(diseases):
    shape = re.compile(r"[A-Z]\d\d(\d{0,2}|\d[a-z]|-\d)")
    codes = [concept.codes["icd10"] for concept in diseases if concept.codes]
    assert [code for code in codes if not shape.fullmatch(code)] == []


def test_a_name_in_the_master_has_the_masters_code(diseases, master, key):
    shared = [concept for concept in diseases if key(concept.name) in master and concept.name not in HOMONYMS]
    assert len(shared) >= 2000
    pairs = {concept.name: (concept.codes.get("icd10", ""), master[key(concept.name)]) for concept in shared}
    assert {name: (ours, theirs) for name, (ours, theirs) in pairs.items() if ours != theirs} == {}


def test_a_homonym_has_no_code_and_says_why(diseases):
    explained = {concept.name for concept in diseases if concept.note and not concept.codes}
    assert explained >= HOMONYMS


def test_no_variant_is_a_name_in_the_master(diseases, master, key):
    # Entries merge by name, so such a variant would change its concept when the master is imported.
    assert [variant for concept in diseases for variant in concept.variants if key(variant) in master] == []


@pytest.mark.parametrize(
    "term",
    [
        "無気肺",
        "難聴",
        "ショック",
        "低血糖",
        "低栄養",
        "脱水",
        "うつ状態",
        "意識不明",
        "窒息",
        "失明",
        "かぜ",
        "低Na血症",
    ],
)
def test_common_findings_have_a_code(diseases, key, term):
    [concept] = [concept for concept in diseases if key(term) in map(key, concept.surfaces)]
    assert concept.codes["icd10"]


@pytest.mark.parametrize("term", ["AS", "MS", "AR", "NPH", "OCD", "ASD", "CPA"])
def test_an_ambiguous_abbreviation_has_no_code(diseases, key, term):
    coded = [concept for concept in diseases if concept.codes]
    assert [concept.name for concept in coded if key(term) in map(key, concept.surfaces)] == []


def test_case_tells_hypertension_from_haematocrit(concepts, key):
    names = {key(surface): concept.name for concept in concepts for surface in concept.surfaces}
    assert (names[key("HT")], names[key("Ht")]) == ("高血圧症", "ヘマトクリット")
