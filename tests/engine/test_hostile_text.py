import pytest


def answers(extractor, text):
    return [(text[mention.start : mention.end], mention.modality) for mention in extractor(text)]


@pytest.mark.parametrize(
    "between",
    [
        "\0",
        "😀",
        "𠮷田",
        "ｶﾞｰｾﾞ",
        "e\u0301\u3099",
        "\r\n",
        " " * 70_000,
        "\u3099" * 70_000,
        "\ud800",
        "a " * 20_000,
    ],
    ids=lambda text: ascii(text[:4]),
)
def test_the_text_after_it_is_still_read(extractor, between):
    assert answers(extractor, f"発熱あり{between}、頭痛なし") == [("発熱", "positive"), ("頭痛", "negation")]


@pytest.mark.parametrize("text", ["", " ", "。", "\n\n", "\0"])
def test_nothing_gives_nothing(extractor, text):
    assert extractor(text) == []


def test_half_width_and_decomposed_kana(extractor):
    for spelling in ("ｲﾝﾌﾙｴﾝｻﾞ", "インフルエンサ\u3099"):
        assert answers(extractor, f"{spelling}の疑い") == [(spelling, "suspicion")]


@pytest.mark.parametrize("size", [30_000, pytest.param(1_000_000, marks=pytest.mark.heavy)])
def test_a_long_line_with_no_full_stop(extractor, size):
    unit = "発熱を認めるが頭痛は認めず"
    count = size // len(unit) + 1
    assert answers(extractor, unit * count) == [("発熱", "positive"), ("頭痛", "negation")] * count


def test_a_long_list_reaches_its_predicate(extractor):
    assert answers(extractor, "発熱、" * 5000 + "頭痛はない") == [("発熱", "negation")] * 5000 + [
        ("頭痛", "negation")
    ]


def test_memory_is_given_back(shipped, monkeypatch):
    import medrules

    monkeypatch.setattr("medrules.engine.tables._MEMORY_BUDGET", 100)
    monkeypatch.setattr("medrules.engine.tables._CHECK_EVERY", 10)
    monkeypatch.setattr("medrules.engine.repeats._MOST_CHARACTERS", 100)
    monkeypatch.setattr("medrules.text.tokens._MOST_WORDS", 10)
    extract = medrules.load(shipped)
    sizes = []
    for day in range(20):
        assert answers(extract, f"{day}日は頭痛は認められなかった。") == [("頭痛", "negation")]
        sizes.append(extract._tables.patterns.size())
    assert sizes[-1] < 1.2 * sizes[1]
    assert len(extract._run.repeats._readings) < 10
