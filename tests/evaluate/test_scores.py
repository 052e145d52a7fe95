import json
import random

import pytest

import medrules
from medrules.corpus.gold import read_gold
from medrules.corpus.writers.iob import iob_bytes
from medrules.evaluate.scores import score
from medrules.model.documents import Annotation, Document

RULES = 'modality a:\n    negation when "なし"\n    family when "母" in earlier\n    stop "、"'
NTCIR = '<c>発熱</c>、<c modality="negation">頭痛</c>なし、<c>強い咳嗽</c>、'
NTCIR += '<c modality="suspicion">腹痛</c>、下痢、<c>嘔吐</c>'


@pytest.fixture
def evaluate(make_project, cli, tmp_path):
    folder = make_project(RULES, ["発熱", "頭痛", "咳嗽", "腹痛", "下痢"])

    def run(gold, *options):
        (tmp_path / "gold.xml").write_text(gold, encoding="utf-8")
        status, out, error = cli(
            "eval", tmp_path / "gold.xml", "--project", folder, "--format", "json", *options
        )
        assert status == 0, error
        return json.loads(out)

    run.folder = folder
    return run


def articles(*bodies):
    return (
        "<articles>"
        + "".join(f'<article id="{n}">{it}</article>' for n, it in enumerate(bodies))
        + "</articles>"
    )


def test_each_measure_on_ntcir_markup(evaluate):
    scores = evaluate(NTCIR, "--errors")
    f1 = {measure: it["f1"] for measure, it in scores["by_label"]["disease"].items()}
    assert f1 == pytest.approx({"exact": 0.6, "exact+modality": 0.4, "overlap": 0.8, "overlap+modality": 0.6})
    assert scores["confusion"]["suspicion"] == {"positive": 1}
    assert [error["kind"] for error in scores["errors"]] == ["span", "modality", "spurious", "missed"]
    assert (scores["findings"]["gold"], scores["findings"]["predicted"]) == (3, 4)


def test_no_text_is_printed_unasked(evaluate):
    assert evaluate(NTCIR)["errors"] == []


def test_medtxt_calls_a_relatives_finding_general_and_may_give_no_certainty(evaluate):
    scores = evaluate(articles('母に<d certainty="general">頭痛</d>。<d>発熱</d>なし。'))
    assert scores["by_label"]["micro"]["exact+modality"]["f1"] == 1


def test_folds_learn_only_from_the_other_documents(evaluate, cli, tmp_path):
    gold = articles("<d>嘔気</d>と<d>悪寒</d>", "<d>嘔気</d>と<d>浮腫</d>")
    assert evaluate(gold)["by_label"]["disease"]["exact"]["recall"] == 0
    assert cli("import", tmp_path / "gold.xml", "--as", "corpus", "--project", evaluate.folder)[0] == 0
    assert evaluate(gold)["by_label"]["disease"]["exact"]["recall"] == 1
    assert evaluate(gold, "--folds", "2")["by_label"]["disease"]["exact"]["recall"] == 0.5


@pytest.mark.heavy
def test_scores_agree_with_seqeval(shipped, root, tmp_path):
    metrics = pytest.importorskip("seqeval.metrics")
    extract = medrules.load(shipped, "full")
    chance = random.Random(0)
    texts = [path.read_text(encoding="utf-8") for path in sorted((root / "examples/notes").iterdir())]
    lines = [line for text in texts for line in text.splitlines()]

    def spoilt(mention):
        return Annotation(mention.start, mention.end, chance.choice([mention.label, mention.label, "drug"]))

    gold = [
        Document(line, line, tuple(spoilt(it) for it in extract(line) if chance.random() < 0.8))
        for line in lines
    ]
    (tmp_path / "gold.iob").write_bytes(iob_bytes(gold))
    documents = read_gold([tmp_path / "gold.iob"])
    found = list(extract.pipe(document.text for document in documents))
    ours = score(documents, found, extract.sources.labels).by_label

    def tags(document, spans):
        row = ["O"] * len(document.text)
        for span in (it for it in spans if it.label in ours):
            row[span.start : span.end] = [
                f"B-{span.label}",
                *[f"I-{span.label}"] * (span.end - span.start - 1),
            ]
        return row

    theirs = metrics.classification_report(
        [tags(it, it.gold) for it in documents],
        list(map(tags, documents, found)),
        output_dict=True,
        zero_division=0,
    )
    assert 0 < ours["micro"]["exact"].f1 < 1
    for label, row in ours.items():
        expected = theirs["micro avg" if label == "micro" else label]
        assert (row["exact"].precision, row["exact"].recall) == pytest.approx(
            (expected["precision"], expected["recall"])
        )
