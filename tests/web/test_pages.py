import gzip
import io
import json

from openpyxl import load_workbook

from medrules.web.api import paging, uploads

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
    assert {(it["text"], it["at"][0], it["at"][1]) for it in why["steps"] if it["at"]} == {
        ("発熱", "lexicons/terms.yaml", 3),
        ("なし", "rules/main.rules", 2),
    }
    missed = api("notes/why", text=text, start=15, end=17)["missed"]
    assert missed["reason"] == "unknown" and "頭痛" in [it["surface"] for it in missed["nearest"]]
    api.change("lexicon/exclude", term="発熱")
    dropped = api("notes/why", text=text, start=9, end=11)["missed"]
    assert dropped["reason"] == "dropped" and "excluded" in [it["kind"] for it in dropped["steps"]]
    api("notes/why", 422, text=text, start=5, end=99)


def test_why_gives_each_fact_its_own_steps(serve, shipped):
    api, text = serve(shipped), "発熱。血圧 128/74 mmHg"
    api.query = "?profile=full"
    facts = api("notes/read", text=text)["facts"]
    assert len(facts) == 2
    for index, fact in enumerate(facts):
        why = api("notes/why-fact", text=text, fact=index)
        values = [
            step["text"] for step in why["steps"] if (step["kind"], step["detail"]) == ("slot", "value")
        ]
        assert (why["fact"], values) == (fact, [fact["slots"]["value"]["text"]])
    api("notes/why-fact", 422, text=text, fact=2)


def test_search_pages_through_every_hit(api):
    terms = [f"縞{number}熱" for number in range(120)]
    entries = "".join(f"  - {{id: {term}, name: {term}}}\n" for term in terms)
    (api.folder / "lexicons/many.yaml").write_text(f"concepts:\n{entries}", encoding="utf-8")
    pages = [api("lexicon/search", query="縞", first=first) for first in (0, 50, 100)]
    assert [page["more"] for page in pages] == [True, True, False]
    assert sorted(hit["term"] for page in pages for hit in page["hits"]) == sorted(terms)


def test_several_text_columns_are_read_and_their_results_downloaded(api, cli, tmp_path):
    table = "id,S,O\n1,頭痛あり,発熱なし\n".encode("cp932")
    api("texts/results", 422, format="csv")
    assert "--" not in json.dumps(api.upload("corpus", "soap.csv", table, 422))
    api.upload("corpus", "soap.csv", table, text_columns="S、 O")
    (tmp_path / "soap.csv").write_bytes(table)
    words = tmp_path / "soap.csv", "--text-column", "S", "--text-column", "O", "--project", api.folder
    for name in ("csv", "jsonl"):
        cli("extract", *words, "-o", tmp_path / f"out.{name}")
        given = api.request("POST", "/api/texts/results", json.dumps({"format": name}))
        assert given.body == (tmp_path / f"out.{name}").read_bytes() and "頭痛" in given.body.decode()
    workbook = api.request("POST", "/api/texts/results", '{"format": "xlsx"}').body
    assert load_workbook(io.BytesIO(workbook))["Mentions"].max_row == 3


def test_with_repeated_ids_an_error_leads_to_its_own_document(api):
    texts = ["発熱あり。咳。", "発熱あり。痰。"]
    api.upload("gold", "g.jsonl", jsonl(*({"id": "same", "text": text, "mentions": []} for text in texts)))
    mistakes = api("scores")["mistakes"]
    assert [api("scores/document", **mistake["place"]) for mistake in mistakes] == texts
    assert [mistake["document"] for mistake in mistakes] == ["same"] * 2
    api("texts/forget", kind="gold")
    api("scores/document", 422, **mistakes[0]["place"])


def test_decisions_are_paged_and_undone_from_the_history(api, monkeypatch):
    monkeypatch.setattr(paging, "SIZE", 1)
    api.upload("corpus", "notes.jsonl", jsonl(*({"id": n, "text": text} for n, text in enumerate(NOTES))))
    api("review/propose")
    ids = {proposal["term"]: proposal["id"] for proposal in api("review/queue")["proposals"]}
    for term in ("腰痛", "背部痛"):
        answers = [{"id": ids[term], "verdict": "accept"}]
        assert api("review/broken", answers=answers) == []
        api("review/decide", answers=answers)
    page = api("review/queue", first=1, open=ids["背部痛"])
    assert (page["total"], page["decisions"][0]["change"]["term"]) == (2, "腰痛")
    assert page["undoable"] == [page["open"]["id"]]

    [row] = api("history", first=1)["changes"]
    shown = api("lexicon/show", term="腰痛")["concept"]
    draft = api("lexicon/edit", term="腰痛", shown=shown, new={"term": "腰痛", "codes": ["M545"]})
    coded = api("change/commit", id=draft["id"])
    assert "local.yaml" in api("history/undo", 422, decisions=row["decisions"])["error"]
    api.change("history/undo", **coded)
    api.change("history/undo", decisions=row["decisions"])
    assert api.found("腰痛と背部痛") == [("背部痛", "positive")]
    assert "腰痛" in [proposal["term"] for proposal in api("review/queue")["proposals"]]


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
    api.change("lexicon/add", term="ゼブラ熱")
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
