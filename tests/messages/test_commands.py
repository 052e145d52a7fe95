"""The commands in Japanese: the wording changes, and nothing that a program reads."""

import json
import os
import re
import subprocess
import sys
from functools import partial

import pytest

from medrules.batch.workers import Workers
from medrules.messages import speaking, tr

FAULTY = 'modality absent：\n    negation when "なし"\n\nmodality doubt:\n    suspicion when @missing\n'


def is_japanese(text):
    return bool(re.search("[ぁ-ん]", text))


def test_a_cached_fault_is_told_in_the_readers_language(cli, make_project):
    root = make_project(FAULTY, ["肺炎"])
    reports = []
    for language in ("ja", "en", "ja"):
        with speaking(language):
            status, out, _ = cli("check", "--project", root, "--format", "json")
        report = json.loads(out)
        for finding in report["findings"]:
            assert is_japanese(finding.pop("message") + finding.pop("hint")) == (language == "ja")
        reports.append((status, report))
    assert reports[0] == reports[1] == reports[2]
    assert any(finding["fix"] for finding in reports[0][1]["findings"])


def test_results_are_the_same_bytes(cli, make_project, tmp_path):
    root = make_project('modality absent:\n    negation when "なし"\n', ["肺炎"])
    notes = tmp_path / "notes.csv"
    notes.write_text("id,text\n1,肺炎なし\n", encoding="utf-8")
    english = cli("extract", notes, "--project", root, "--format", "csv")
    with speaking("ja"):
        japanese = cli("extract", notes, "--project", root, "--format", "csv")
    assert japanese[:2] == english[:2]
    assert is_japanese(japanese[2])


def run(language, *words):
    environment = {**os.environ, "MEDRULES_LANGUAGE": language}
    return subprocess.run([sys.executable, *words], env=environment, capture_output=True, encoding="utf-8")


def test_a_mistyped_option_is_refused_in_japanese():
    done = run("ja", "-m", "medrules", "init", "--nonsense")
    assert done.returncode == 2
    assert is_japanese(done.stderr.splitlines()[-1])


def test_english_reads_no_catalogue():
    script = "import sys; from medrules.cli.main import main; main(['-h']); sys.exit('polib' in sys.modules)"
    assert run("en", "-c", script).returncode == 0


def test_help_is_translated_each_time_it_is_shown(cli):
    with speaking("ja"):
        assert is_japanese(cli("check", "--help")[1])
    assert not is_japanese(cli("check", "--help")[1])


@pytest.mark.heavy
def test_workers_speak_as_their_parent_does():
    with speaking("ja"), Workers(1) as workers:
        assert (
            list(workers.map(partial(partial, tr), ["interrupted"])) == [tr("interrupted")] != ["interrupted"]
        )
