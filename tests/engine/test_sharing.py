"""One extractor, shared by threads and processes, and asked the same thing twice."""

import copy
import json
import multiprocessing
import pickle
import random
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import msgspec
import pytest

import medrules
from medrules.dsl.marks import read_marks


@pytest.fixture(scope="module")
def texts(extractor):
    return [read_marks(example.text)[0] for rule in extractor.sources.rules for example in rule.examples]


def test_threads_get_the_results_of_one_thread(shipped, extractor, texts, monkeypatch):
    expected = [extractor(text) for text in texts]
    # With no memory of sentences, every call goes through every stage.
    monkeypatch.setattr("medrules.engine.repeats._MOST_CHARACTERS", 0)
    shared, interval = medrules.load(shipped), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(shared, texts * 3)) == expected * 3
            assert list(pool.map(lambda text: shared.analyse(text).mentions, texts)) == expected
    finally:
        sys.setswitchinterval(interval)


def test_a_pickled_extractor_needs_no_file_of_its_project(make_project):
    folder = make_project('modality absent:\n    negation when "なし"\n', ["発熱"])
    extract = medrules.load(folder)
    pickled, expected = pickle.dumps(extract), extract("発熱なし")
    (folder / "rules/main.rules").unlink()
    assert pickle.loads(pickled)("発熱なし") == expected
    assert expected[0].modality == "negation"


def test_a_process_pool_takes_an_extractor(extractor):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(extractor, ["胸痛は認めない"])) == [extractor("胸痛は認めない")]


@pytest.mark.parametrize(
    "change",
    [
        lambda codes: codes.__setitem__("icd10", "X"),
        lambda codes: codes.__delitem__("icd10"),
        lambda codes: codes.update(icd10="X"),
        lambda codes: codes.pop("icd10"),
        lambda codes: codes.clear(),
    ],
)
def test_a_result_cannot_be_changed(extractor, change):
    with pytest.raises(TypeError):
        change(extractor("胸痛")[0].concept.codes)
    assert extractor("胸痛")[0].concept.codes == {"icd10": "R074"}


def test_a_result_can_be_hashed_copied_and_written(extractor):
    [mention] = extractor("胸痛なし")
    assert {mention, copy.deepcopy(mention), pickle.loads(pickle.dumps(mention))} == {mention}
    assert json.dumps(mention.concept.codes).replace(" ", "").encode() in msgspec.json.encode(mention)


@pytest.mark.parametrize("texts", ["咳なし", [None], [b"a"]])
def test_pipe_takes_only_several_texts(extractor, texts):
    with pytest.raises(TypeError, match="text"):
        list(extractor.pipe(texts))


def test_a_copied_sentence_is_read_in_its_own_place(extractor, texts):
    """`analyse` remembers nothing."""
    chance = random.Random(0)
    lines = [*texts, "家族歴：", "既往歴：", "WBC 8000 Hb 12.1", "アムロジピン5mg 1錠"]
    notes = ["\n".join(chance.choices(lines, k=6)) for _ in range(150)]
    assert list(extractor.pipe(notes)) == [extractor.analyse(note).mentions for note in notes]


@pytest.mark.parametrize("cue", ['"なし"', "any"], ids=["rare", "common"])
def test_each_copy_of_a_sentence_sees_the_words_near_it(make_project, cue):
    extract = medrules.load(
        make_project(f'modality m:\n    negation when {cue} near "同意" in next\n', ["発熱"])
    )
    far = "あ" * 300
    texts = ["発熱なし。", "同意。発熱なし。", f"発熱なし。{far}。発熱なし。同意", "発熱なし。"]
    expected = [["positive"], ["negation"], ["positive", "negation"], ["positive"]]
    for results in (extract.pipe(texts), map(extract, texts), map(extract, texts)):
        assert [[mention.modality for mention in mentions] for mentions in results] == expected
