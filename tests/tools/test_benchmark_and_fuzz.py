import re
import subprocess
import sys

import pytest

pytestmark = pytest.mark.heavy


def run(root, tool, *words):
    done = subprocess.run(
        [sys.executable, root / "tools" / tool, *words], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_fuzzer_finds_nothing(root):
    assert len(re.findall(r"[1-9][\d,]* cases, 0 findings", run(root, "fuzz.py", "--seconds", "4"))) == 3


def test_the_benchmark_runs_on_sentences_that_do_not_repeat(root, data, tmp_path):
    options = ["--characters", "60000", "--repeat", "1", "--only", "jobs", "--keep", tmp_path / "kept"]
    out = run(root, "benchmark.py", data, *options)
    assert "Speed against bare fugashi: 0." in out and "byte-identical" in out
    sentences = re.findall(
        r"[^。．\n]{10,}[。．]", (tmp_path / "kept/corpus.txt").read_text(encoding="utf-8")
    )
    assert len(set(sentences)) > 0.98 * len(sentences) > 500
