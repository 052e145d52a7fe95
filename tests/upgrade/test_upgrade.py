import io
import zipfile

import pytest

import medrules
from medrules.messages import speaking
from medrules.project import journal
from medrules.project.config import find_project
from medrules.project.packs import assemble, shipped_pack

OWN = 'modality mine:\n    family when @doubt "の父" | @absent "の母" in later\n'


def test_it_shows_asks_and_can_be_taken_back(ward, tmp_path, monkeypatch):
    ward.write("rules/cases/local.tsv", "text\texpected\n肺炎不在\t肺炎=positive\n")
    gold = tmp_path / "gold.xml"
    gold.write_text(
        '<articles><article id="1"><d certainty="negative">肺炎</d>不在</article></articles>', "utf-8"
    )
    ward.run("pack", "add", ward.zip)
    ward.release(('"皆無"', '"皆無" "不在"'))
    before = ward.snapshot()
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    shown = ward.run("upgrade", gold)
    for part in (
        "1 word added: 不在",
        "1 newly fail",
        "word 不在 added to list absent",
        "1 fixed",
        "0.000 → 1.000",
    ):
        assert part in shown
    assert ward.snapshot() == before
    ward.run("upgrade")
    assert ward.found("肺炎不在") == ["negation"]
    ward.write("rules/local.rules", OWN)
    ward.run("upgrade", "--undo")
    assert ward.snapshot() == before | {"rules/local.rules": OWN.encode()}
    ward.run("upgrade", "--undo", status=2)


@pytest.mark.parametrize("written", [0, 2, 4])
def test_an_upgrade_that_is_cut_short_is_taken_back_on_the_next_start(ward, monkeypatch, written):
    ward.write("rules/local.rules", OWN)
    before, write, calls = ward.snapshot(), journal._write, iter(range(written))

    def dying(*arguments):
        if next(calls, None) is None:
            raise SystemExit(9)
        write(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(journal, "_write", dying)
        ward.upgrade(("doubt ", "unsure "), ("cues", "all"), status=9)
    find_project(ward.root)
    assert ward.snapshot() == before


def test_own_rules_keep_the_lists_and_patterns_that_the_pack_drops(ward):
    ward.write("rules/local.rules", 'list absent = "不在"\n\n' + OWN)
    ward.configure('[profiles.default.remove.words]\nabsent = ["陰性"]\n')
    texts = "肺炎不在", "肺炎陰性", "肺炎、疑いの父", "肺炎、皆無の母", "肺炎、不在の母", "肺炎、陰性の母"
    before = ward.found(*texts)
    assert len(set(before)) == 3
    ward.upgrade(("doubt ", "unsure "), ("list absent", "list none"), ("@absent", "@none"))
    assert ward.found(*texts) == before
    assert "warning:" not in ward.run("check")


def test_a_name_that_now_means_something_else_is_not_followed(ward):
    ward.write(
        "rules/local.rules", OWN + '\nlist later = "後日"\n\nmodality delay:\n    general when @later\n'
    )
    more = 'list absent = "欠席"\npattern later = "以後"\n\n'
    more += "modality delay:\n    suspicion when @later | @absent\n"
    ward.upgrade(("list absent", "list none"), ("@absent", "@none"), files={"rules/base/more.rules": more})
    assert ward.found("肺炎後日", "肺炎以後") == ["general", "suspicion"]
    assert [found == "family" for found in ward.found("肺炎、皆無の母", "肺炎、欠席の母")] == [True, False]


def test_a_pattern_and_a_list_may_change_places(ward):
    ward.write("rules/local.rules", 'pattern doubt = "疑診"\nlist absent = "不在"\n\n' + OWN)
    texts = "肺炎、疑診の父", "肺炎、不在の母", "肺炎、皆無の母"
    ward.upgrade(
        ("pattern doubt", "list doubt"), ('list absent = "なし" "陰性" ', 'pattern absent = "なし" | ')
    )
    assert ward.found(*texts) == ["family"] * 3


def test_check_reports_overrides_whose_originals_have_changed_or_gone(ward):
    ward.write("rules/local.rules", 'modality hoped:\n    general when "希望"\n\npattern doubt = "疑診"\n')
    ward.upgrade(('modality hoped:\n    general when "かも"\n', ""), ('"疑い"', '"疑い" | "疑う"'))
    findings = ward.run("check")
    assert "no pack has the rule hoped any longer" in findings
    assert "the pack has changed the pattern doubt" in findings
    assert ward.found("肺炎希望") == ["general"]


def test_a_rule_stays_off_under_a_new_name_and_a_lost_switch_is_listed(ward):
    ward.configure('[profiles.default]\ndisable = ["doubted", "hoped"]\n')
    shown = ward.upgrade(
        ("doubted", "unsure"), ('hoped:\n    general when "かも"', 'wish:\n    general when "願"')
    )
    assert ward.found("肺炎かも") == ["positive"]
    assert 'general when "かも"' in shown
    assert 'modality hoped:\n    general when "かも"' in ward.read("upgrade-notes.md")


def test_the_preview_is_in_japanese_and_the_projects_record_in_english(ward):
    ward.configure('[profiles.default]\ndisable = ["doubted"]\n')
    with speaking("ja"):
        shown = ward.upgrade(("doubted", "unsure"))
    [said] = [line for line in shown.splitlines() if "doubted" in line and "unsure" in line]
    assert not said.isascii()
    record = ward.read("upgrade-notes.md")
    assert "unsure" in record
    assert record.isascii()


def test_an_override_that_only_adds_an_example_takes_the_new_clauses(ward):
    ward.write(
        "rules/local.rules", 'modality hoped:\n    general when "かも"\n    counterexample "[頭痛]だ"\n'
    )
    ward.upgrade(('general when "かも"', 'general when "希望"'))
    assert ward.found("肺炎希望") == ["general"]
    assert "[頭痛]だ" in ward.read("rules/local.rules")


def test_terms_follow_concepts_that_the_pack_renames(ward):
    ward.run("lexicon", "add", "ニューモニア", "--variant-of", "肺炎")
    ward.run("lexicon", "remove", "頭痛")
    ward.upgrade(("name: 肺炎, variants: [", "name: 肺感染, variants: [肺炎, "), ("b:2", "b:9"))
    assert [mention.concept.codes for mention in medrules.load(ward.root)("ニューモニアと頭痛")] == [
        {"icd10": "J189"}
    ]


def test_own_files_and_profiles_outlive_the_packs_paths(ward):
    ward.write("rules/base/ward.rules", 'modality ward:\n    general when "予防"\n')
    ward.configure(
        '[profiles.bare]\nrules = ["rules/base/cues.rules"]\nlexicons = ["lexicons/base/*.yaml"]\n'
    )
    ward.upgrade(("/base/", "/core/"))
    assert ward.found("肺炎予防") == ["general"]
    assert ward.found("肺炎なし", profile="bare") == ["negation"]


def test_a_profile_that_the_pack_drops_stays_while_the_project_extends_it(ward):
    profile = '[profiles.wide]\nextends = "default"\nrules = ["rules/wide.rules"]\n'
    wide = 'modality wide:\n    general when "予防"\n'
    ward.upgrade(files={"medrules.toml": ward.files["medrules.toml"] + profile, "rules/wide.rules": wide})
    ward.configure('[profiles.mine]\nextends = "wide"\n')
    ward.upgrade()
    assert ward.found("肺炎予防", "肺炎なし", profile="mine") == ["general", "negation"]


def test_a_project_becomes_a_pack_of_another(ward, tmp_path, cli):
    ward.write("rules/local.rules", 'modality hoped:\n    general when "希望"\n')
    ward.run("lexicon", "remove", "頭痛")
    for target in (tmp_path / "ward.zip", tmp_path / "out/ward", tmp_path / "out/ward"):
        ward.run("pack", "make", target)
    other = tmp_path / "other"
    other.mkdir()
    (other / "medrules.toml").write_text("format = 2\n[profiles.default]\n", encoding="utf-8")

    def pack(*words):
        return cli("pack", *words, "--yes", "--project", other)

    assert "builds on the pack base" in pack("add", tmp_path / "ward.zip")[2]
    assert [pack("add", path)[0] for path in (ward.zip, tmp_path / "out/ward")] == [0, 0]
    assert [mention.modality for mention in medrules.load(other)("肺炎希望。頭痛")] == ["general"]
    assert pack("remove", "base")[0] == 2
    assert pack("remove", "ward")[0] == 0
    assert len(medrules.load(other)("肺炎希望。頭痛")) == 2
    assert not (other / "packs/ward").exists()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"rules/base/cues.rules" =', b'"../../x.rules" =', "cannot hold a file named"),
        (b'"name" = "base"', b'"name" = "../x"', "cannot name a pack"),
        (b"format = 2", b"format = 3", "upgrade medrules"),
        ("皆無".encode(), b"x", "has been edited"),
    ],
)
def test_a_bad_pack_is_refused(ward, tmp_path, old, new, said):
    with zipfile.ZipFile(ward.zip) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(old, new))
    assert said in ward.run("pack", "add", tmp_path / "bad.zip", "--yes", status=2)


def test_newer_shipped_rules_are_announced_once_and_change_nothing(project, cli, monkeypatch):
    shipped = shipped_pack()
    files = {path: shipped.files[path] + b"\n" for path in shipped.contents.files}
    newer = assemble("medrules", "0.1.0", "format = 2\n", files)
    before = cli("provenance", "--project", project)
    monkeypatch.setattr("medrules.upgrade.available.shipped_pack", lambda: newer)
    first, second = (cli("provenance", "--project", project) for _ in range(2))
    assert "medrules upgrade" in first[2]
    assert first[:2] == before[:2] and second == before
