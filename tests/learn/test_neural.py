"""Flair and the masked language model, through the command line of an install with the `neural` extra."""

import json
import os
import subprocess
import sys
import zipfile
from importlib.util import find_spec

import pytest

from medrules.learn.labelled import read_labelled
from medrules.learn.tagging.model import Settings

PYTHON = os.environ.get("MEDRULES_NEURAL_PYTHON") or (sys.executable if find_spec("flair") else None)
needs_torch = pytest.mark.skipif(not PYTHON, reason="install the neural extra, or set MEDRULES_NEURAL_PYTHON")

# Importing torch takes seconds, so the commands of a test share one process.
COMMANDS = """
import json, os, sys
from medrules.cli.main import main
for words in json.loads(sys.argv[1]):
    print("exit", os.remove(words[1]) if words[0] == "remove" else main(words))
"""
# Untrained, and so small that nothing is downloaded: two character models, and a BERT cut as the default is.
TINY_MODELS = """
import pathlib, torch
from flair.data import Dictionary
from flair.models import LanguageModel
from transformers import BertConfig, BertForMaskedLM, BertJapaneseTokenizer, BertTokenizerFast
torch.manual_seed(0)
characters = sorted(set(pathlib.Path("train.xml").read_text(encoding="utf-8")))
dictionary = Dictionary()
for character in characters:
    dictionary.add_item(character)
for name in ("forward", "backward"):
    LanguageModel(dictionary, name == "forward", hidden_size=64, nlayers=1).save(f"{name}.pt")
words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *(it for it in characters if it.strip()), "##炎"]
pathlib.Path("vocab.txt").write_text("\\n".join(words), encoding="utf-8")
model = BertForMaskedLM(BertConfig(len(words), 32, 1, 2, 32))
mecab = {"word_tokenizer_type": "mecab", "mecab_kwargs": {"mecab_dic": "unidic_lite"}}
tokenizers = {"japanese": BertJapaneseTokenizer("vocab.txt", **mecab), "bert": BertTokenizerFast("vocab.txt")}
for name, tokenizer in tokenizers.items():
    model.save_pretrained(name)
    tokenizer.save_pretrained(name)
"""


@pytest.fixture
def run(small, tmp_path):
    def commands(*lines, setup=""):
        words = json.dumps([[*line.split(), "--project", str(small)] for line in lines])
        environment = {**os.environ, "OMP_NUM_THREADS": "1"}
        done = subprocess.run(
            [PYTHON, "-c", setup + COMMANDS, words],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines(), done.stderr

    return commands


def test_the_defaults_are_those_of_table_3():
    table = {"hidden_size": 256, "learning_rate": 0.1, "batch_size": 32, "epochs": 150}
    assert Settings() == Settings(embeddings=("ja-forward", "ja-backward"), **table)


@pytest.mark.heavy
@needs_torch
def test_the_whole_path_with_small_local_models(run, gold, documents, tmp_path):
    (tmp_path / "note.txt").write_text("検査で肺炎はない。", encoding="utf-8")
    (tmp_path / "long.txt").write_text("胃炎、" * 400, encoding="utf-8")
    flair = "train train.xml --backend flair --hidden-size 32 --batch-size 8"
    embeddings = "--embeddings forward.pt --embeddings backward.pt --embeddings hf:bert"
    out, err = run(
        f"{flair} {embeddings} --epochs 15 -o a.model",
        "remove forward.pt",
        "extract note.txt long.txt --tagger a.model -o found.jsonl",
        "augment train.xml --model japanese --threshold 0 --only-new -o more.xml",
        f"{flair} --embeddings forward.pt -o b.model",
        "augment train.xml --model ./missing",
        setup=TINY_MODELS,
    )
    assert out == ["exit 0", "exit None", "exit 0", "exit 0", "exit 2", "exit 2"], err
    assert "cannot load the embeddings forward.pt" in err
    assert "cannot load the model ./missing" in err
    (mention,) = json.loads((tmp_path / "found.jsonl").read_text("utf-8").splitlines()[0])["mentions"]
    assert (mention["text"], mention["modality"], mention["rules"][0]) == ("肺炎", "negation", "tagger:flair")
    assert mention["concept"]["codes"] == {"icd10": "J189"}
    # safetensors starts with the length of a JSON header.
    assert zipfile.ZipFile(tmp_path / "a.model").read("weights")[8:9] == b"{"
    assert len(read_labelled([tmp_path / "more.xml"])) > len(documents) / 2


@pytest.mark.heavy
@needs_torch
def test_a_real_masked_language_model(run, xml, tmp_path):
    gold = xml(
        '昨日から<d certainty="positive">眼瞼浮腫</d>のため病院に入院した。',
        "検査の結果は<d>貧血</d>であり、治療を開始した。",
    )
    out, err = run(
        "augment gold.xml --model FacebookAI/xlm-roberta-base --threshold 0 --only-new -o more.iob"
    )
    assert out == ["exit 0"], err
    for copy, original in zip(read_labelled([tmp_path / "more.iob"]), read_labelled([gold]), strict=True):
        (new,), (old,) = copy.gold, original.gold
        assert copy.text != original.text
        assert copy.text[new.start : new.end] == original.text[old.start : old.end]
        assert not any(char.isascii() and char.strip() for char in copy.text)
