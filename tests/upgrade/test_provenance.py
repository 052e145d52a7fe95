import json

import openpyxl
import pytest

import medrules


@pytest.fixture
def notes(ward, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ward.write("../notes/a.csv", "患者ID,本文\n1,肺炎陰性。頭痛あり\n")
    ward.write(
        "lexicons/local.yaml",
        'source: {name: ssk-disease, release: "20240601"}\nconcepts: [{id: x, name: 咳}]\n',
    )
    return "notes"


def test_the_ruleset_follows_what_files_say_and_not_how(ward):
    def ruleset(rules, terms="concepts: [{id: x, name: 咳}]\n"):
        ward.write("rules/local.rules", rules)
        ward.write("lexicons/local.yaml", terms)
        return medrules.load(ward.root).ruleset

    plain = ruleset('modality mine:\n    general when "a#" | "b"\n')
    untidy = '# mine\nformat 1\n\nmodality  mine:\n\tgeneral when "a#"  # one\n\t\t|“b”\n\texample "[咳]b"\n'
    assert ruleset(untidy, "# mine\nconcepts:\n  - id: x\n    name: 咳\n") == plain
    assert ruleset('modality mine:\n    general when "a#c" | "b"\n') != plain
    assert ruleset(untidy, "concepts: [{id: x, name: 痰}]\n") != plain


@pytest.mark.parametrize("name", ["r.jsonl", "r.csv.gz", "r.xlsx", "r.parquet", "r.html", "r.xml"])
def test_results_are_compared_and_reproduced_after_the_rules_have_changed(ward, notes, tmp_path, name):
    ward.run("extract", notes, "-o", f"out/{name}", "--text-column", "本文")
    manifest = json.loads((tmp_path / f"out/{name}.manifest.json").read_bytes())
    assert manifest["packs"]["base"].startswith("1+")
    assert manifest["dictionaries"] == {"lexicons/local.yaml": "ssk-disease 20240601"}
    ward.run("lexicon", "remove", "頭痛")
    assert "is the same" in ward.run("reproduce", f"out/{name}", "-o", f"again-{name}")
    if name != "r.xml":
        (tmp_path / f"out/{name}.manifest.json").unlink()
    for against in (f"out/{name}", manifest["ruleset"]):
        assert "term 頭痛 removed" in ward.run("diff", notes, "--against", against)


def test_a_workbook_has_a_sheet_for_it(ward, notes):
    ward.run("extract", notes, "-o", "r.xlsx", "--keep", "患者ID")
    about = dict(openpyxl.load_workbook("r.xlsx")["Provenance"].values)
    assert about["ruleset"] == medrules.load(ward.root).ruleset
    assert {
        "medrules",
        "profile",
        "pack base",
        "dictionary lexicons/local.yaml",
        "option keep",
    } <= about.keys()


def test_changed_notes_and_unknown_rulesets_are_named(ward, notes):
    ward.run("extract", notes, "-o", "notes/r.jsonl")
    assert "1 document," in ward.run("extract", notes, "--manifest", "m.json")
    assert "pack base" in ward.run("provenance", "m.json")
    ward.write("../notes/a.csv", "患者ID,本文\n1,肺炎\n")
    assert "the notes have changed" in ward.run("reproduce", "notes/r.jsonl", "-o", "again.jsonl", status=1)
    assert "an input" in ward.run("reproduce", "notes/r.jsonl.manifest.json", "-o", "notes/r.jsonl", status=2)
    assert "no record of the ruleset" in ward.run("diff", notes, "--against", "0" * 16, status=2)


def test_other_commands_leave_a_manifest_too(ward, notes):
    ward.run("export", "--as", "csv", "-o", "terms.csv")
    assert "command: export" in ward.run("provenance", "terms.csv")
    manifest = ward.root.parent / "terms.csv.manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()), sort_keys=True), encoding="utf-8")
    assert "command: export" in ward.run("provenance", manifest)
