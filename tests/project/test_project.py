import os

import pytest

import medrules
from medrules.project.config import find_project
from medrules.project.sources import load_sources


def found(folder, text="発熱と頭痛", profile="default"):
    return [mention.text for mention in medrules.load(folder, profile)(text)]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MEDRULES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_edit_of_the_same_size_and_time_is_seen(make_project, cache):
    folder = make_project(terms=["発熱"])
    assert found(folder) == ["発熱"]
    path = folder / "lexicons/terms.yaml"
    before, ruleset = path.stat(), medrules.load(folder).ruleset
    path.write_bytes(path.read_bytes().replace("発熱".encode(), "頭痛".encode()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found(folder) == ["頭痛"]
    assert medrules.load(folder).ruleset != ruleset


def test_a_change_of_folding_reaches_cached_terms(make_project, cache):
    assert found(make_project(terms=["頭疼"])) == []
    folding = "folding: {variants: [{to: 痛, from: [疼]}]}"
    assert found(make_project(terms=["頭疼"], files={"lexicons/folding.yaml": folding})) == ["頭痛"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data.replace("発熱".encode(), "頭痛".encode())],
)
def test_a_damaged_cache_rebuilds_itself(make_project, cache, damage):
    folder = make_project(terms=["発熱"])
    found(folder)
    whole = {path: path.read_bytes() for path in cache.iterdir()}
    for path, data in whole.items():
        path.write_bytes(damage(data))
    assert found(folder) == ["発熱"]
    assert {path: path.read_bytes() for path in cache.iterdir()} == whole


def test_a_warm_start_parses_nothing(make_project, cache, monkeypatch):
    folder = make_project(terms=["発熱"])
    found(folder)
    monkeypatch.setattr("medrules.lexicon.reader.parse_lexicon", None)
    monkeypatch.setattr("medrules.dsl.parser.parse_rules", None)
    assert found(folder) == ["発熱"]


def test_a_cache_that_cannot_be_written_only_costs_time(make_project, cache):
    cache.touch()
    assert found(make_project(terms=["発熱"])) == ["発熱"]


def test_unsaved_text_stays_out_of_the_cache(make_project, cache):
    overlay = {"rules/new.rules": 'match a -> disease:\n    "秘密"'}
    sources = load_sources(find_project(make_project()), overlay=overlay)
    assert [mention.text for mention in medrules.Extractor(sources)("秘密")] == ["秘密"]
    assert not any("秘密".encode() in path.read_bytes() for path in cache.iterdir())


def test_line_ends_do_not_change_the_ruleset(make_project):
    rules = 'match a -> disease:\n    "発熱"\n'
    assert (
        medrules.load(make_project(rules)).ruleset
        == medrules.load(make_project(rules.replace("\n", "\r\n"))).ruleset
    )


def test_a_profile_overrides_and_disables_what_it_extends(make_project):
    child = '[profiles.child]\nextends = "default"\nrules = ["more/*.rules"]\ndisable = ["pain"]\n'
    rules = 'match pain -> disease:\n    "頭痛"\nmodality a:\n    negation when "と"'
    more = {"more/b.rules": 'modality b:\n    suspicion when "と"'}
    [mention] = medrules.load(make_project(rules, ["発熱"], more, child), "child")("発熱と頭痛")
    assert mention.modality == "suspicion"


def test_the_longest_pattern_places_a_file(make_project):
    project = find_project(make_project(files={"lexicons/a.yaml": "", "lexicons/z.yaml": ""}))
    assert project.files(("lexicons/z*.yaml", "lexicons/*.yaml", "lexicons/a.yaml")) == [
        f"lexicons/{name}.yaml" for name in ("z", "folding", "terms", "a")
    ]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('lexicon = ["x"]', "did you mean lexicons?"),
        ('extends = "defualt"', "did you mean default?"),
        ('extends = "default"', "extends itself"),
        ('labels = ["desease"]', "did you mean disease?"),
        ('disable = ["nope"]', "there is no rule nope"),
        ('boundaries = "letters"', "letters"),
        ("labels = [", "medrules.toml:"),
    ],
)
def test_faults_in_the_settings(make_project, setting, said):
    with pytest.raises(medrules.MedrulesError, match=r"medrules\.toml:\d") as caught:
        medrules.load(make_project(profile=setting))
    assert said in str(caught.value)


def test_the_nearest_project_wins_and_the_bundled_one_is_read_only(make_project, tmp_path, monkeypatch):
    folder = make_project()
    monkeypatch.chdir(folder / "rules")
    assert find_project().root == folder
    monkeypatch.chdir(tmp_path)
    with pytest.raises(medrules.MedrulesError, match="medrules init"):
        find_project().require_writable()


def test_init_ignores_the_private_folder_and_replaces_nothing(cli, tmp_path):
    (tmp_path / ".gitignore").write_text("mine", encoding="utf-8")
    assert cli("init", tmp_path)[0] == 0
    assert {"mine", "/.medrules/"} <= set((tmp_path / ".gitignore").read_text(encoding="utf-8").splitlines())
    status, _, error = cli("init", tmp_path)
    assert status == 2
    assert "already exists" in error


@pytest.mark.parametrize(("value", "said"), [('"1"', "Expected `int`"), ("3", "upgrade medrules")])
def test_only_a_later_format_asks_for_an_upgrade(make_project, cli, value, said):
    folder = make_project(files={"medrules.toml": f"format = {value}\n"})
    status, _, error = cli("test", "--project", folder)
    assert status == 2
    assert said in error
