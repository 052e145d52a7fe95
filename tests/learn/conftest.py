from random import Random

import pytest

from medrules.corpus.writers.medtxt import medtxt_bytes
from medrules.model.documents import Annotation, Document

RULES = """
modality absent:
    negation when "なし" | "ない"
modality seen:
    positive when "認める"
    negation when negated
modality suspected:
    suspicion when "疑う"
template around:
    head morph
    tail morph
    term pos(名詞, 接尾辞)+
"""
KNOWN = ("発熱", "咳嗽", "肺炎", "頭痛", "黄疸", "貧血")
UNKNOWN = ("胆管炎", "膵炎", "腎炎", "脳炎", "胃炎", "心膜炎", "関節炎", "髄膜炎", "血管炎", "膀胱炎")


@pytest.fixture
def small(make_project):
    """Rules that know some findings, and no inflammation but 肺炎."""
    codes = 'format: 1\nconcepts:\n  - {id: "c1", name: "肺炎", codes: {icd10: "J189"}}\n'
    drugs = "format: 1\nlabel: drug\nconcepts:\n"
    drugs += '  - {id: "m1", name: "アスピリン"}\n  - {id: "m2", name: "ヘパリン"}\n'
    profile = '[profiles.wide]\nextends = "default"\nlabels = ["disease", "anatomy", "drug"]\n'
    return make_project(RULES, KNOWN, {"lexicons/codes.yaml": codes, "lexicons/drugs.yaml": drugs}, profile)


@pytest.fixture
def xml(tmp_path):
    """Writes a MedTxt file with one article for each body."""

    def write(*bodies, name="gold.xml", encoding="utf-8", newline="\n"):
        articles = "".join(
            f'<article id="n{n}" title="例">\n{body}\n</article>\n' for n, body in enumerate(bodies)
        )
        text = f'<?xml version="1.0"?>\n<root>\n<articles>\n{articles}</articles>\n</root>\n'
        (tmp_path / name).write_bytes(text.replace("\n", newline).encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def documents():
    random, made = Random(0), []
    for number in range(20):
        text, gold = "", []
        for _ in range(3):
            before = random.choice(["入院時に", "外来で", "その後、", "検査で"])
            term = random.choice(KNOWN + UNKNOWN)
            after, modality = random.choice([("を認めた。", "positive"), ("はない。", "negation")])
            gold.append(Annotation(len(text + before), len(text + before + term), "disease", modality))
            text += before + term + after
        gold.append(Annotation(len(text), len(text) + 5, "drug"))
        made.append(Document(f"d{number}", text + "アスピリンを開始した。", tuple(gold)))
    return made


@pytest.fixture
def gold(documents, tmp_path):
    (tmp_path / "train.xml").write_bytes(medtxt_bytes(documents))
    return tmp_path / "train.xml"
