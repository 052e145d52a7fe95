import medrules

RULES = """template around:
    head morph
    tail morph
    term pos(名詞)+

match nouns -> disease:
    "慢性閉塞性肺障害" | "慢性閉塞性肺病変" | "閉塞性肺疾患"
"""
LEXICON = "format: 1\nconcepts:\n  - {id: a, name: 慢性閉塞性肺疾患, codes: {icd10: J449}}\n"


def test_a_frequent_uncoded_wording_is_offered_with_its_likeliest_concept(make_project):
    extractor = medrules.load(make_project(RULES, files={"lexicons/terms.yaml": LEXICON}))
    frequent, rare, more_general = "慢性閉塞性肺障害", "慢性閉塞性肺病変", "閉塞性肺疾患"
    texts = [frequent, frequent, rare, more_general, more_general]
    notes = [medrules.Document(str(n), f"{text}がある。") for n, text in enumerate(texts)]
    offered = [found for found in medrules.propose_terms(extractor, notes) if found.source == "uncoded"]
    assert [(found.term, found.concept.id, found.effect.recoded) for found in offered] == [(frequent, "a", 2)]
