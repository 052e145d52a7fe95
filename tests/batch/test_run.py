import errno
import json
import os
import pickle
import shutil

import pytest

from medrules.batch import job, progress, sinks
from medrules.batch.spec import make_spec
from medrules.engine import Extractor
from medrules.project.config import find_project
from medrules.project.sources import load_sources

TEXTS = [f"第{n}日、発熱なし。" + "咳あり。" * (n % 4) for n in range(12)]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(job, "_BATCH_ITEMS", 2)


@pytest.fixture
def fail_after(monkeypatch):
    """Makes the write after `count` good ones stop half way with `error`, once."""

    def arm(count, error):
        write, calls = sinks._write_all, iter(range(1000))

        def failing(file, data):
            if data and next(calls) == count:
                write(file, data[: len(data) // 2])
                raise error
            write(file, data)

        monkeypatch.setattr(sinks, "_write_all", failing)

    return arm


def with_bad_line(path):
    lines = path.read_bytes().split(b"\n")
    path.write_bytes(b"\n".join([*lines[:2], "{秘密".encode(), *lines[2:]]))
    return path


def test_a_bad_record_is_counted_and_the_rest_are_done(extract, notes):
    status, out, err = extract(with_bad_line(notes(TEXTS)))
    assert (status, len(out.splitlines())) == (1, 12)
    assert "notes.jsonl:3" in err and "秘密" not in err and err.endswith(", 1 failed\n")


def test_a_fault_in_the_engine_costs_one_document(extract, notes, monkeypatch):
    results = Extractor.results
    monkeypatch.setattr(
        Extractor, "results", lambda self, texts: results(self, [{"秘密": 0}.get(it, it) for it in texts])
    )
    status, out, err = extract(notes(["咳", "咳", "秘密", "咳"]), "--format", "label-studio")
    assert (status, [it["data"]["document_id"] for it in json.loads(out)]) == (1, ["000", "001", "003"])
    assert "notes.jsonl:3" in err and "秘密" not in err


def test_unusable_input_leaves_an_older_output_alone(extract, tmp_path):
    (tmp_path / "in.csv").write_bytes("番号,内容\n1,咳\n".encode())
    (tmp_path / "out.csv").write_bytes(b"old")
    status, _, err = extract(tmp_path / "in.csv", "-o", tmp_path / "out.csv")
    assert status == 2 and "番号, 内容" in err and "--text-column" in err
    assert [path.read_bytes() for path in tmp_path.glob("out*")] == [b"old"]


def test_an_input_is_never_overwritten(extract, notes, tmp_path):
    path = notes(TEXTS)
    before = path.read_bytes()
    os.link(path, tmp_path / "link.jsonl")
    for source, output in [(path, path), (tmp_path, path), (path, tmp_path / "link.jsonl")]:
        status, _, err = extract(source, "-o", output)
        assert status == 2 and "both an input and the output" in err
    assert path.read_bytes() == before


def test_the_text_of_a_brat_pair_is_never_overwritten(extract, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"note")
    (tmp_path / "a.ann").write_bytes(b"")
    assert extract(tmp_path / "a.ann", "-o", tmp_path / "a.txt")[0] == 2
    assert (tmp_path / "a.txt").read_bytes() == b"note"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["-o", "out.xyz"], "--format"),
        (["--format", "brat"], "-o DIR"),
        (["--format", "iob", "--keep", "ward"], "no place for --keep ward"),
        (["--id-column", "word"], "the columns are id, text, ward"),
        (["--resume"], "needs -o"),
        (["--jobs", "-1"], "--jobs"),
    ],
)
def test_bad_usage(extract, notes, words, message):
    status, out, err = extract(notes(TEXTS), *words)
    assert (status, out) == (2, "") and message in err


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xml", "json", "html", "jsonl.gz"])
@pytest.mark.parametrize(
    ("error", "status", "reason"),
    [(KeyboardInterrupt(), 130, "interrupted"), (OSError(errno.ENOSPC, "No space left"), 1, "No space left")],
    ids=["ctrl-c", "full-disk"],
)
def test_a_stopped_run_resumes_to_the_same_bytes(
    extract, notes, tmp_path, fail_after, suffix, error, status, reason
):
    path, whole, out = with_bad_line(notes(TEXTS)), tmp_path / f"whole.{suffix}", tmp_path / f"out.{suffix}"
    extract(path, "-o", whole)
    fail_after(3, error)
    stopped, _, err = extract(path, "-o", out)
    assert stopped == status and f"{reason}; stopped after 4 documents" in err and "--resume" in err
    assert not out.exists()
    status, _, err = extract(path, "-o", out, "--resume")
    assert (
        status == 1 and "resuming after 4 documents" in err and "12 documents, 30 mentions, 1 failed" in err
    )
    assert out.read_bytes() == whole.read_bytes()
    assert sorted(tmp_path.glob("out*")) == [out, out.with_name(f"{out.name}.manifest.json")]


@pytest.mark.parametrize("change", ["input", "rules", "options", "partial"])
def test_resuming_is_refused_after_a_change(extract, notes, small, tmp_path, fail_after, change):
    path, out = notes(TEXTS), tmp_path / "out.jsonl"
    fail_after(2, KeyboardInterrupt())
    extract(path, "-o", out)
    if change == "input":
        notes(TEXTS[1:])
    elif change == "rules":
        (small / "rules/main.rules").write_bytes(b"")
    elif change == "partial":
        (tmp_path / "out.jsonl.partial").write_bytes(b"")
    status, _, err = extract(path, "-o", out, "--resume", *["--with-text"] * (change == "options"))
    assert status == 2 and "cannot resume" in err and (tmp_path / "out.jsonl.resume").exists()
    assert extract(path, "-o", out)[0] == 0


def test_two_runs_cannot_share_an_output(extract, notes, tmp_path):
    with sinks._locked(tmp_path / "out.jsonl.partial.lock", tmp_path):
        assert "another run" in extract(notes(TEXTS), "-o", tmp_path / "out.jsonl")[2]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_a_private_output_stays_private(extract, notes, tmp_path, name):
    (tmp_path / name).touch(0o600)
    extract(notes(TEXTS), "-o", tmp_path / name)
    assert (tmp_path / name).stat().st_mode & 0o777 == 0o600 and (tmp_path / name).stat().st_size


def test_progress(extract, notes, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_IN_LOG", 0)
    assert "medrules: 3 documents" in extract(notes(TEXTS))[2]
    assert "%, about 0:00:0" in extract(notes([" " * 20_000] * 20))[2]
    assert not extract(notes(TEXTS), "--quiet")[2]


def test_excels_row_limit_is_mentioned(extract, notes, monkeypatch):
    monkeypatch.setattr("medrules.batch.run.EXCEL_ROWS", 5)
    assert "only the first 5 rows" in extract(notes(TEXTS), "--format", "csv")[2]


def test_a_spec_needs_none_of_its_files(small, tmp_path, monkeypatch):
    spec = make_spec(load_sources(find_project(small)))
    expected, sent = spec.build()("母に咳。発熱なし。"), pickle.dumps(spec)
    shutil.rmtree(small)
    monkeypatch.setenv("MEDRULES_CACHE", str(tmp_path / "empty"))
    assert pickle.loads(sent).build()("母に咳。発熱なし。") == expected != []


def test_workers_give_the_same_bytes(extract, notes):
    path = with_bad_line(notes(TEXTS * 5))
    assert extract(path, "--jobs", "2", "--format", "csv") == extract(path, "--format", "csv")
