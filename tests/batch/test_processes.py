"""The command as a real process, stopped in the ways that real ones are."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = [pytest.mark.heavy, pytest.mark.skipif(sys.platform != "linux", reason="uses signals and /proc")]


@pytest.fixture
def command(small):
    return [sys.executable, "-m", "medrules", "extract", "--project", small]


@pytest.fixture
def corpus(notes):
    return notes([f"第{n}日、発熱なし。母に咳。" * 30 for n in range(1200)])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text("ascii").split()
    return [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text("utf-8").rpartition(") ")[2][0] == "Z"
    except OSError:
        return True


def test_a_run_survives_being_stopped_in_every_way(command, corpus, small, tmp_path):
    out, partial = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"
    words = [*command, corpus, "-o", out, "--jobs", "2", "--resume"]
    stops = [
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130, "interrupted; stopped after"),
        (lambda process: process.terminate(), 130, "interrupted; stopped after"),
        (lambda process: os.kill(workers_of(process)[0], signal.SIGKILL), 1, "a worker process died"),
        (lambda process: process.kill(), -signal.SIGKILL, ""),
    ]
    for stop, status, message in stops:
        size = partial.stat().st_size if partial.exists() else 0
        # A shell's background job, as the tests may be, passes on that it ignores Ctrl+C.
        process = subprocess.Popen(
            words,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        wait_for(lambda size=size: partial.exists() and partial.stat().st_size > size + 100_000)
        workers = workers_of(process)
        stop(process)
        err = process.communicate(timeout=60)[1]
        assert (process.returncode, len(workers)) == (status, 2), err
        assert message in err and "Traceback" not in err and not out.exists()
        wait_for(lambda workers=workers: all(map(is_gone, workers)))
    expected = subprocess.run([*command, corpus], capture_output=True, check=True).stdout

    size = partial.stat().st_size
    process = subprocess.Popen(words)
    wait_for(lambda: partial.stat().st_size != size)
    (small / "rules/main.rules").write_bytes(b"broken in mid-run")
    assert process.wait(60) == 0 and out.read_bytes() == expected


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe(command, corpus, jobs):
    process = subprocess.Popen([*command, corpus, "-j", jobs], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert json.loads(process.stdout.readline())["id"] == "000"
    process.stdout.close()
    err = process.stderr.read().decode()
    assert process.wait() == 1 and err.startswith(
        "medrules: the output was closed; stopped after 1 document,"
    )
    assert err.count("\n") == 1


@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_a_file_that_cannot_grow(command, notes, tmp_path, name):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    words = [*command, notes(["発熱なし。"] * 400), "-o", tmp_path / name]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", preexec_fn=limit)
    assert done.returncode == 1 and "cannot write" in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / name).exists()
    assert "400 documents" in subprocess.run([*words, "--resume"], capture_output=True, text=True).stderr


def test_stdin_in_an_ascii_locale(command):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(command, input="発熱なし".encode("cp932"), capture_output=True, env=environment)
    assert [it["text"] for it in json.loads(done.stdout)["mentions"]] == ["発熱"]


def test_a_named_pipe_is_written_to_and_not_replaced(command, notes, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    process = subprocess.Popen([*command, notes(["咳"]), "-o", tmp_path / "pipe"])
    assert json.loads((tmp_path / "pipe").read_bytes())["id"] == "000"
    assert process.wait() == 0 and (tmp_path / "pipe").is_fifo()


def test_a_terminal_gets_the_coloured_view(command, notes):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([*command, notes(["発熱なし"])], stdout=theirs, env=environment, check=True)
    assert "\x1b[1;36m[発熱|negation]" in os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
