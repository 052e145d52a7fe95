"""Model-written rows in the layouts of the dictionaries."""

import csv
import io
import zipfile

import pytest

from medrules.files.encoding import decode
from medrules.lexicon.reader import parse_lexicon


class Files:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    def table(self, name, rows):
        """As the masters are published: quoted, in CP932, with CRLF."""
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
        return self.write(name, text.getvalue(), "cp932")

    def zip(self, name, *paths):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in paths:
                archive.write(path, path.relative_to(self.folder))
        return self.folder / name

    @staticmethod
    def row(size, cells):
        """`cells` are keyed by column, counting from 1."""
        return [cells.get(column, "") for column in range(1, size + 1)]

    def disease(self, code, name, icd="", *, short="", flag="0", exchange="41E2"):
        cells = {
            1: flag,
            2: "B",
            3: code,
            6: name,
            8: short or name,
            10: "ヨミ",
            11: f"2{code}",
            13: exchange,
        }
        return self.row(46, {**cells, 16: icd, 19: "00", 46: "0"})

    def master(self, release, *diseases):
        return self.table(f"b_{release}.txt", [self.disease(*disease) for disease in diseases])


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path / "downloads")


@pytest.fixture
def small(make_project, root):
    """A project whose lexicons stand in the shipped order, with no terms yet."""
    config = (
        'format = 1\nlabels = ["disease", "anatomy", "drug"]\n[profiles.default]\nrules = ["rules/*.rules"]\n'
        'lexicons = ["lexicons/local.yaml", "lexicons/imported/*.yaml", "lexicons/*.yaml"]\n'
    )
    local = (root / "lexicons/local.yaml").read_text(encoding="utf-8")
    rules = "list excluded-terms =\nexclude rejected:\n    drop @excluded-terms\n"
    return make_project(rules, files={"medrules.toml": config, "lexicons/local.yaml": local})


@pytest.fixture
def run(cli, small):
    """Runs a command in `small`, checks its exit code and returns all that it printed."""

    def run(*words, status=0):
        code, out, err = cli("--project", small, *words)
        assert code == status, out + err
        return out + err

    return run


@pytest.fixture
def imported(small):
    def read(name):
        lexicon = parse_lexicon(decode((small / f"lexicons/imported/{name}.yaml").read_bytes(), name), name)
        assert lexicon.diagnostics == []
        return lexicon

    return read


@pytest.fixture
def snapshot(small):
    """Every file and folder of `small` that version control would see."""

    def take():
        paths = (path for path in small.rglob("*") if ".medrules" not in path.parts)
        return {path: path.is_file() and path.read_bytes() for path in paths}

    return take
