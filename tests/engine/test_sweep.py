"""A term or a cue is seen whatever the tokenizer makes of its neighbours."""

import random

import pytest

# What may follow a term, with the answer that it must give.
FRAMES = {
    "positive": [
        "{}",
        "{}あり",
        "{}有",
        "{}(+)",
        "本日{}あり。",
        "昨日より{}を認める。",
        "#1 {}",
        "{}にて入院",
        "{}出現",
    ],
    "negation": [
        *(
            "{}なし",
            "{}無し",
            "{}無",
            "{}なく経過",
            "{}(-)",
            "{}所見なし。",
            "{}はない。",
            "{}はなし。",
            "{}もなし",
        ),
        *(
            "{}もないし元気です。",
            "{}認めず",
            "{}みられず",
            "{}見られない",
            "明らかな{}なし",
            "現在{}なし",
            "{}否定的",
        ),
        *("{}等なし", "{}などなし", "{} を 認め ない"),
    ],
    "suspicion": ["{}疑い", "{}疑", "{} s/o", "r/o {}", "{}の疑いあり"],
    "family": ["母が{}", "父：{}", "姉に{}あり"],
}
PREDICATES = {
    "negation": [
        "を認めない",
        "は認められなかった",
        "はありません",
        "は否定的である",
        "は消失した",
        "の所見なし",
        "はみられず",
    ],
    "suspicion": ["は否定できない", "が疑われる", "の可能性がある", "かもしれない"],
    "positive": ["は消失していない", "は改善しない", "を認めた"],
}
CUES = {
    "not-words": "negation",
    "resolved": "negation",
    "ruled-out": "negation",
    "suspected": "suspicion",
    "hypothetical": "general",
}


@pytest.fixture(scope="module")
def terms(extractor):
    """The starter's names that are nouns. A verb takes other endings."""
    starter = (
        lexicon for lexicon in extractor.sources.lexicons if lexicon.path.startswith("lexicons/terms/")
    )
    names = [
        concept.name for lexicon in starter for concept in lexicon.concepts if concept.label == "disease"
    ]
    frames = (extractor.analyse(f"{name}。", trace=False).sentences[0] for name in dict.fromkeys(names))
    return [
        sentence.written(0, len(sentence.text) - 1)
        for sentence in frames
        if len(sentence.spans) == 1 and not sentence.spans[0].predicate
    ]


def is_excluded(extractor, text):
    return any(event.kind == "excluded" for event in extractor.analyse(text).events)


def wrong_answers(extractor, trials):
    trials = list(trials)
    texts = [frame.replace("{}", term) for term, frame, _ in trials]
    wrong = []
    for (term, frame, expected), text, mentions in zip(trials, texts, extractor.pipe(texts), strict=True):
        start = frame.index("{}")
        found = [each.modality for each in mentions if each.start < start + len(term) and start < each.end]
        if set(found) != {expected}:
            wrong.append((text, found))
    return wrong


@pytest.mark.parametrize("share", [0.03, pytest.param(1, marks=pytest.mark.heavy)])
def test_every_term_gives_the_same_answer_in_each_frame(extractor, terms, share):
    some = random.Random(0).sample(terms, int(share * len(terms)))
    trials = ((term, frame, value) for term in some for value, frames in FRAMES.items() for frame in frames)
    assert len(terms) > 5000
    assert wrong_answers(extractor, trials) == []


@pytest.mark.parametrize("each", [4, pytest.param(150, marks=pytest.mark.heavy)])
def test_every_cue_gives_the_same_answer_after_any_term(extractor, terms, each):
    chance = random.Random(0)
    trials = [
        (term, f"{{}}{between}{cue.text}{end}", value)
        for name, value in CUES.items()
        for cue in extractor.sources.lists[name]
        if extractor(f"肺炎は{cue.text}。")[0].modality == value
        for term in chance.sample(terms, each)
        for between in ([" ", "："] if cue.text.isascii() else ["", " ", "は", "も", "："])
        for end in ("", "。")
    ]
    assert len(trials) > 800 * each
    # An exclusion may read the pair as something else, as it does the heading in 副作用：….
    assert [text for text, _ in wrong_answers(extractor, trials) if not is_excluded(extractor, text)] == []


def test_a_stray_space_inside_a_predicate_changes_nothing(extractor):
    trials = [
        (term, f"{{}}{predicate[:at]}{space}{predicate[at:]}。", value)
        for value, predicates in PREDICATES.items()
        for predicate in predicates
        for at in range(len(predicate))
        for term, space in (("肺炎", " "), ("むくみ", "　"))
    ]
    assert wrong_answers(extractor, trials) == []
