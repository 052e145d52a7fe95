import json
import os
import subprocess
import sys

import pytest

import medrules

PROGRAM = """
import json, sys, medrules
extract = medrules.load(sys.argv[1], "ntcir10-ginza")
text = "強い頭痛は昨日から認めず。。" + "あ" * 20000
[sentence, _] = extract.sentences(text)
phrases = extract.phrases(sentence)
words = [text[slice(*sentence.token_span(it.first, it.last))] for it in phrases]
heads = [[word, words[it.head]] for word, it in zip(words, phrases)]
print(json.dumps([heads[:-1], extract(text)[0].modality]))
"""


@pytest.mark.heavy
def test_ginza_gives_phrases_and_heads(project):
    python = os.environ.get("MEDRULES_GINZA_PYTHON") or pytest.skip("set MEDRULES_GINZA_PYTHON")
    (project / "lexicons/approved.yaml").write_text("concepts: [{id: a, name: 頭痛}]", encoding="utf-8")
    done = subprocess.run(
        [python, "-X", "utf8", "-", project], input=PROGRAM.encode(), capture_output=True, check=True
    )
    heads = [["強い", "頭痛は"], ["頭痛は", "認めず。。"], ["昨日から", "認めず。。"]]
    assert json.loads(done.stdout) == [heads, "negation"]


def test_without_the_extra_the_message_says_how_to_install_it(shipped, monkeypatch):
    monkeypatch.setitem(sys.modules, "ginza", None)
    with pytest.raises(medrules.MedrulesError, match=r"pip install .*ginza"):
        medrules.load(shipped, "ntcir10-ginza")
