import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import medrules
from medrules.project.config import find_project
from medrules.project.sources import load_sources

PIECES = [
    *[
        "発熱",
        "胃がん",
        "ｲﾝﾌﾙｴﾝｻﾞ",
        "ＣＯＰＤ",
        "右",
        "肺",
        "炎",
        "痛く",
        "Ⅱ型",
        "CRP",
        "5㎎",
        "３日前",
        "【家族歴】",
        "母が",
    ],
    *[
        "なし",
        "を疑う",
        "は",
        "、",
        "。",
        "(-)",
        " ",
        "　",
        "\r\n",
        "\n",
        "\0",
        "𠮷",
        "😀",
        "\u3099",
        "\u200b",
        "…",
        "\ud800",
    ],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@pytest.fixture(scope="module", params=["default", "medtxt", "ntcir10"])
def extract(request, shipped):
    terms = {"lexicons/approved.yaml": "concepts: [{id: a, name: 発熱}, {id: b, name: 癌}, {id: c, name: i}]"}
    return medrules.Extractor(load_sources(find_project(shipped), request.param, terms))


@given(TEXTS)
def test_offsets_give_back_the_text(extract, text):
    mentions = extract(text)
    for mention in mentions:
        assert mention.text
        assert text[mention.start : mention.end] == mention.text
        assert all(text[cue.start : cue.end] == cue.text for cue in mention.cues)
    assert all(left.end <= right.start for left, right in pairwise(mentions))


@given(TEXTS)
def test_neither_tracing_nor_forgetting_changes_a_result(extract, text):
    plain = extract(text)
    assert extract.analyse(text).mentions == plain
    if len(text) % 20 == 0:
        extract._tables.patterns.forget()
        assert extract(text) == plain


@given(st.lists(TEXTS, max_size=4))
def test_a_pipe_gives_what_single_calls_give(extract, texts):
    assert list(extract.pipe(texts)) == [extract(text) for text in texts]


def brute_force(terms, text):
    """Section 3.1.1 of the NTCIR-10 paper: try each word, the longest first, wherever it is still free."""
    hits = [(at, at + len(term)) for term in terms for at in range(len(text)) if text.startswith(term, at)]
    kept = []
    for start, end in sorted(hits, key=lambda hit: (hit[0] - hit[1], hit[0])):
        if all(end <= first or last <= start for first, last in kept):
            kept.append((start, end))
    return sorted(kept)


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    settings = 'format = 1\n[profiles.default]\nboundaries = "characters"\n'
    settings += 'lexicons = ["*.yaml"]\nrules = ["*.rules"]\n'
    (folder / "medrules.toml").write_text(settings, encoding="utf-8")
    return lambda files: medrules.Extractor(load_sources(find_project(folder), overlay=files))


@given(st.sets(st.text("心筋梗塞", min_size=1, max_size=5), max_size=8), st.text("心筋梗塞の", max_size=30))
def test_selection_equals_brute_force(bare, terms, text):
    entries = ", ".join(f"{{id: {term}, name: {term}}}" for term in terms)
    extract = bare({"terms.yaml": f"concepts: [{entries}]"})
    assert [(mention.start, mention.end) for mention in extract(text)] == brute_force(terms, text)


REGEXES = st.recursive(
    st.sampled_from(["a", "b", "[ab]", "[^a]", "."]),
    lambda inner: (
        st.tuples(inner, inner).map("".join)
        | st.tuples(inner, inner).map(lambda pair: "({}|{})".format(*pair))
        | st.tuples(inner, st.sampled_from(["?", "*", "+", "{2}", "{1,3}"])).map(
            lambda pair: "({}){}".format(*pair)
        )
    ),
    max_leaves=5,
)


@given(REGEXES, st.text("abc", min_size=1, max_size=6))
def test_regexes_agree_with_python(bare, regex, word):
    extract = bare({"a.rules": f"match a -> disease:\n    /{regex}/ after start before end"})
    assert bool(extract(word)) == bool(re.fullmatch(regex, word))


def test_a_regex_that_would_backtrack_for_ever_ends(bare):
    assert bare({"a.rules": "match a -> disease:\n    /((a+)+)+b/"})("a" * 5000) == []
