import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import medrules
from medrules.cli.main import main
from medrules.project.scaffold import create_project

ROOT = Path(__file__).parents[1]
os.environ["MEDRULES_LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MEDRULES_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    """The folder of public data; docs/internals/development.md lists its files."""
    folder = os.environ.get("MEDRULES_DATA")
    if not folder:
        pytest.skip("set MEDRULES_DATA to the folder of public data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    """The source of the shipped pack, with nothing imported. Shared, so never write to it."""
    folder = tmp_path_factory.mktemp("shipped")
    shutil.copy(ROOT / "medrules.toml", folder)
    for name in ("rules", "lexicons"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("imported"))
    return folder


@pytest.fixture(scope="session")
def extractor(shipped):
    return medrules.load(shipped)


@pytest.fixture
def project(tmp_path):
    """A new project over the shipped pack, which a test may change."""
    create_project(tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture
def make_project(tmp_path):
    """Builds a small project from rule text and terms; `files` adds or replaces files by path."""

    def make(rules="", terms=(), files=None, profile=""):
        entries = "".join(f'  - {{id: "t{n}", name: "{term}"}}\n' for n, term in enumerate(terms))
        content = {
            "medrules.toml": 'format = 1\nlabels = ["disease", "anatomy", "drug"]\n[profiles.default]\n'
            'rules = ["rules/*.rules"]\nlexicons = ["lexicons/*.yaml", "lexicons/imported/*.yaml"]\n'
            + profile,
            "rules/main.rules": rules,
            "lexicons/terms.yaml": "format: 1\nconcepts:\n" + entries,
            "lexicons/folding.yaml": (ROOT / "lexicons/folding.yaml").read_text(encoding="utf-8"),
            **(files or {}),
        }
        for path, text in content.items():
            (tmp_path / "small" / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "small" / path).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "small"

    return make


@pytest.fixture
def cli(capfd):
    """Runs a command in this process and returns its exit code, stdout and stderr."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run
