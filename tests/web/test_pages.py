import gzip
import json

from medrules.web.api import uploads

NOTES = [
    *(f"昨日から{term}を訴えて来院した。" for term in ("発熱", "頭痛", "腹痛", "胸痛", "腰痛", "背部痛")),
    *(f"本日も{term}が続いている。" for term in ("発熱", "肺炎", "関節痛", "腰痛", "背部痛")),
]


def jsonl(*records):
    return "".join(json.dumps(it) + "\n" for it in records).encode()


def test_extract_gives_the_commands_own_bytes(api, cli, tmp_path):
    record = {"id": "n1", "text": "𠮟られ、発熱なし。\r\n肺炎の疑い\u2028"}
    (tmp_path / "note.jsonl").write_bytes(jsonl(record))
    _, expected, _ = cli("extract", tmp_path / "note.jsonl", "--project", api.folder, "--format", "jsonl")
    assert api.request("POST", "/api/extract", json.dumps(record)).body.decode() == expected
    assert api("extract", id=7, text="")["id"] == "7"
    assert api.request("POST", "/api/extract?profile=nothing", json.dumps(record)).status == 422


def test_why_leads_to_the_rule_and_the_entry_and_explains_a_miss(api):
    text = "𠮟った。頭痛あり、発熱なし。偏頭病あり。"
    why = api("notes/why", text=text, start=9, end=11)
    assert why["sentence"] == "頭痛あり、発熱なし。"
    assert {(it["text"], it["at"][0], it["at"][1]) for it in why["steps"] if it["at"]} == {
        ("発熱", "lexicons/terms.yaml", 3),
        ("なし", "rules/main.rules", 2),
    }
    missed = api("notes/why", text=text, start=15, end=17)["missed"]
    assert missed["reason"] == "unknown" and "頭痛" in [it["surface"] for it in missed["nearest"]]
    api("lexicon/exclude", term="発熱")
    dropped = api("notes/why", text=text, start=9, end=11)["missed"]
    assert dropped["reason"] == "dropped" and "excluded" in [it["kind"] for it in dropped["steps"]]
    api("notes/why", 422, text=text, start=5, end=99)


def test_a_confirmed_example_becomes_a_test_that_the_command_runs(api, cli):
    def add(text, term, value="positive", status=200):
        return api("notes/case", status, text=text, term=term, value=value)

    assert add('"朝"に\n発熱\tなし', "発熱", "negation")["status"] == "passed"
    assert cli("test", "--project", api.folder)[0] == 0
    assert add("ゼブラ熱あり", "ゼブラ熱") == {"at": ["rules/cases/local.tsv", 3, 0], "status": "failed"}
    assert cli("test", "--project", api.folder)[0] == 1
    before = (api.folder / "rules/cases/local.tsv").read_bytes()
    add("頭痛あり", "発熱", status=422)
    draft = {"path": "rules/cases/local.tsv", "base": "", "text": "text\texpected\n頭痛\t頭痛=positive\n"}
    assert [it["status"] for it in api("rules/check", **draft)["examples"]] == ["passed"]
    assert (api.folder / "rules/cases/local.tsv").read_bytes() == before


def test_proposals_are_found_previewed_decided_in_bulk_and_undone(api):
    api("review/propose", 422)
    api.upload("corpus", "notes.jsonl", jsonl(*({"id": n, "text": it} for n, it in enumerate(NOTES))))
    assert api("review/propose") == api("state")["waiting"]
    ids = {it["term"]: it["id"] for it in api("review/queue")["proposals"]}
    preview = api("review/preview", id=ids["腰痛"], concept="関節痛")
    assert "腰痛" in preview["diff"] and preview["effect"]["added"] == 2
    answers = [{"id": ids["腰痛"], "verdict": "accept"}, {"id": ids["背部痛"], "verdict": "reject"}]
    made = api("review/decide", answers=answers)["made"]
    assert [it["who"] for it in made] == ["curator"] * 2
    assert api.found("腰痛と背部痛") == [("腰痛", "positive")]
    api("review/undo", ids=[it["id"] for it in made])
    api("review/skip", id=ids["腰痛"])
    assert api.found("腰痛") == [] and api("review/queue")["proposals"][-1]["term"] == "腰痛"
    api("review/clear")
    assert api("state")["waiting"] == 0


def test_scores_count_and_list_each_error(api):
    api("scores", 422)
    gold = '<root><articles><article id="1">{}なし。{}の疑い。{}あり。頭痛あり。</article></articles></root>'
    marks = [("negative", "発熱"), ("positive", "肺炎"), ("positive", "ゼブラ熱")]
    api.upload("gold", "gold.xml", gold.format(*(f'<d certainty="{a}">{b}</d>' for a, b in marks)).encode())
    scores = api("scores")
    disease = scores["labels"]["disease"]["exact"]
    assert (disease["gold"], disease["predicted"], round(disease["f1"], 3)) == (3, 3, 0.667)
    assert scores["confusion"]["positive"]["suspicion"] == scores["confusion"]["negation"]["negation"] == 1
    assert scores["kinds"] == {"modality": 1, "missed": 1, "spurious": 1}
    [missed] = api("scores", kind="missed")["mistakes"]
    assert missed["text"][missed["gold"][0]["start"] : missed["gold"][0]["end"]] == "ゼブラ熱"
    assert api("scores/document", **missed["place"])[slice(*missed["span"])] == "ゼブラ熱"
    assert len(api("scores", cell=["positive", "suspicion"])["mistakes"]) == 1
    api("lexicon/add", term="ゼブラ熱")
    assert "missed" not in api("scores")["kinds"]


def test_uploads_add_up_report_bad_records_and_stay_off_the_disk(api, monkeypatch):
    before = sorted(api.folder.rglob("*"))
    api.upload("corpus", "a.txt", "発熱なし".encode("utf-16"))
    api.upload("corpus", "b.jsonl", jsonl({"id": "b", "text": "頭痛"}) + b"{broken\n", more="true")
    api.upload("corpus", "scan.pdf", b"%PDF-1.7", 422)
    api.upload("gold", "plain.jsonl", jsonl({"id": "b", "text": "頭痛"}), 422)
    monkeypatch.setattr(uploads, "MAX_CHARACTERS", 1000)
    assert "at most" in api.upload("corpus", "c.txt.gz", gzip.compress(b"a" * 2000), 422)["error"]
    corpus = api("state")["texts"]["corpus"]
    assert (corpus["documents"], corpus["failed"], corpus["names"]) == (2, 1, ["a.txt", "b.jsonl"])
    api("texts/forget", kind="corpus")
    assert api("state")["texts"]["corpus"]["documents"] == 0 and sorted(api.folder.rglob("*")) == before
