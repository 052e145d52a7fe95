"""Windows refuses to replace a file that is open. Elsewhere that refusal is imitated."""

import errno
import os
import sys
from pathlib import Path

import pytest

from medrules.files.atomic import remove_file, write_atomically


@pytest.fixture
def hold(monkeypatch):
    """Keeps a file open until the writer has paused `pauses` times."""
    held = {}

    def refusing(change):
        def changed(*paths, **options):
            if any(path in held and not held[path].closed for path in paths):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(paths[0]))
            return change(*paths, **options)

        return changed

    def hold(path, pauses):
        held[path] = path.open("rb")
        left = iter(range(pauses - 1))
        monkeypatch.setattr(
            "medrules.files.atomic.sleep", lambda _: next(left, None) is None and held[path].close()
        )

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refusing(Path.replace))
        monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
    yield hold
    for file in held.values():
        file.close()


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/old").write_bytes(b"old")
    return tmp_path / "out/old"


def test_a_briefly_held_file_is_replaced_and_removed(old, hold):
    hold(old, pauses=3)
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"
    hold(old, pauses=3)
    remove_file(old)
    assert list(old.parent.iterdir()) == []


def test_a_file_that_stays_open_is_named_and_kept(old, hold):
    hold(old, pauses=1000)
    with pytest.raises(PermissionError, match="open in another program") as raised:
        write_atomically(old, b"new")
    assert raised.value.filename == str(old)
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == b"old"


@pytest.mark.parametrize("name", ["results.jsonl", "results.xlsx"])
def test_extract_waits_for_its_output_and_can_resume_if_it_stays_open(name, cli, shipped, tmp_path, hold):
    note, output = tmp_path / "note.txt", tmp_path / name
    command = ("extract", note, "-o", output, "--project", shipped)
    note.write_text("咳", encoding="utf-8")
    assert cli(*command)[0] == 0
    earlier = output.read_bytes()
    note.write_text("発熱はない。", encoding="utf-8")

    hold(output, pauses=10)
    status, _, err = cli(*command)
    assert status != 0 and "open in another program" in err and output.read_bytes() == earlier
    assert cli(*command, "--resume")[0] == 0 and output.read_bytes() != earlier
