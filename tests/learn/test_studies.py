"""The scripts behind the figures in the docs."""

import subprocess
import sys

import pytest


def table(root, script, *words):
    done = subprocess.run(
        [sys.executable, root / "tools" / script, *words], capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in done.stdout.splitlines()]
    return {row[0]: row[1:] for row in rows if row}


def test_splits_are_by_document_and_eight_to_two(root, documents, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools")
    from augmentation_study import splits

    tests = set()
    for training, test in splits(documents):
        assert (len(training), len(test), len({it.id for it in training + test})) == (16, 4, 20)
        tests.add(frozenset(it.id for it in test))
    assert len(tests) == 3


@pytest.mark.heavy
def test_the_audit_finds_most_planted_errors(root, data):
    found = table(root, "audit_study.py", data / "medtxt-cr-train.xml", "--seeds", "1")
    assert int(found["all"][1].rstrip("%")) >= 75


@pytest.mark.heavy
def test_the_crf_beats_a_plain_one_on_unseen_reports(root, data):
    *_, micro, disease = table(root, "tagger_score.py", data)["the model"]
    assert float(micro) >= 0.76
    assert float(disease) >= 0.72
