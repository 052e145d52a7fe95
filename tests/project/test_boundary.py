"""Settings from someone else write nothing outside the project, and bring no note into it."""

import shutil
import subprocess

import pytest

import medrules
from medrules.project.cache import folder as cache_folder

UNTIDY = 'format: 1\nconcepts:\n  - {name: "黄疸 ",    id: "v"}\n  - {name: "貧血", id: "w"}\n'
NOTE = "山田太郎さんは発熱した。\n"


def settings(rules="rules/*.rules", lexicons="lexicons/*.yaml"):
    return f'format = 1\n[profiles.default]\nrules = ["{rules}"]\nlexicons = ["{lexicons}"]\n'


def link(path, target):
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("needs symbolic links")
    if not path.is_symlink():
        pytest.skip("needs symbolic links")


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/local.yaml").write_bytes(UNTIDY.encode())
    return tmp_path / "outside"


@pytest.mark.parametrize("way", ["dots", "file link", "folder link"])
def test_files_outside_are_read_and_never_written(cli, make_project, outside, monkeypatch, way):
    pattern = {"dots": "../outside/*.yaml", "file link": "lexicons/*.yaml", "folder link": "shared/*.yaml"}[
        way
    ]
    root = make_project(files={"medrules.toml": settings(lexicons=pattern)})
    if way == "file link":
        link(root / "lexicons/local.yaml", outside / "local.yaml")
    elif way == "folder link":
        link(root / "shared", outside)
    monkeypatch.chdir(root)
    assert [mention.text for mention in medrules.load(root)("貧血")] == ["貧血"]
    assert cli("fmt")[0] == cli("fmt", ".")[0] == 0
    cli("check", "--fix")
    assert cli("lexicon", "remove", "貧血")[0] == 2
    assert cli("lexicon", "add", "咳", "--file", pattern.replace("*", "local"))[0] == 2
    assert [path.read_bytes() for path in outside.iterdir()] == [UNTIDY.encode()]


@pytest.mark.parametrize("name", [".medrules", "lexicons/imported"])
def test_folders_that_medrules_fills_cannot_lead_outside(cli, make_project, outside, tmp_path, name):
    root = make_project()
    link(root / name, outside)
    (tmp_path / "terms.csv").write_text("term\n悪寒\n", encoding="utf-8")
    status, _, err = cli("import", tmp_path / "terms.csv", "--as", "table", "--project", root)
    assert (status, "outside the project" in err) == (2, True)
    assert [path.name for path in outside.iterdir()] == ["local.yaml"]


def test_fmt_formats_an_outside_file_that_the_user_names(cli, make_project, outside):
    assert cli("fmt", outside / "local.yaml", "--project", make_project())[0] == 0
    assert (outside / "local.yaml").read_bytes() != UNTIDY.encode()


@pytest.mark.parametrize("key", ["rules", "lexicons"])
@pytest.mark.parametrize("pattern", ["*.txt", "note.txt", "*"])
def test_a_pattern_cannot_quote_or_cache_a_note(cli, make_project, key, pattern):
    root = make_project(
        files={"medrules.toml": settings(**{key: f"notes/{pattern}"}), "notes/note.txt": NOTE}
    )
    for words in (["check", "--format", "json"], ["fmt"], ["test"], ["explain", "咳"]):
        status, out, err = cli(*words, "--project", root)
        assert (status, "note.txt" in err, "山田" in out + err) == (2, True, False)
    assert not any("山田".encode() in path.read_bytes() for path in cache_folder().iterdir())


def test_sound_files_with_other_suffixes_still_load(make_project):
    files = {"r.txt": 'modality absent:\n    negation when "なし"\n', "l.lex": UNTIDY}
    root = make_project(files={"medrules.toml": settings("*.txt", "l.lex"), **files})
    assert [mention.modality for mention in medrules.load(root)("貧血なし")] == ["negation"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_takes_a_new_project_and_no_patient_text(project):
    kept = {path.relative_to(project).as_posix() for path in project.rglob("*") if path.is_file()}
    kept |= {"review/decisions.jsonl", "lexicons/imported/baseline/terms.0.json.gz"}
    private = ["queue.xlsx", "notes.model", "out/results.jsonl", "results.csv.partial", "notes/1.txt"]
    for name in [*kept, *private]:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).touch()
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    seen = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], cwd=project)
    assert set(seen.decode().splitlines()) == kept
