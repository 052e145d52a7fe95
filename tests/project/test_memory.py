import gc
import weakref

from medrules.engine.extractor import Extractor
from medrules.project.config import find_project
from medrules.project.memory import remembering
from medrules.project.sources import load_sources

ABSENT = 'modality absent:\n    negation when "なし"\n'


def compiled(folder, overlay=None):
    return Extractor(load_sources(find_project(folder), "default", overlay))


def test_a_rule_edit_keeps_the_terms_and_gives_the_new_result(make_project):
    folder = make_project(terms=["発熱"])
    with remembering({}):
        before, after = compiled(folder), compiled(folder, {"rules/main.rules": ABSENT})
    assert after.tables.terms is before.tables.terms
    assert [it("発熱なし")[0].modality for it in (before, after)] == ["positive", "negation"]
    assert compiled(folder).tables.terms is not before.tables.terms


def test_edits_of_terms_and_of_folding_are_seen_at_once(make_project):
    with remembering({}):
        for term in ("発熱", "頭痛", "発熱"):
            extractor = compiled(make_project(terms=[term]))
            assert [it.text for it in extractor("発熱と頭痛")] == [term]
        folder = make_project(terms=["頸部痛"])
        assert compiled(folder)("頚部痛")
        assert not compiled(folder, {"lexicons/folding.yaml": "format: 1\n"})("頚部痛")
        ruleset = compiled(folder).ruleset
    assert compiled(folder).ruleset == ruleset


def test_a_dropped_extractor_is_freed_without_the_collector(make_project):
    with remembering({}):
        extractor = compiled(make_project(ABSENT, ["発熱"]))
    assert extractor("発熱なし")[0].modality == "negation"
    patterns = weakref.ref(extractor.tables.patterns)
    gc.disable()
    try:
        del extractor
        assert patterns() is None
    finally:
        gc.enable()
