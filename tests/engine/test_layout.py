"""What the layout stage does across sentences and lines. The rules' own examples cover single sentences."""

import pytest

import medrules


def answers(extractor, text):
    mentions = extractor(text)
    assert mentions == extractor.analyse(text).mentions
    for mention in mentions:
        assert text[mention.start : mention.end] == mention.text
        assert all(text[cue.start : cue.end] == cue.text for cue in mention.cues)
    return " ".join(f"{mention.text}={mention.modality[:3]}" for mention in mentions)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("発熱\t咳嗽\t下痢\nなし\tあり\tなし", "発熱=neg 咳嗽=pos 下痢=neg"),
        ("発熱 咳嗽 下痢\n(-) (+) (-)", "発熱=neg 咳嗽=pos 下痢=neg"),
        ("| 発熱 | 咳嗽 |\n|---|---|\n| なし | あり |", "発熱=neg 咳嗽=pos"),
        ("日付\t発熱\t咳嗽\n1/5\t+\t+\n1/6\t-\t+\n下痢あり", "発熱=neg 咳嗽=pos 下痢=pos"),
        ("発熱\t咳嗽\t下痢\nなし\t\tなし", "発熱=neg 咳嗽=pos 下痢=neg"),
        ("症状\tあり\tなし\n発熱\t\t○\n咳嗽\t○\t\n下痢\t\t○", "発熱=neg 咳嗽=pos 下痢=neg"),
        ("発熱\tなし\n咳嗽\tあり\n下痢\tなし", "発熱=neg 咳嗽=pos 下痢=neg"),
        ("発熱 なし\n咳嗽 なし", "発熱=neg 咳嗽=neg"),
        ("頭痛はありますか？\nいいえ\n発熱は？\nはい", "頭痛=neg 発熱=pos"),
        ("頭痛\n\nなし", "頭痛=pos"),
        ("以下は認めない。\n1. 発熱\n2. 咳嗽\n下痢", "発熱=neg 咳嗽=neg 下痢=pos"),
        ("以下は認めない。\n\n・発熱\n\n・下痢", "発熱=neg 下痢=pos"),
        ("除外基準：\n心不全\n腎不全\n【診断】\n肺炎", "心不全=gen 腎不全=gen 肺炎=pos"),
        ("除外基準：心不全\n肺炎", "心不全=gen 肺炎=pos"),
        ("偶発症：なし\n大腸ポリープ\n結果を説明した。", "大腸ポリープ=pos"),
        ("【家族歴】\n\n糖尿病\n\n高血圧", "糖尿病=fam 高血圧=pos"),
        ("家族歴：\n糖尿病：父\n高血圧：あり\n嗜好品：なし\n喘息", "糖尿病=fam 高血圧=fam 喘息=pos"),
    ],
)
def test_lines_are_read_together(extractor, text, expected, newline):
    assert answers(extractor, text.replace("\n", newline)) == expected


def test_a_cue_on_another_line_is_reported_where_it_stands(extractor):
    [listed, answered] = extractor("除外基準：\n・心不全\n\nめまい\nなし")
    assert [cue.start for cue in listed.cues] == [0]
    assert [cue.text for cue in answered.cues][-1].endswith("なし")


def test_offsets_survive_closed_spaces(extractor):
    assert answers(extractor, "ＣＴ  で  肺炎  を 認め ない が 胸水 あり") == "肺炎=neg 胸水=pos"


def test_a_definition_holds_to_the_end_of_its_note_and_no_further(extractor):
    notes = ["DMあり。皮膚筋炎（DM）を発症。DMあり。", "DMあり。"]
    names = [[mention.concept.name for mention in found] for found in extractor.pipe(notes)]
    assert names == [["糖尿病", "皮膚筋炎", "皮膚筋炎", "皮膚筋炎"], ["糖尿病"]]
    assert extractor(notes[0])[-1].concept.match == "composed"


def test_a_note_may_define_an_abbreviation_that_no_lexicon_has(extractor):
    assert answers(extractor, "肺化膿症（以下、PSA2）で入院。PSA2は否定的。").endswith("PSA2=neg")
    assert answers(extractor, "肺化膿症（ZQX）で入院。ZQXYあり。") == "肺化膿症=pos ZQX=pos"


def test_a_cause_in_brackets_is_no_definition(extractor):
    mentions = extractor("慢性腎不全（DM）で透析中。DMは内服加療。")
    assert [mention.concept.name for mention in mentions[1:]] == ["糖尿病", "糖尿病"]


def test_a_copy_of_a_sentence_is_read_among_its_own_neighbours(shipped):
    line = "合併症：出血、肺塞栓"
    notes = [line, f"手術の同意を得た。\n{line}", line]
    for order in (notes, notes[1:]):
        found = medrules.load(shipped).pipe(order)
        assert [mentions[-1].modality for mentions in found] == [
            "general" if "同意" in note else "positive" for note in order
        ]


def test_many_asides_and_items_in_one_sentence(extractor):
    text = "#肺炎 発熱（咳嗽）なし " * 2000
    assert answers(extractor, text) == " ".join(["肺炎=pos 発熱=neg 咳嗽=neg"] * 2000)
