import json

from medrules import load

RULES = """\
modality absent:
    negation when @not-words
    example "[発熱](negation)なし"

section family:
    heading @family-headings before ":"
    sets family
    stop paragraph

exclude own:
    drop @excluded-terms | @excluded-phrases

list excluded-terms =
list excluded-phrases =
"""
FILES = {
    "lexicons/words.yaml": "lists:\n  not-words: [なし, 影もない]\n  family-headings: [家族歴]\n",
    "lexicons/approved.yaml": "format: 1\nlabel: disease\nsource: {name: approved}\nconcepts:\n",
}
JUDGED = {"発熱は皆無。": [(0, 2, "negation")], "心フで通院。": [(0, 2, "positive")], "頭痛外来。": []}


def proposed(cli, root, judged):
    gold = root / "gold.jsonl"
    keys = "start", "end", "modality"
    records = [
        {"text": text, "mentions": [dict(zip(keys, span, strict=True)) for span in spans]}
        for text, spans in judged.items()
    ]
    gold.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    out = cli("propose", gold, "--corrections", "--format", "jsonl", "--project", root)[1]
    return {proposal["term"]: proposal for proposal in map(json.loads, out.splitlines())}


def test_a_heading_is_proposed_with_its_effect_on_the_lines_below(cli, make_project):
    text = "血縁の病気：\n発熱。\n頭痛。\n\n頭痛。"
    judged = {text: [(7, 9, "family"), (11, 13, "family"), (16, 18, "positive")]}
    [heading] = proposed(cli, make_project(RULES, ["発熱", "頭痛"], FILES), judged).values()
    assert (heading["term"], heading["word_list"]) == ("血縁の病気", "family-headings")
    assert heading["effect"]["relabelled"] == 2


def test_a_phrase_needs_two_notes_and_a_harmful_word_is_not_proposed(cli, make_project):
    judged = {f"{term}は跡形もない。": [(0, 2, "negation")] for term in ("発熱", "頭痛")}
    judged |= {"発熱はない。": [(0, 2, "positive")], "頭痛は跡形。": [(0, 2, "positive")]}
    assert list(proposed(cli, make_project(RULES, ["発熱", "頭痛"], FILES), judged)) == ["跡形もない"]


def test_corrections_are_proposed_accepted_and_undone(cli, make_project):
    root = make_project(RULES, ["発熱", "頭痛"], FILES)
    found = proposed(cli, root, JUDGED)
    assert {term: each["action"] for term, each in found.items()} == {
        "皆無": "cue",
        "心フ": "add",
        "頭痛": "exclude",
    }
    assert (found["皆無"]["word_list"], found["皆無"]["effect"]["relabelled"]) == ("not-words", 1)
    review = "review", "--project", root, "--by", "me"
    assert cli(*review, "--accept", found["皆無"]["id"])[0] == 0
    assert load(root)("発熱は皆無")[0].modality == "negation"
    assert cli(*review, "--undo", found["皆無"]["id"])[0] == 0
    assert load(root)("発熱は皆無")[0].modality == "positive"
