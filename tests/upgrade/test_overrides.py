import pickle

import pytest

import medrules
from medrules.edits.change import Change
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.web import files

CUES, TERMS = "packs/base/rules/base/cues.rules", "packs/base/lexicons/base/terms.yaml"


def edit(ward, path, old, new):
    """As the workbench saves it."""
    change = files.saving(
        find_project(ward.root), "default", path, ward.read(path), ward.read(path).replace(old, new)
    )
    change.commit()
    return change.paths


def test_a_rule_replaces_its_namesake_in_that_rules_place(ward):
    ward.write(
        "rules/local.rules", 'modality hoped:\n    general when "かも" | "希望"\n\npattern doubt = "疑診"\n'
    )
    texts = "肺炎希望", "肺炎かも", "肺炎疑診", "肺炎疑い"
    assert ward.found(*texts) == ["general", "suspicion", "suspicion", "positive"]
    assert pickle.loads(pickle.dumps(medrules.load(ward.root)))("肺炎希望")[0].modality == "general"
    assert "(this project, overriding pack base)" in ward.run("explain", "肺炎希望")
    assert "(pack base, with @doubt from this project)" in ward.run("explain", "肺炎疑診")


def test_rules_words_variants_and_concepts_are_taken_out(ward):
    ward.configure(
        '[profiles.default]\ndisable = ["doubted"]\n[profiles.default.remove]\nconcepts = ["頭痛"]\n'
        'variants = {"肺炎" = ["肺臓炎"]}\nwords = {absent = ["陰性", "不在"]}\n'
    )
    assert ward.found("肺炎かも", "肺炎陰性", "肺炎なし", "肺臓炎", "頭痛") == [
        "general",
        "positive",
        "negation",
        "",
        "",
    ]
    assert "takes it out" in ward.run("explain", "頭痛", "--why-not", "頭痛")
    assert "no pack has the word 不在 in the list absent" in ward.run("check")


def test_lexicon_remove_makes_an_override_and_the_term_can_come_back(ward):
    before = ward.snapshot()
    ward.run("lexicon", "remove", "頭痛")
    assert [path for path, data in ward.snapshot().items() if data != before[path]] == ["medrules.toml"]
    assert ward.found("頭痛") == [""]
    ward.run("lexicon", "add", "頭痛")
    assert ward.found("頭痛") == ["positive"]


def test_edits_of_a_packs_files_become_overrides(ward):
    assert edit(ward, CUES, '@doubt | "かも"', "@doubt") == ["rules/base/cues.rules", "medrules.toml"]
    edit(ward, CUES, '"陰性"', '"不在"')
    edit(ward, TERMS, '"R51"', '"G442"')
    edit(ward, TERMS, "肺臓炎", "ニューモニア")
    assert ward.found("肺炎かも", "肺炎不在", "肺炎陰性", "肺臓炎") == ["general", "negation", "positive", ""]
    assert [it.concept.codes["icd10"] for it in medrules.load(ward.root)("頭痛、ニューモニア")] == [
        "G442",
        "J189",
    ]
    assert "warning:" not in ward.run("check")
    with pytest.raises(MedrulesError, match="edit it there"):
        edit(ward, CUES, '@doubt | "かも"', '"多分"')


def test_a_pack_is_never_written(ward):
    change = Change(find_project(ward.root))
    change.set_text(CUES, "")
    with pytest.raises(MedrulesError, match="part of a pack"):
        change.commit()
    ward.write(CUES, ward.read(CUES).replace(" = ", "  =  "))
    before = ward.snapshot()
    ward.run("fmt", ward.root)
    ward.run("extract", ward.source / "rules/cases/base.tsv", "-o", ward.root / "packs/base/x.csv", status=2)
    assert ward.snapshot() == before


def test_a_pack_edited_by_hand_is_reported_and_its_edits_are_kept(ward):
    original = ward.read(CUES)
    ward.write(CUES, original.replace('"陰性"', '"不在"'))
    assert "edited-pack" in ward.run("check")
    assert "(edited)" in ward.run("provenance")
    (ward.root / TERMS).unlink()
    ward.run("upgrade", "--yes")
    assert ward.read(CUES) == original
    assert ward.found("肺炎不在", "肺炎陰性") == ["negation", "positive"]


def test_an_own_case_replaces_the_packs(ward):
    ward.configure('[profiles.default]\ndisable = ["doubted"]\n')
    ward.run("test", status=1)
    ward.write("rules/cases/local.tsv", "text\texpected\n肺炎疑い\t肺炎=positive\n")
    ward.run("test")


@pytest.mark.parametrize(
    ("listed", "order"),
    [
        ('"rules/ward/*.rules"', ["ward", "local", "base"]),
        ('"rules/local.rules", "rules/ward/*.rules"', ["local", "ward", "base"]),
        ('"rules/base/*.rules", "rules/ward/*.rules"', ["local", "base", "ward"]),
        ('"!rules/base/*.rules"', ["local"]),
    ],
)
def test_a_profile_places_its_paths_among_the_packs(ward, listed, order):
    ward.configure(f"[profiles.default]\nrules = [{listed}]\n")
    patterns = find_project(ward.root).profile("default").rules
    assert [pattern.split("/")[1].removesuffix(".rules") for pattern in patterns] == order


def test_a_failed_init_can_be_run_again(cli, tmp_path):
    (tmp_path / "lexicons").write_text("in the way", encoding="utf-8")
    assert cli("init", tmp_path)[0] == 2
    (tmp_path / "lexicons").unlink()
    assert cli("init", tmp_path)[0] == 0
    assert cli("init", tmp_path)[0] == 2
    assert (tmp_path / "rules/cases/local.tsv").read_text(encoding="utf-8").split() == [
        "kind",
        "text",
        "expected",
    ]
    assert "up to date" in cli("upgrade", "--project", tmp_path)[2]
