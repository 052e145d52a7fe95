import codecs
import json

import pytest

from medrules.edits.lines import keep_both

PATH = "rules/main.rules"
MORE = '\nmodality unseen:\n    negation when "見当たらず"\n    example "[頭痛](negation)は見当たらず"\n'


def draft(api, change):
    base = api("rules/open", path=PATH)["text"]
    return {"path": PATH, "base": base, "text": change(base)}


def save(api, **edit):
    answer = api("rules/save", **edit)
    api("change/commit", id=answer["draft"]["id"])
    return answer


def broken(api, path, text):
    base = api("rules/open", path=path)["text"]
    return api("change/tests", id=api("rules/save", path=path, base=base, text=text)["draft"]["id"])


def test_a_draft_is_tried_checked_and_compared_and_not_written(api):
    edit = draft(api, lambda text: text + MORE + '    example "[肺炎](suspicion)あり"\n')
    assert api.found("頭痛は見当たらず", overlay={PATH: edit["text"]}) == [("頭痛", "negation")]
    assert api.found("頭痛は見当たらず") == [("頭痛", "positive")]
    assert [it["status"] for it in api("rules/check", **edit)["examples"]] == ["passed", "passed", "failed"]
    offered = api("rules/save", **edit)["draft"]
    assert [it["text"] for it in api("change/tests", id=offered["id"])] == ["[肺炎](suspicion)あり"]
    assert "+modality unseen:" in offered["files"][0]["diff"]
    api.upload("corpus", "notes.csv", "id,text\n1,発熱あり\n2,朝。頭痛は見当たらず\n".encode("cp932"))
    effect = api("change/effect", id=offered["id"])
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
    assert broken(api, PATH, edit["text"])[0]["status"] == "error"
    assert api("rules/format", 422, **edit)["diagnostics"]
    save(api, **edit)
    assert api("state")["errors"] and api.found("発熱なし") == [("発熱", "negation")]
    assert api("extract", 422, text="発熱なし")["diagnostics"][0]["at"][0] == PATH


def test_a_save_is_refused_with_a_diff_if_the_file_changed(api):
    edit = draft(api, lambda text: text + MORE)
    theirs = "# From another editor.\n" + edit["base"]
    (api.folder / PATH).write_text(theirs, encoding="utf-8")
    conflict = api("rules/save", 409, **edit)["conflict"]
    merged = api("rules/merge", base=edit["base"], mine=edit["text"], theirs=conflict["text"])
    assert "+# From another editor." in merged["diff"]
    assert (api.folder / PATH).read_text(encoding="utf-8") == theirs
    save(api, path=PATH, base=conflict["text"], text=merged["text"])
    assert (api.folder / PATH).read_text(encoding="utf-8") == theirs + MORE


def test_a_save_keeps_the_encoding_and_line_ends_while_they_can_hold_the_text(api):
    file, text = api.folder / PATH, api("rules/open", path=PATH)["text"]
    for encoding in ("utf-8-sig", "utf-16", "cp932"):
        file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        save(api, **draft(api, lambda old: old + MORE))
        assert file.read_bytes() == (text + MORE).replace("\n", "\r\n").encode(encoding)
    save(api, **draft(api, lambda old: old + "# 𠮟\n"))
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
    saved = save(api, path=path, base=opened["text"], text=text)
    assert (opened["pack"], saved["overrides"]) == ("medrules", "rules/common/approved.rules")
    assert api("rules/open", path=path) == opened
    assert 'drop "頭痛"' in api("rules/open", path=saved["overrides"])["text"]
    assert api.found("頭痛と発熱") == [("発熱", "positive")]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged", "clashes"),
    [
        ("a\nb\nM\n", "a\nb\nT\n", "a\nb\nT\nM\n", 0),
        ("a\nb\nM", "a\nb\n\nT\n", "a\nb\n\nT\nM\n", 0),
        ("a\nb\n  M\n", "a\nb\nT\n  t\n", "a\nb\n  M\nT\n  t\n", 0),
        ("a\nb\nM\nN\n", "a\nb\nM\n", "a\nb\nM\nN\n", 0),
        ("A\nb\n", "a\nB\n", "A\nB\n", 0),
        ("a\nB\n", "a\nT\nb\n", "a\nT\nB\n", 0),
        ("M\nb\n", "T\nb\nc\n", "M\nb\nc\n", 1),
        ("b\n", "T\nb\n", "b\n", 1),
    ],
)
def test_both_sides_are_kept_unless_they_change_the_same_line(mine, theirs, merged, clashes):
    assert keep_both("a\nb\n", mine, theirs) == (merged, clashes)


def test_a_case_files_results_are_those_of_the_text_being_typed(api):
    for value, status in (("negation", "passed"), ("positive", "failed"), ("negation", "passed")):
        text = f"text\texpected\n発熱なし\t発熱={value}\n"
        [row] = api("rules/check", path="rules/cases/new.tsv", text=text)["examples"]
        assert row["status"] == status
        assert len(broken(api, "rules/cases/new.tsv", text)) == (status == "failed")


def test_an_edit_is_tried_on_the_profiles_that_extend_this_one(serve, small):
    with (small / "medrules.toml").open("a", encoding="utf-8") as settings:
        settings.write('[profiles.ward]\nextends = "default"\nrules = ["ward.rules"]\n')
    ward = 'modality ward:\n    negation when @denials\n    example "[発熱](negation)不在"\n'
    (small / "ward.rules").write_text(ward, encoding="utf-8")
    (small / "rules/words.rules").write_text('list denials = "不在"\n', encoding="utf-8")
    api = serve(small)
    assert broken(api, "rules/words.rules", 'list denials = "不在" "皆無"\n') == []
    [failure] = broken(api, "rules/words.rules", 'list denials = "皆無"\n')
    assert (failure["status"], failure["at"][0]) == ("failed", "ward.rules")
    error = broken(api, "rules/words.rules", 'list renamed = "不在"\n')[0]
    assert (error["status"], error["name"], error["at"][0]) == ("error", "ward", "ward.rules")


def test_a_name_clash_is_marked_at_the_line_being_typed(api):
    (api.folder / "rules/z.rules").write_text('pattern sites = "肺"\n', encoding="utf-8")
    for text in ('\nmodality absent:\n    negation when "皆無"\n', '\nlist sites = "胃"\n'):
        findings = api("rules/check", path="rules/a.rules", text=text)["findings"]
        [clash] = (finding for finding in findings if finding["name"] == "duplicate-name")
        assert clash["at"][:2] == ["rules/a.rules", 2] and clash["related"][0][0] != "rules/a.rules"


def test_a_new_file_is_read_by_its_profile_and_overwrites_nothing(api):
    api.query = "?profile=ward"
    with (api.folder / "medrules.toml").open("a", encoding="utf-8") as settings:
        settings.write('[profiles.ward]\nextends = "default"\n')
    for kind in ("rules", "lexicons", "cases"):
        path = api.change("rules/create", kind=kind, name="病棟Ａ")["subject"]
        state = api("state")
        assert (state["files"][path], state["errors"]) == (kind, [])
    for name in ("病棟a", "", "../x", "a.b", "NUL"):
        api("rules/create", 422, kind="rules", name=name)
    api.query = ""
    assert not any("病棟" in path for path in api("state")["files"])


def test_unsaved_text_outlives_the_server_follows_a_rename_and_stays_out_of_git(serve, small):
    api = serve(small)
    owner, edit = api("unsaved")["owner"], draft(api, lambda text: text + MORE)
    first = api("unsaved/keep", owner=owner, new=edit)
    # Two tabs go on from the same version.
    for end in ("# one\n", "# two\n"):
        api("unsaved/keep", owner=owner, old=[first], new=edit | {"text": edit["text"] + end})
    api("unsaved/keep", 422, owner="another", new=edit)
    (small / PATH).rename(small / "rules/renamed.rules")
    versions = serve(small)("unsaved")["versions"]
    assert {(each["path"], each["text"][-6:]) for each in versions} == {
        ("rules/renamed.rules", "# one\n"),
        ("rules/renamed.rules", "# two\n"),
    }
    assert (small / ".medrules/.gitignore").read_text(encoding="utf-8") == "*\n"
    api("unsaved/keep", owner=owner, old=[each["id"] for each in versions])
    assert api("unsaved")["versions"] == []
