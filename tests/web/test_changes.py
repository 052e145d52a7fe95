"""Every change is shown first, does only what was asked, and can be undone from the history."""

import json
from urllib.parse import urlencode

from medrules.project.config import find_project
from medrules.project.packs import make_pack
from medrules.upgrade.available import remember_origin

PACK = {
    "medrules.toml": 'format = 2\n[profiles.default]\nrules = ["rules/*.rules"]\n'
    'lexicons = ["lexicons/local.yaml", "lexicons/base/*.yaml"]\n',
    "rules/cues.rules": 'modality absent:\n    negation when "なし"\n    example "[肺炎](negation)なし"\n',
    "lexicons/local.yaml": "",
    "lexicons/base/terms.yaml": 'concepts:\n  - {id: "b:1", name: 肺炎, variants: [肺臓炎, はいえん], '
    'reading: ハイエン, codes: {icd10: "J189", ssk: "4860030"}}\n',
}


def write(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data if isinstance(data, bytes) else data.encode())


def over_a_pack(serve, tmp_path):
    write(tmp_path / "source", PACK)
    pack = make_pack(find_project(tmp_path / "source"), "base", "1")
    settings = {"medrules.toml": 'format = 2\npacks = ["base"]\n', "lexicons/local.yaml": "concepts:\n"}
    write(tmp_path / "ward", pack.installed() | settings)
    return serve(tmp_path / "ward")


def snapshot(api):
    files = (file for file in api.folder.rglob("*") if file.is_file() and ".medrules" not in file.parts)
    return {file: file.read_bytes() for file in files}


def edit(api, word, status=200, **changed):
    """As the form does: it starts with the whole concept, and sends all its fields."""
    shown = api("lexicon/show", term=word)["concept"]
    fields = {name: shown[name] for name in ("label", "reading", "note")} | {"term": shown["name"]}
    fields["variants"] = [term for term in shown["terms"] if term != shown["name"]]
    fields["codes"] = [f"{system}={code}" for system, code in shown["codes"].items()]
    request = {"term": word, "shown": shown, "new": fields | changed}
    return api.change("lexicon/edit", **request) if status == 200 else api("lexicon/edit", status, **request)


def concept(api, text):
    [mention] = api("notes/read", text=text)["mentions"]
    return mention["concept"]["name"], mention["concept"]["codes"]


def test_an_exclusion_shows_its_tests_and_mentions_before_anything_is_written(api):
    api.upload("corpus", "a.txt", "発熱あり".encode())
    before = snapshot(api)
    draft = api("lexicon/exclude", term="発熱")
    assert "発熱" in draft["said"][0] and "+    - 発熱" in draft["files"][0]["diff"]
    assert [test["text"] for test in api("change/tests", id=draft["id"])] == ["[発熱](negation)なし"]
    assert api("change/effect", id=draft["id"], note="朝から発熱")["counts"] == {"lost": 2}
    assert snapshot(api) == before
    api("change/commit", id=draft["id"])
    api("change/commit", 422, id=draft["id"])
    assert api.found("発熱") == [] and not api("lexicon/exclude", term="発熱")["id"]


def test_a_draft_never_overwrites_what_was_saved_since(api):
    draft = api("lexicon/add", term="腰痛")
    api.change("lexicon/add", term="背部痛")
    api("change/commit", 409, id=draft["id"])
    assert api.found("腰痛と背部痛") == [("背部痛", "positive")]


def test_changes_of_every_page_are_undone_from_one_history_in_any_order(api, cli):
    before = snapshot(api)
    base = api("rules/open", path="rules/main.rules")["text"]
    saving = api("rules/save", path="rules/main.rules", base=base, text=base.replace('"疑い"', '"疑"'))
    api("change/commit", id=saving["draft"]["id"])
    for term in ("腰痛", "背部痛"):
        api.change("lexicon/add", term=term)
    cli("lexicon", "exclude", "頭痛", "--project", api.folder)
    api.change("notes/case", text="肺炎", term="肺炎", value="positive")
    rows = api("history")["changes"][::-1]
    assert [row["action"] for row in rows] == ["save", "add", "add", "exclude", "test"]
    assert "腰痛" in api("history/files", entry=rows[1]["entry"])[0]["diff"]
    api.change("history/undo", entry=rows[1]["entry"])
    assert api.found("腰痛、背部痛、頭痛") == [("背部痛", "positive")]
    api("history/undo", 422, entry=rows[1]["entry"])
    for number in (0, 2, 3, 4):
        api.change("history/undo", entry=rows[number]["entry"])
    assert snapshot(api) == before
    assert [row["undone"] for row in api("history")["changes"]] == [False] * 5 + [True] * 5


def test_editing_an_excluded_term_keeps_it_excluded_and_exclusions_are_listed(api):
    for word in ("頭痛", "謎の語"):
        api.change("lexicon/exclude", term=word)
    edit(api, "頭痛", note="seen", codes=["R51"])
    assert api.found("頭痛") == []
    listed = api("lexicon/overview")["exclusions"]
    assert [(row["word"], row["is_term"]) for row in listed] == [("頭痛", True), ("謎の語", False)]
    api.change("lexicon/exclude", term="頭痛", undo=True)
    assert concept(api, "頭痛") == ("頭痛", {"icd10": "R51"})


def test_a_concept_is_edited_as_a_whole_across_its_lexicons(serve, tmp_path):
    api = over_a_pack(serve, tmp_path)
    before = snapshot(api)
    assert "J189" in api("lexicon/add", 422, term="肺炎", codes=["J180"])["error"]
    api.change("lexicon/add", term="ニューモニア", variant_of="肺炎")
    for code in ("nonsense", "ssk=12"):
        edit(api, "肺炎", 422, codes=[code])
    assert "J189 → J180" in edit(api, "肺炎", codes=["j18.0", "ssk=4860030"])["said"][0]
    edit(api, "肺炎", term="肺の炎症")
    for term in ("肺の炎症", "肺臓炎", "ニューモニア"):
        assert concept(api, term) == ("肺の炎症", {"icd10": "J180", "ssk": "4860030"})
    edit(api, "肺臓炎", codes=["ssk=4860030"], variants=["肺臓炎"], reading="")
    assert concept(api, "肺臓炎") == ("肺の炎症", {"ssk": "4860030"})
    assert api.found("肺炎、はいえん、ニューモニア") == []
    assert api("lexicon/show", term="肺臓炎")["concept"]["reading"] == ""
    for row in api("history")["changes"]:
        api.change("history/undo", entry=row["entry"])
    assert snapshot(api) == before


def test_a_new_name_may_keep_the_old_one_as_a_variant(api):
    api.change("lexicon/add", term="縞熱", codes=["A94"], variants=["しま熱"])
    edit(api, "縞熱", term="しま熱", variants=["縞熱", "しま熱"])
    assert concept(api, "縞熱") == concept(api, "しま熱") == ("しま熱", {"icd10": "A94"})
    assert api("lexicon/show", term="縞熱")["concept"]["terms"] == ["しま熱", "縞熱"]


def test_an_edit_is_refused_if_the_concept_has_changed_or_would_swallow_another(api):
    shown = api("lexicon/show", term="頭痛")["concept"]
    edit(api, "頭痛", 422, term="発熱")
    edit(api, "頭痛", codes=["R51"])
    api("lexicon/edit", 422, term="頭痛", shown=shown, new={"term": "頭痛", "note": "late"})
    assert concept(api, "頭痛") == ("頭痛", {"icd10": "R51"})


def test_an_upgrade_is_previewed_made_and_undone(serve, tmp_path):
    api = over_a_pack(serve, tmp_path)
    before = snapshot(api)
    assert not api("upgrade")["id"]
    write(api.folder, {"rules/mine.rules": 'modality mine:\n    general when "とは"\n'})
    write(
        tmp_path / "source",
        {"rules/cues.rules": PACK["rules/cues.rules"].replace('"なし"', '"なし" | "不在"')},
    )
    write(tmp_path, {"base.zip": make_pack(find_project(tmp_path / "source"), "base", "2").zipped()})
    remember_origin(find_project(api.folder), "base", tmp_path / "base.zip")
    draft = api("upgrade")
    assert "→ 2" in draft["said"][0] and api("change/tests", id=draft["id"]) == []
    assert api("change/effect", id=draft["id"], note="肺炎不在")["counts"] == {"relabelled": 1}
    assert api.found("肺炎不在") == [("肺炎", "positive")]
    entry = api("change/commit", id=draft["id"])["entry"]
    assert api.found("肺炎不在") == [("肺炎", "negation")]
    draft = api("history/undo", entry=entry)
    assert api("change/effect", id=draft["id"], note="肺炎不在")["counts"] == {"relabelled": 1}
    api("change/commit", id=draft["id"])
    (api.folder / "rules/mine.rules").unlink()
    assert snapshot(api) == before


def test_a_dictionary_is_previewed_imported_and_undone(api):
    def offer(text, status=200, **options):
        query = urlencode({"kind": "table", "name": "C:\\x\\ward_20240601.csv", **options})
        response = api.request("POST", f"/api/lexicon/import?{query}", text.encode("cp932"))
        assert response.status == status, response.body.decode()
        return json.loads(response.body)

    before, table = snapshot(api), "ことば,符号\r\n腰痛,M54.5\r\n"
    assert "--" not in offer(table, 422)["error"]
    offer(table, 422, kind="corpus")
    draft = offer(table, term="ことば", code="符号")
    assert api("change/effect", id=draft["id"], note="腰痛")["counts"] == {"gained": 1}
    assert snapshot(api) == before
    entry = api("change/commit", id=draft["id"])["entry"]
    assert concept(api, "腰痛") == ("腰痛", {"icd10": "M545"})
    assert not offer(table, term="ことば", code="符号")["id"]
    api.change("history/undo", entry=entry)
    assert snapshot(api) == before
