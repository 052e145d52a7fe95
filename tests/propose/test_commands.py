import csv
import io
import json
import os
import select
import signal
import subprocess
import sys

import openpyxl
import pytest

from medrules.model.documents import Document
from medrules.propose.log import read_log


@pytest.fixture
def review(cli, desk, monkeypatch):
    def run(*words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace(" ", "\n")))
        return cli("review", "--project", desk.folder, "--by", "me", *words)

    return run


def verdicts(desk):
    return [(it.verdict, it.change.words) for it in read_log(desk.project)]


def test_propose_prints_figures_and_fills_the_queue(cli, small, notes_file):
    folder = small()
    status, out, err = cli(
        "propose", notes_file, "--project", folder, "--top", 2, "--rounds", 2, "--format", "jsonl"
    )
    assert status == 0
    assert [line.split()[0] for line in err.splitlines()[:3]] == ["round", "1", "2"]
    assert cli("review", "--project", folder, "--list", "--format", "jsonl")[1] == out
    assert len(out.splitlines()) == 2


def test_no_queue_keeps_no_text(cli, small, notes_file, tmp_path):
    folder = small()
    assert cli("propose", notes_file, "--project", folder, "--no-queue", "-qo", tmp_path / "p.json") == (
        0,
        "",
        "",
    )
    assert json.loads((tmp_path / "p.json").read_bytes())["proposals"]
    assert [path.name for path in (folder / ".medrules").iterdir()] == ["rulesets.sqlite"]


def test_the_output_never_replaces_an_input(cli, small, notes_file):
    before = notes_file.read_bytes()
    assert cli("propose", notes_file, "--project", small(), "-o", notes_file)[0] == 2
    assert notes_file.read_bytes() == before


def test_scripts_decide_by_id_or_term(review, desk):
    status, out, err = review("--accept", desk.id("腰痛"), "nothing", "--reject", "歯痛")
    assert (status, out.splitlines()) == (1, ["accept: add 腰痛", "reject: add 歯痛"])
    assert "nothing: the queue has no such proposal" in err
    assert review("--undo", "歯痛")[0] == 0
    assert [line.split()[2] for line in review("--log")[1].splitlines()[1:]] == ["accept", "reject", "undo"]
    assert review("--accept", "歯痛", "背部痛", "--term", "x")[0] == 2


def test_every_key_and_resuming(review, desk):
    first, second, third, fourth, *_ = desk.waiting()
    out = review(typed="? z a r u s e 眼痛 c 頭痛 1 a q")[1]
    assert verdicts(desk) == [("accept", first), ("reject", second), ("undo", second), ("accept", "眼痛")]
    assert read_log(desk.project)[-1].proposed == third
    assert desk.found("眼痛") == [("眼痛", "頭痛")]
    assert "+  - {id:" in out
    assert (desk.waiting()[0], desk.waiting()[-1]) == (fourth, second)
    review(typed="u")
    assert desk.waiting()[0] == third


def test_a_line_of_text_is_not_a_key(review, desk):
    assert review(typed="abracadabra ar")[0] == 0
    assert verdicts(desk) == []


def test_notes_cannot_act_on_the_terminal_or_the_sheet(review, desk, notes, tmp_path):
    desk.fill([Document("\x1b]0;id", "=1+1[bold]\x1b[2J:smile:腰痛がある"), *notes])
    out = review("--show", "腰痛")[1]
    assert "\x1b" not in out
    assert "]␛[2J:smile:腰痛" in out
    review("--export", tmp_path / "q.xlsx")
    review("--export", tmp_path / "q.csv")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "q.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=1+1")] == ["s"]
    assert b"\"'=1+1" in (tmp_path / "q.csv").read_bytes()


def test_a_workbook_goes_out_and_comes_back(review, desk, tmp_path):
    path = tmp_path / "queue.xlsx"
    assert review("--export", path)[0] == 0
    book = openpyxl.load_workbook(path)
    assert dict(book["Provenance"].values)["profile"] == "default"
    rows = {row[1].value: row for row in book.active.iter_rows(min_row=2)}
    rows["腰痛"][0].value, rows["腰痛"][10].value = "○", "外来"
    rows["歯痛"][0].value = "Reject "
    rows["心筋硬塞"][0].value = "accept"
    rows["背部痛"][0].value, rows["背部痛"][1].value, rows["背部痛"][2].value = (
        "ａｃｃｅｐｔ",
        "背中痛",
        "胸痛",
    )
    book.save(path)
    assert review("--export", path)[0] == 2
    assert review("--import", path)[0] == 0
    assert desk.found("腰痛と歯痛と心筋硬塞と背中痛") == [
        ("腰痛", "腰痛"),
        ("心筋硬塞", "心筋梗塞"),
        ("背中痛", "胸痛"),
    ]
    assert {it.change.term: it.who for it in read_log(desk.project)}["腰痛"] == "外来"
    assert review("--import", path)[::2] == (0, "medrules: 4 recorded before\n")


@pytest.mark.parametrize(("encoding", "separator"), [("cp932", ","), ("utf-16", "\t"), ("utf-8-sig", ";")])
def test_a_csv_as_excel_saves_it(review, desk, tmp_path, encoding, separator):
    rows = [["確認表"], [], ["ID", "Decision", "メモ"], [desk.id("腰痛"), "採用", "よい"], ["", "", ""]]
    with (tmp_path / "q.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([*rows, [desk.id("歯痛"), "×"], [desk.id("背部痛")]])
    assert review("--import", tmp_path / "q.csv")[0] == 0
    assert verdicts(desk) == [("accept", "腰痛"), ("reject", "歯痛")]


def test_one_unclear_decision_stops_the_whole_sheet(review, desk, tmp_path):
    (tmp_path / "q.csv").write_text(
        f"id,decision\n{desk.id('腰痛')},yes\n{desk.id('歯痛')},maybe\n", encoding="utf-8"
    )
    status, _, err = review("--import", tmp_path / "q.csv")
    assert (status, verdicts(desk)) == (2, [])
    assert "q.csv:3" in err


def test_a_damaged_queue_says_how_to_go_on(review, desk):
    (desk.folder / ".medrules/review/queue.json").write_bytes(b"{")
    assert "--clear" in review("--list")[2]
    assert review("--clear")[0] == review("--list")[0] == 0


def test_windows_keys(monkeypatch):
    from medrules.cli.keys import read_key

    class Console:
        def __init__(self):
            self.typed = list("aa")

        def kbhit(self):
            return bool(self.typed)

        def getwch(self):
            return self.typed.pop(0)

    console = Console()
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    monkeypatch.setattr(sys, "stdin", type("Terminal", (), {"isatty": lambda self: True})())
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        keys = [read_key(lambda it=it: console.typed.extend(it)) for it in ("R", "\xe0R", "あ", "\x1a")]
    assert keys == ["r", "", "a", None]


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_in_a_real_terminal(desk):
    import pty
    import termios

    ours, theirs = pty.openpty()
    settings = termios.tcgetattr(theirs)
    command = [sys.executable, "-m", "medrules", "review", "--project", desk.folder]
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {
        "TERM": "xterm"
    }
    first = desk.waiting()[0]

    def prompt():
        shown = b""
        while b" > " not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 65536)
        return shown

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            assert b"\x1b[32m+  - {id" in prompt()
            os.write(ours, b"\x1b[A")  # The up arrow ends in the letter of `accept`.
            prompt()
            assert verdicts(desk) == []
            os.write(ours, b"a")
            prompt()
        finally:
            process.send_signal(signal.SIGTERM)
    assert verdicts(desk) == [("accept", first)]
    assert termios.tcgetattr(theirs) == settings
    os.close(ours)
    os.close(theirs)


@pytest.mark.heavy
def test_precision_on_the_public_reports(data, root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools")
    import bootstrap_study as study

    train, check = (study.read_gold([data / f"medtxt-cr-{name}.xml"]) for name in ("train", "check"))
    project = study.start_project(tmp_path / "project", data)
    assert study.precision(project, train + check) > 80
    assert study.precision(project, train[::3] + check) >= 60
