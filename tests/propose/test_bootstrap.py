import json
import os
import subprocess
import sys

import pytest

import medrules
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation, Document
from medrules.propose.bootstrap import Bootstrap, choose_template, propose
from medrules.propose.espresso import Settings
from medrules.propose.patterns import Patterns
from medrules.propose.scan import scan


def scanned(extractor, texts, template=None):
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    return scan(extractor, choose_template(extractor, template), documents)


def confidence(extractor, texts, rejected=(), **settings):
    run = Bootstrap(extractor, scanned(extractor, texts), set(rejected), Settings(**settings))
    rounds = list(run.espresso.rounds())
    return {
        it.key: value for it, value in zip(run.scan.instances, run.espresso.confidence, strict=True)
    }, rounds


def labelled(name, marked):
    """A document from text in which [ ] mark the findings."""
    text, gold = "", []
    for piece in marked.replace("]", "[").split("["):
        gold.append(Annotation(len(text), len(text) + len(piece), "disease"))
        text += piece
    return Document(name, text, tuple(gold[1::2]))


def test_proposes_terms_that_stand_where_seeds_do(small, notes):
    terms = [it.term for it in propose(medrules.load(small()), notes).proposals]
    assert set(terms[:4]) == {"腰痛", "背部痛", "歯痛", "心筋硬塞"}
    assert not {"タクシー", "個室", "発熱"} & set(terms)


def test_missed_terms_come_before_those_that_the_rules_extract(small, notes):
    proposals = propose(medrules.load(small()), notes).proposals
    assert (proposals[-1].term, proposals[-1].helps) == ("脂肪織炎", "records")
    assert {it.helps for it in proposals[:-1]} == {"fixes"}
    assert [it.score for it in proposals] == sorted((it.score for it in proposals), reverse=True)


def test_a_shorter_list_is_the_start_of_a_longer_one(small, notes):
    extractor = medrules.load(small())
    assert propose(extractor, notes, top=2).proposals == propose(extractor, notes).proposals[:2]


def test_evidence_and_effect(small, notes):
    found = {it.term: it for it in propose(medrules.load(small()), notes).proposals}
    proposal = found["腰痛"]
    assert (proposal.frequency, proposal.documents) == (3, 3)
    assert [it.before + it.term + it.after for it in proposal.evidence.sentences][-1] == "腰痛なし。"
    assert proposal.evidence.patterns
    for hit in proposal.evidence.patterns:
        assert hit.seeds
        assert any(hit.text.replace("◇", "腰痛") in f"^{note.text}$" for note in notes)
    assert {it.surface for it in proposal.evidence.nearest} == {"頭痛", "腹痛", "胸痛"}
    assert (proposal.effect.gained, proposal.effect.sentences) == (3, 3)
    assert [it.after[0].modality for it in proposal.effect.examples] == ["positive", "positive", "negation"]
    assert found["背部痛"].effect.examples[1].after[0].modality == "family"


def test_a_compound_that_has_its_core_s_code_is_left_alone(small, notes):
    rules = 'concat side:\n    join left "右"\ncore side-off:\n    strip left "右"\n'
    more = [Document("x", "昨日から右胸痛を訴えて来院した。")]
    assert "右胸痛" not in [
        it.term for it in propose(medrules.load(small(rules=rules)), notes + more).proposals
    ]


def test_patterns_are_the_template_s_heads_and_tails(small):
    extractor = medrules.load(small())

    def texts(template):
        notes = [f"強い右の胸部の{term}がまた強く出た" for term in ("発熱", "頭痛")]
        patterns = Patterns(scanned(extractor, notes, template))
        return {patterns.text(number) for number in range(len(patterns))}

    heads = {"", "胸部の", "の胸部の", "右の胸部の"}
    tails = {"", "が", "がまた", "がまた強く"}
    assert texts("template1") >= {f"{head}◇{tail}" for head in heads for tail in tails} - {"◇"}
    assert "の◇" not in texts("template1")
    assert choose_template(extractor, None).name == "template2"


def test_pmi_is_higher_for_a_term_that_keeps_to_the_pattern(small):
    texts = [
        "本日も腰痛が続く",
        "本日も個室が続く",
        *(f"{n}の個室を見た" for n in "東西南北"),
        *["椅子と机"] * 9,
    ]
    found = scanned(medrules.load(small()), texts)
    patterns = Patterns(found)
    number = next(it for it in range(len(patterns)) if patterns.text(it) == "◇が続く")
    places = range(patterns.edges[number], patterns.edges[number + 1])
    weights = {found.instances[patterns.instances[at]].key: patterns.weights[at] for at in places}
    assert weights["腰痛"] > weights["個室"] > 0


def test_composition_tells_apart_terms_with_the_same_contexts(small, notes):
    extractor = medrules.load(small())
    texts = [note.text for note in notes] + [f"本日も{it}が続いている。" for it in ("眼痛", "工事")]
    with_, _ = confidence(extractor, texts)
    without, _ = confidence(extractor, texts, composition=False)
    assert with_["眼痛"] > with_["工事"]
    assert without["眼痛"] == pytest.approx(without["工事"])


def test_a_later_round_finds_what_only_a_promoted_term_leads_to(small, notes):
    extractor = medrules.load(small())
    texts = [note.text for note in notes] + [f"歩くと{it}に悩まされる。" for it in ("腰痛", "背部痛", "跛行")]
    first, _ = confidence(extractor, texts, rounds=1)
    third, rounds = confidence(extractor, texts, rounds=3)
    assert third["跛行"] > first["跛行"]
    assert rounds[1].seeds == rounds[0].seeds + rounds[0].promoted > rounds[0].seeds


def test_rejected_terms_lower_the_patterns_that_found_them(small, notes):
    extractor = medrules.load(small())
    words = ("発熱", "頭痛", "書類", "予定", "名札")
    texts = [note.text for note in notes] + [f"朝に{it}について尋ねた。" for it in words]
    before, _ = confidence(extractor, texts)
    after, _ = confidence(extractor, texts, rejected={"書類", "予定"})
    assert after["名札"] < before["名札"]
    assert after["書類"] == 0
    assert (
        confidence(extractor, texts, rejected={"書類", "予定"}, negatives=False)[0]["名札"] == before["名札"]
    )


def test_gold_non_entities_lower_patterns_and_gold_terms_are_proposed(small, notes):
    extractor = medrules.load(small())
    marked = [f"[発熱]。朝に{it}について尋ねた。" for it in ("[頭痛]", "[腹痛]", "書類", "予定")] + [
        "[ふるえ]と[悪寒]。"
    ]
    gold = [labelled(f"g{number}", text) for number, text in enumerate(marked)]
    rest = [*notes, Document("x", "朝に名札について尋ねた。")]

    def proposed(documents):
        return {it.term: it.confidence for it in propose(extractor, documents + rest, least=0).proposals}

    with_, without = proposed(gold), proposed([Document(it.id, it.text) for it in gold])
    assert with_["名札"] < without["名札"]
    assert with_["悪寒"] > without["悪寒"]


def test_generic_patterns_and_seeds_are_held_back(small, notes):
    things = [
        first + second for first in ("紙", "木", "石", "布", "竹") for second in ("箱", "板", "袋", "皿")
    ]
    frames = [
        f"{place}で{{}}{verb}。" for place in ("店", "駅", "家") for verb in ("を買う", "が届く", "に触る")
    ]
    texts = [frame.format(it) for frame in frames for it in [*things, "浮腫"]]
    texts += [note.text for note in notes] * 12
    _, rounds = confidence(medrules.load(small()), texts)
    assert rounds[0].held_back == 1
    texts += [frames[0].format("頭痛")]
    assert confidence(medrules.load(small()), texts)[1][0].generic > 0


def test_gold_gives_exclusions_that_break_nothing(small):
    marked = ["糖尿病内科に通う。[糖尿病]がある。", "[発熱]で糖尿病内科へ。", "[発熱]。浮腫と浮腫が浮腫、"]
    marked += ["[頭痛]。頭痛も出た。また頭痛も。"]
    proposals = propose(
        medrules.load(small()), [labelled(str(n), it) for n, it in enumerate(marked)]
    ).proposals
    found = {it.term: it for it in proposals if it.action == "exclude"}
    assert {(it.term, it.phrase) for it in found.values()} == {("糖尿病", "糖尿病内科"), ("浮腫", "")}
    assert found["糖尿病"].effect.lost == 2


def test_an_abbreviation_that_the_notes_define(small):
    texts = ["心筋梗塞（AMI）で入院。", "AMIは治った。", "肺炎（II）とIIの字。", "頭痛（NRS）あり。"]
    proposals = propose(medrules.load(small()), [Document("a", text) for text in texts]).proposals
    assert [str(it.change) for it in proposals if it.concept] == ["add AMI as a variant of 心筋梗塞"]


@pytest.mark.parametrize(
    "text", ["", " \n", "。。", "痛" * 9000, "\0\x1b[31m腰痛\ud800を訴えて", "㌔㍉腰痛" * 50]
)
def test_odd_text_is_no_failure(small, notes, text):
    assert "腰痛" in [
        it.term for it in propose(medrules.load(small()), [Document("odd", text), *notes]).proposals
    ]


def test_no_text_and_no_terms(small):
    assert propose(medrules.load(small()), []).proposals == []
    assert propose(medrules.load(small(terms=())), [Document("a", "腰痛がある")]).rounds[0].seeds == 0


def test_template_errors(small, make_project):
    with pytest.raises(MedrulesError, match="did you mean template"):
        choose_template(medrules.load(small()), "templat")
    with pytest.raises(MedrulesError, match="no `term` clause"):
        choose_template(medrules.load(small(rules="template bare:\n    head morph\n")), "bare")


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("軽度の右下腹部痛が出現した", ["右下腹部痛"]),
        ("１型糖尿病患者", ["1型糖尿病"]),
        ("うっ血性心不全疑い", ["うっ血性心不全"]),
        ("上昇と低下を見た", []),
        ("胃切除術を受けた", []),
        ("山田さんと鈴木が来た", []),
    ],
)
def test_what_a_term_may_look_like(small, text, terms):
    assert [it.key for it in scanned(medrules.load(small(terms=())), [text]).instances] == terms


@pytest.mark.heavy
def test_output_is_the_same_in_every_process(small, notes_file):
    command = [
        sys.executable,
        "-m",
        "medrules",
        "propose",
        notes_file,
        "--format",
        "jsonl",
        "--project",
        small(),
    ]
    first, second = (
        subprocess.run(
            command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True
        ).stdout
        for seed in "12"
    )
    assert first == second
    assert {"term", "action", "score", "evidence"} <= json.loads(first.splitlines()[0]).keys()
