from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from medrules.model.folding import Folding, Variant
from medrules.text.fold import Normaliser
from medrules.text.sentences import sentence_pattern
from medrules.text.tokens import tokenize as tokenize_many

AWKWARD = "発熱頸がんばｶﾞﾝＡａaS1１Ⅱ㎎①…。.、 　\t\r\n\0\u200b\u3099\u0301\ufe0f𠮷😀(-)・Ðİ\ud800"


def tokenize(sentence):
    return tokenize_many([sentence])[0]


@pytest.fixture(scope="module")
def fold(extractor):
    return extractor.sources.normaliser


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ｲﾝﾌﾙｴﾝｻﾞ", "インフルエンザ"),
        ("ＣＯＰＤ", "copd"),
        ("頸部", "頚部"),
        ("胃がん", "胃ガン"),
        ("肝のう胞", "肝囊胞"),
        ("Ⅱ型", "ＩＩ型"),
        ("ヘ\u309aスト", "ペスト"),
        ("発\u200b熱", "発熱"),
        ("葛\U000e0100根", "葛根"),
        ("a  \t b", "a　b"),
    ],
)
def test_spellings_share_a_key(fold, one, other):
    assert fold.key(one) == fold.key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("がんばる", "癌ばる"), ("マンガン", "マン癌"), ("ALL", "all"), ("①", "1")]
)
def test_what_must_stay_apart(fold, one, other):
    assert fold.key(one) != fold.key(other)


def test_a_variant_may_stand_for_several_characters():
    assert Normaliser(Folding((Variant("ミリ", ("㎜",)),))).key("5㎜") == "5ミリ"


def test_offsets_cover_all_that_folded_into_a_character(fold):
    folded = fold("㎎ｶﾞｰｾﾞと胃がんで")
    start = folded.text.index("ガーゼ")
    assert folded.span(start, start + 3) == (1, 6)
    assert folded.original[slice(*folded.span(start + 4, start + 6))] == "胃がん"
    assert folded.span(0, 1) == folded.span(1, 2) == (0, 1)


@given(st.text(AWKWARD, max_size=30))
def test_offsets_are_ordered_and_in_range(fold, text):
    folded = fold(text)
    spans = [folded.span(at, at + 1) for at in range(len(folded.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)


@given(st.text(AWKWARD, max_size=40) | st.text(max_size=40))
def test_tokens_cover_each_sentence_exactly(fold, text):
    for found in sentence_pattern(fold.sentence_ends).finditer(fold(text).text):
        tokens, bounds = tokenize(found[0])
        assert [token.surface for token in tokens] == [found[0][a:b] for a, b in pairwise(bounds)]
        assert bounds[-1] == len(found[0])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("CRP 12.5で上昇した．T.Bilは正常。", 2),
        ("E. coliを検出。", 1),
        ("発熱あり\r\n咳嗽\r\n下痢なし", 3),
        ("右肺尖部に長径5cmの腫瘤を認めます。辺縁に棘状影が見られ原発性肺癌を疑いま\r\nす。", 2),
        ("昨日の夕方から悪寒を伴う三十八度台の発熱と湿性の咳嗽\nめまいなし", 2),
        ("うっ血性心不全（NYHAⅢ）と心房細動で通院中、慢性腎臓病 stage4\n貧血なし。", 2),
        ("撮像範囲の縦隔や肺門には、前回の検査と同じく明らかなリンパ節転\n移は認めません。", 1),
    ],
)
def test_sentence_ends(extractor, text, count):
    assert len(list(extractor.sentences(text))) == count


def test_symbols_are_tokens_of_their_own(fold):
    tokens, _ = tokenize(fold.key("痛み(+/-)→アスピリン・ワーファリン"))
    assert [token.surface for token in tokens if token.surface][1:] == [
        *"（＋／－）→",
        "アスピリン",
        "・",
        "ワーファリン",
    ]


def test_inflected_words_know_their_dictionary_form():
    assert [token.base for token in tokenize("痛くなかった")[0] if token.base] == ["痛い", "ない", "た"]
