import json
import random

import pytest

from medrules.engine import Extractor, terms_of
from medrules.project.config import find_project
from medrules.project.loader import Loader
from medrules.project.sources import load_sources

ABSENT = 'modality absent:\n    negation when "なし"\n'
WORDS = ["熱", "発熱", "発熱性", "不明熱発", "痛い", "頭が痛い", "頭", "頸部痛", "頚部痛"]


def compiled(folder, loader=None, overlay=None):
    return Extractor(load_sources(find_project(folder), "default", overlay, loader))


def test_a_rule_edit_keeps_the_terms_and_gives_the_new_result(make_project):
    folder, loader = make_project(terms=["発熱"]), Loader()
    before, after = compiled(folder, loader), compiled(folder, loader, {"rules/main.rules": ABSENT})
    assert after.terms is before.terms
    assert [extract("発熱なし")[0].modality for extract in (before, after)] == ["positive", "negation"]
    assert compiled(folder).terms is not before.terms


def test_edits_of_terms_and_of_folding_are_seen_at_once(make_project):
    loader = Loader()
    for term in ("発熱", "頭痛", "発熱"):
        extractor = compiled(make_project(terms=[term]), loader)
        assert [mention.text for mention in extractor("発熱と頭痛")] == [term]
    folder = make_project(terms=["頸部痛"])
    assert compiled(folder, loader)("頚部痛")
    assert not compiled(folder, loader, {"lexicons/folding.yaml": "format: 1\n"})("頚部痛")
    assert compiled(folder, loader).ruleset == compiled(folder).ruleset


def everything(terms):
    entries = [(key, terms.entries(key), terms.concept(key, "disease", "exact")) for key in terms.keys()]  # noqa: SIM118
    return sorted(terms.search("".join(WORDS))), entries, terms.inflecting("disease")


@pytest.mark.parametrize("large", [100_000, 2])
def test_a_kept_loader_gives_the_terms_that_a_new_one_gives(make_project, monkeypatch, large):
    project = find_project(make_project(profile='labels = ["disease", "anatomy"]\n'))
    chance = random.Random(0)

    def lexicon():
        concepts = [
            {"id": f"c{n}", "name": name, "variants": variants, "label": chance.choice(project.config.labels)}
            for n, (name, *variants) in enumerate(chance.sample(WORDS, 2) for _ in range(chance.randrange(4)))
        ]
        header = {"format": 1, "source": {"name": chance.choice(["corpus", "own"])}}
        return json.dumps({**header, "concepts": concepts}, ensure_ascii=False)

    overlay = {f"lexicons/{name}.yaml": lexicon() for name in "abc"}
    loader = Loader()
    for _ in range(20):
        overlay[chance.choice(list(overlay))] = lexicon()
        fresh = everything(terms_of(load_sources(project, "default", overlay)))
        with monkeypatch.context() as patch:
            patch.setattr("medrules.engine.terms.LARGE", large)
            assert everything(terms_of(load_sources(project, "default", overlay, loader))) == fresh


def test_a_project_that_declares_no_word_edges_has_the_bundled_ones(make_project):
    folder = make_project(terms=["腎嚢胞", "痛い"], files={"lexicons/folding.yaml": "format: 1\n"})
    assert [mention.text for mention in compiled(folder)("左腎嚢胞が痛くない")] == ["腎嚢胞", "痛く"]
