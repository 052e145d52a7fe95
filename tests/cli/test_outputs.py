"""No option that names an output costs the user a file."""

import os
import tempfile

import pytest

from medrules.corpus.sheets import csv_bytes, xlsx_bytes

GOLD = '<root><articles><article id="1"><d certainty="positive">肺炎</d>あり。</article></articles></root>'
CASES = "text\texpected\n肺炎\t肺炎=positive\n"
READERS = {
    "extract": ["extract", "in", "--format", "jsonl"],
    "propose": ["propose", "in", "--no-queue", "--format", "jsonl"],
    "diff": ["diff", "in", "--against", "."],
    "check": ["check", "--corpus", "in"],
    "eval": ["eval", "in"],
    "audit": ["audit", "in"],
    "augment": ["augment", "in", "--format", "medtxt"],
    "train": ["train", "in"],
}
COMMANDS = {**READERS, "test": ["test"], "explain": ["explain", "肺炎"], "export": ["export", "--as", "csv"]}


@pytest.fixture
def here(make_project, monkeypatch):
    files = {
        "in/gold.xml": GOLD,
        "in/scan.pdf": "%PDF-",
        "rules/templates.rules": "template around:\n    head morph\n    tail morph\n    term pos(名詞)+\n",
        "cases/a.tsv": CASES,
        "other/b.tsv": CASES,
        "review/decisions.jsonl": "\n",
        "filled.csv": csv_bytes(["id", "decision"], [["a", ""], ["b", "yes"]]),
    }
    profiles = 'cases = ["cases/*.tsv"]\n[profiles.other]\ncases = ["other/*.tsv"]\n'
    folder = make_project("", ["肺炎"], files, profiles)
    monkeypatch.chdir(folder)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", COMMANDS)
def test_precious_files_are_never_replaced(cli, here, command):
    targets = ["medrules.toml", "lexicons/terms.yaml", "rules/main.rules", "cases/a.tsv", "other/b.tsv"]
    targets += ["cases/new.tsv", "review/decisions.jsonl", ".medrules/review/queue.json", "filled.csv"]
    targets += ["in/gold.xml", "in/scan.pdf", "cases/../in/gold.xml"] * (command in READERS)
    before = contents(here)
    for target in targets:
        status, _, err = cli(*COMMANDS[command], "-o", target)
        assert (status, target.rpartition("/")[2] in err) == (2, True), target
    assert contents(here) == before


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_replaces_its_own_output(cli, here, command):
    for _ in range(2):
        assert cli(*COMMANDS[command], "-o", "output")[0] in (0, 1)
    assert (here / "output").is_file()


def test_the_files_of_a_project_that_is_not_in_use_are_kept_too(cli, here, shipped):
    assert cli("explain", "肺炎", "--project", shipped, "-o", "cases/a.tsv")[0] == 2


@pytest.mark.parametrize(("name", "encode"), [("s.csv", csv_bytes), ("s.xlsx", xlsx_bytes)])
def test_a_sheet_is_replaced_until_it_is_filled_in(cli, here, name, encode):
    assert cli("audit", "in", "-o", name)[0] == cli("audit", "in", "-o", name)[0] == 0
    filled = encode(["a title"], [["id", "decision"], ["a", None], ["b", "はい"]])
    (here / name).write_bytes(filled)
    assert (cli("audit", "in", "-o", name)[0], (here / name).read_bytes()) == (2, filled)


@pytest.mark.parametrize("command", ["extract", "propose", "diff", "check"])
@pytest.mark.parametrize("source", ["in", "empty.txt", "header.csv"])
def test_reading_nothing_keeps_good_results(cli, here, command, source):
    (here / "in/gold.xml").unlink()
    (here / "empty.txt").write_bytes(b"\n")
    (here / "header.csv").write_bytes(b"id,text\n")
    (here / "good").write_bytes(b"results")
    before = contents(here)
    words = [source if word == "in" else word for word in READERS[command]]
    assert cli(*words, "-o", "good")[0] == 2
    assert {path: data for path, data in contents(here).items() if ".medrules" not in path.parts} == before


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "csv.gz", "xlsx", "parquet", "html"])
def test_results_in_the_input_folder_are_not_notes(cli, here, suffix):
    if suffix == "parquet":
        pytest.importorskip("pyarrow")
    for name in ("r1", "r2", "r2"):
        status, _, err = cli("extract", "in", "--with-text", "-o", f"in/{name}.{suffix}")
        assert (status, "1 document, 1 mention;" in err) == (0, True)


def test_results_saved_again_or_named_by_a_wildcard_are_not_notes(cli, here):
    cli("extract", "in", "-o", "r.csv")
    titled = "結果\n" + (here / "r.csv").read_text("utf-8-sig")
    for encoding in ("cp932", "utf-16"):
        (here / f"in/{encoding}.csv").write_bytes(titled.encode(encoding))
    assert "1 document," in cli("extract", "in/gold.xml", "in/*.csv")[2]


def test_results_that_look_like_notes_stay_out_of_the_input_folder(cli, here):
    assert cli("extract", "in", "-o", "in/r.txt")[0] == cli("extract", "in", "-o", "in/r.xml")[0] == 2


def test_results_with_their_text_are_gold_in_a_folder(cli, here):
    cli("extract", "in", "--with-text", "-o", "gold/r.jsonl")
    assert cli("eval", "gold")[0] == cli("audit", "gold")[0] == 0
    assert cli("train", "gold", "-o", "gold/r.jsonl")[0] == 2


def test_a_workbook_is_assembled_in_no_named_file(tmp_path, monkeypatch):
    if os.name == "nt":
        pytest.skip("Windows lists a temporary file until the system deletes it with its process")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    seen = []

    def rows():
        for _ in range(3):
            yield ["発熱あり。"]
            seen.append(list(tmp_path.iterdir()))

    xlsx_bytes(["text"], rows())
    assert seen == [[], [], []]
