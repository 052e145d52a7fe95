import re

import pytest

import medrules
from medrules.propose.variants import Spellings

SAME = [
    ("心筋硬塞", "心筋梗塞"),
    ("ギランバレ症候群", "ギラン・バレー症候群"),
    ("メマイ", "めまい"),
    ("胆石胆嚢炎", "胆石性胆嚢炎"),
    ("水泡性類天庖瘡", "水疱性類天疱瘡"),
    ("ヘモクロマドーシス", "ヘモクロマトーシス"),
    ("脾機能亢進", "脾機能亢進症"),
    ("pancreatitus", "pancreatitis"),
]
DIFFERENT = [
    ("2型糖尿病", "1型糖尿病"),
    ("低カリウム血症", "高カリウム血症"),
    ("右心不全", "左心不全"),
    ("B型肝炎", "C型肝炎"),
    ("肝炎", "肺炎"),
    ("胃癌", "肺癌"),
    ("神経", "神経症"),
    ("非結核性抗酸菌症", "結核性抗酸菌症"),
    ("ミクログロブリン血症", "マクログロブリン血症"),
    ("microadenoma", "macroadenoma"),
    ("エチルアルコール中毒", "メチルアルコール中毒"),
    ("ジクロロエタン中毒", "ジクロロメタン中毒"),
    ("大動脈解離StanfordA", "大動脈解離StanfordB"),
    ("大動脈解離DeBakeyIIa", "大動脈解離DeBakeyIIIa"),
    ("下顎部膿瘍", "下顎膿瘍"),
    ("クール", "クールー"),
    ("ビタミンB1-2欠乏", "ビタミンB12欠乏"),
    ("II度熱傷", "III度熱傷"),
]


def test_only_spellings_are_merged(small):
    extractor = medrules.load(small(terms=dict.fromkeys(entry for _, entry in SAME + DIFFERENT)))
    spellings = Spellings(extractor)
    found = {term: spellings(extractor.sources.normaliser.key(term)) for term, _ in SAME + DIFFERENT}
    assert {term: it[0].name for term, it in found.items() if it} == dict(SAME)


def test_a_spelling_of_two_concepts_is_given_to_neither(small):
    assert Spellings(medrules.load(small(terms=["水疱症", "水庖症"])))("水泡症") is None


@pytest.mark.heavy
def test_master_names_with_different_codes_stay_apart(data, project, cli):
    assert cli("import", data / "ssk/b_20240601.zip", "--as", "ssk-disease", "--project", project)[0] == 0
    extractor = medrules.load(project, "ntcir10")
    spellings, terms = Spellings(extractor), extractor.terms
    merged = []
    for key in terms.keys():  # noqa: SIM118
        own = terms.concept(key, "disease", "exact")
        for others, _ in spellings.near(key):
            codes = {terms.concept(it, "disease", "exact").codes.get("icd10") for it in others}
            merged += [key] if codes - {own.codes.get("icd10")} else []
    assert merged == []


@pytest.mark.parametrize(("line", "merged"), [("", False), ("pattern variant-too-short = /./", True)])
def test_a_project_says_what_is_too_short_or_gets_the_shipped_pattern(small, root, line, merged):
    rules = (root / "rules/common/proposals.rules").read_text(encoding="utf-8")
    rules = re.sub("pattern variant-too-short.*", line, rules)
    folder = small(terms=["クールー"], files={"rules/common-proposals.rules": rules})
    assert bool(Spellings(medrules.load(folder))("クール")) == merged
