import json

from medrules import load

RULES = """\
modality absent:
    negation when @not-words
    example "[発熱](negation)なし"

exclude own:
    drop @excluded-terms | @excluded-phrases

list excluded-terms =
list excluded-phrases =
"""
FILES = {
    "lexicons/words.yaml": "lists:\n  not-words: [なし]\n",
    "lexicons/approved.yaml": "format: 1\nlabel: disease\nsource: {name: approved}\nconcepts:\n",
}
JUDGED = {"発熱は皆無。": [(0, 2, "negation")], "心フで通院。": [(0, 2, "positive")], "頭痛外来。": []}


def test_corrections_are_proposed_accepted_and_undone(cli, make_project, tmp_path):
    root, gold = make_project(RULES, ["発熱", "頭痛"], FILES), tmp_path / "gold.jsonl"
    records = [
        {
            "text": text,
            "mentions": [dict(zip(("start", "end", "modality"), span, strict=True)) for span in spans],
        }
        for text, spans in JUDGED.items()
    ]
    gold.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    out = cli("propose", gold, "--corrections", "--format", "jsonl", "--project", root)[1]
    found = {proposal["term"]: proposal for proposal in map(json.loads, out.splitlines())}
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
