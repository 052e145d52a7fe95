"""As with `medrules ... | head`. Each platform reports this with an error of its own."""

import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("words", "messages"),
    [
        (["extract", "-"], ["medrules: the output was closed"]),
        (["explain", "発熱"], []),
        (["lexicon", "search", "発熱"], []),
    ],
    ids=["extract", "explain", "lexicon"],
)
def test_a_command_stops_quietly_when_its_reader_has_gone(words, messages, make_project):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "medrules", *words, "--project", make_project(terms=["発熱"])]
    with os.fdopen(writer, "wb") as closed:
        done = subprocess.run(command, input="発熱".encode(), stdout=closed, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert [line.partition(";")[0] for line in done.stderr.decode().splitlines()] == messages
