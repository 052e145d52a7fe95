"""The automata and the scanner against the slow, obvious matcher in reference.py."""

import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medrules.dsl.clauses import Match
from medrules.engine.compiled import ClauseSet
from medrules.engine.sentence import Passage
from medrules.engine.stages.tokens import tokenized
from medrules.engine.tables import Tables
from medrules.project.config import find_project
from medrules.project.loader import Loader
from medrules.project.sources import load_sources

Reference = runpy.run_path(str(Path(__file__).with_name("reference.py")))["Reference"]

DEFINITIONS = 'list organs = "肺" "肺炎" "痛い"\npattern particle = pos(助詞) except "の"\n'
ATOMS = [
    '"肺"',
    '"炎"',
    '"肺炎"',
    '"の"',
    '"痛い"',
    '"痛"',
    '"認める"',
    '"ない"',
    '"を認める"',
    '"("',
    "@organs",
]
ATOMS += [
    "@particle",
    "/[0-9]+/",
    "/.炎/",
    "/[^肺]/",
    "/痛./",
    "/(肺|胃)炎?/",
    "pos(名詞)",
    "pos(動詞, 形容詞)",
]
ATOMS += ["form(連用形)", "any", "start", "end"]
PATTERNS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(["", "", "|", "and", "except"]), inner),
        st.builds("({}{})".format, inner, st.sampled_from(["?", "*", "+", "{2}", "{1,2}"])),
    ),
    max_leaves=5,
)
CONTEXTS = st.builds(
    "{} {}".format, st.sampled_from(["after", "before", "not after", "not before"]), PATTERNS
)
CLAUSES = st.builds(
    lambda pattern, contexts: " ".join([pattern, *contexts]), PATTERNS, st.lists(CONTEXTS, max_size=2)
)
WORDS = ["肺", "肺炎", "胃炎", "の", "を", "は", "痛い", "痛く", "認め", "認める", "ない", "12", "(", "a"]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map("".join)


@pytest.fixture(scope="module")
def compile_clauses(tmp_path_factory):
    folder, loader = tmp_path_factory.mktemp("reference"), Loader()
    (folder / "medrules.toml").write_text('format = 1\n[profiles.default]\nrules = ["*.rules"]\n', "utf-8")

    def compile_(clauses):
        rules = DEFINITIONS + "match a -> disease:\n" + "".join(f"    {clause}\n" for clause in clauses)
        sources = load_sources(find_project(folder), "default", {"a.rules": rules}, loader)
        assert not sources.diagnostics
        return sources, Tables(sources)

    return compile_


@settings(max_examples=250)
@given(st.lists(CLAUSES, min_size=1, max_size=3), st.lists(TEXTS, min_size=3, max_size=3))
def test_every_way_of_matching_agrees_with_the_reference(compile_clauses, clauses, texts):
    sources, tables = compile_clauses(clauses)
    forward, backward = (ClauseSet(tables.compiled, tables.patterns, backward=way) for way in (False, True))
    folded = map(sources.normaliser, texts)
    for sentence in next(tokenized([Passage(document, 0, document.text) for document in folded], tables)):
        expected = {
            (first, last, each.order)
            for each in tables.compiled
            for first, last in Reference(sources).spans(each.clause, sentence.tokens)
        }
        places = range(len(sentence.tokens))
        for hits in (
            [hit for at in places for hit in forward.hits(sentence, at)],
            [hit for at in places for hit in backward.hits(sentence, at)],
            [hit for hit in sentence.scan.get(Match, ()) if hit.by.allows(sentence, hit.first, hit.last)],
        ):
            assert {(hit.first, hit.last, hit.by.order) for hit in hits} == expected
        for at in places:
            best = min(((-last, order) for first, last, order in expected if first == at), default=None)
            hit = forward.best(sentence, at)
            assert (hit and (-hit.last, hit.by.order)) == best
