import codecs
import json

PATH = "rules/main.rules"
MORE = '\nmodality unseen:\n    negation when "見当たらず"\n    example "[頭痛](negation)は見当たらず"\n'


def draft(api, change):
    base = api("rules/open", path=PATH)["text"]
    return {"path": PATH, "base": base, "text": change(base)}


def test_a_draft_is_tried_checked_and_compared_and_not_written(api):
    edit = draft(api, lambda text: text + MORE + '    example "[肺炎](suspicion)あり"\n')
    assert api.found("頭痛は見当たらず", overlay={PATH: edit["text"]}) == [("頭痛", "negation")]
    assert api.found("頭痛は見当たらず") == [("頭痛", "positive")]
    assert [it["status"] for it in api("rules/check", **edit)["examples"]] == ["passed", "passed", "failed"]
    assert [it["text"] for it in api("rules/broken", **edit)] == ["[肺炎](suspicion)あり"]
    assert "+modality unseen:" in api("rules/diff", **edit)["diff"]
    api.upload("corpus", "notes.csv", "id,text\n1,発熱あり\n2,朝。頭痛は見当たらず\n".encode("cp932"))
    effect = api("rules/effect", **edit)
    [change] = effect["changes"]
    assert (effect["documents"], effect["changed"]) == (2, 1)
    [before], [after] = change["before"], change["after"]
    assert (before["modality"], after["modality"]) == ("positive", "negation")
    assert change["text"][after["start"] : after["end"]] == "頭痛"
    assert (api.folder / PATH).read_text(encoding="utf-8") == edit["base"]


def test_a_broken_rule_leaves_the_rest_at_work(api):
    edit = draft(api, lambda text: text + "\nmodality half：\n    negation when @nothing (\n")
    assert api.found("発熱なし", overlay={PATH: edit["text"]}) == [("発熱", "negation")]
    checked = api("rules/check", **edit)
    assert any(it["fix"] and it["fix"]["new"] == ":" for it in checked["findings"])
    assert checked["examples"][0]["status"] == "passed"
    assert api("rules/diff", **edit)["errors"] and api("rules/format", 422, **edit)["diagnostics"]
    api("rules/save", **edit)
    assert api("state")["errors"] and api.found("発熱なし") == [("発熱", "negation")]
    assert api("extract", 422, text="発熱なし")["diagnostics"][0]["at"][0] == PATH


def test_a_save_is_refused_with_a_diff_if_the_file_changed(api):
    edit = draft(api, lambda text: text + MORE)
    theirs = "# From another editor.\n" + edit["base"]
    (api.folder / PATH).write_text(theirs, encoding="utf-8")
    conflict = api("rules/save", 409, **edit)["conflict"]
    assert "+# From another editor." in conflict["diff"]
    assert (api.folder / PATH).read_text(encoding="utf-8") == theirs
    api("rules/save", path=PATH, base=conflict["text"], text=conflict["merged"])
    assert (api.folder / PATH).read_text(encoding="utf-8") == theirs + MORE


def test_a_save_keeps_the_encoding_and_line_ends_while_they_can_hold_the_text(api):
    file, text = api.folder / PATH, api("rules/open", path=PATH)["text"]
    for encoding in ("utf-8-sig", "utf-16", "cp932"):
        file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        api("rules/save", **draft(api, lambda old: old + MORE))
        assert file.read_bytes() == (text + MORE).replace("\n", "\r\n").encode(encoding)
    api("rules/save", **draft(api, lambda old: old + "# 𠮟\n"))
    assert file.read_bytes().startswith(codecs.BOM_UTF8) and file.read_bytes().endswith("𠮟\r\n".encode())


def test_edits_from_another_editor_show_without_a_restart(api):
    stamp = api("state")["stamp"]
    assert api("state", stamp=stamp) is None
    (api.folder / "rules/new.rules").write_text(MORE, encoding="utf-8")
    assert "rules/new.rules" in api("state", stamp=stamp)["files"]
    assert api.found("頭痛は見当たらず") == [("頭痛", "negation")]
    (api.folder / "medrules.toml").write_text("format = ", encoding="utf-8")
    assert api("state")["errors"][0]["at"][0] == "medrules.toml"


def test_a_concept_is_added_edited_excluded_exported_and_removed(api):
    api.change("lexicon/add", term="ゼブラ熱", codes=["ａ９４．１"], variants=["<b>縞熱</b>"])
    api.change("lexicon/add", term="シマウマ熱", variant_of="ゼブラ熱")
    [hit] = api("lexicon/search", query="シマウマ")["hits"]
    assert (hit["concept"]["name"], hit["concept"]["codes"]) == ("ゼブラ熱", {"icd10": "A941"})
    api("lexicon/add", 422, term="縞馬熱", codes=["A00", "A01"])
    fields = {"term": "ゼブラ熱", "note": "a: b # c"}
    api.change("lexicon/edit", term="ゼブラ熱", shown=hit["concept"], new=fields)
    assert api.found("シマウマ熱とゼブラ熱") == [("ゼブラ熱", "positive")]
    exported = api.request("POST", "/api/lexicon/export", json.dumps({"kind": "csv"}))
    assert "a: b # c" in exported.body.decode() and "concepts" in exported.headers["medrules-report"]
    api.change("lexicon/exclude", term="発熱")
    [place] = api("lexicon/show", term="ゼブラ熱")["sources"]
    api.change("lexicon/remove", path=place["path"], entry=place["entry"])
    assert api.found("発熱とゼブラ熱") == [] and api("lexicon/overview")["terms"] == 6


def test_saving_a_packs_file_makes_an_override(serve, project):
    api, path = serve(project), "packs/medrules/rules/common/approved.rules"
    opened = api("rules/open", path=path)
    text = opened["text"].replace("drop @excluded-terms", 'drop "頭痛" | @excluded-terms')
    saved = api("rules/save", path=path, base=opened["text"], text=text)
    assert (opened["pack"], saved["overrides"]) == ("medrules", "rules/common/approved.rules")
    assert api("rules/open", path=path) == opened
    assert 'drop "頭痛"' in api("rules/open", path=saved["overrides"])["text"]
    assert api.found("頭痛と発熱") == [("発熱", "positive")]
