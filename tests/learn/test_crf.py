import json
import pickle
import subprocess
import sys
import zipfile
from random import Random

import pytest

import medrules
from medrules.exchange.imports.corpus import CORPUS_PATH, corpus_text
from medrules.learn.tagging import tags
from medrules.learn.tagging.evidence import gather
from medrules.learn.tagging.extractor import TaggedExtractor, load_tagger
from medrules.learn.tagging.folds import blind_extractors
from medrules.learn.tagging.training import train
from medrules.model.documents import Annotation, Document
from medrules.project.config import find_project
from medrules.project.sources import load_sources

pytest.importorskip("pycrfsuite")

NOTE = "検査で角膜炎はない。外来で肺炎を認めた。アスピリンを開始した。"


@pytest.fixture
def run(cli, small):
    return lambda *words: cli(*words, "--project", small)


@pytest.fixture
def model(run, gold, tmp_path):
    assert run("train", gold, "-o", tmp_path / "a.model", "--profile", "wide")[0] == 0
    return tmp_path / "a.model"


@pytest.fixture
def note(tmp_path):
    (tmp_path / "note.txt").write_text(NOTE, encoding="utf-8")
    return tmp_path / "note.txt"


def repack(model, weights=None, **fields):
    with zipfile.ZipFile(model) as archive:
        card, old = json.loads(archive.read("model.json")), archive.read("weights")
    with zipfile.ZipFile(model, "w") as archive:
        archive.writestr("model.json", json.dumps(card | fields))
        archive.writestr("weights", weights(old) if weights else old)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9, 0.999])
def test_weights_cut_short_under_a_fitting_header_are_refused(run, model, note, share):
    def cut(weights):
        size = int(len(weights) * share)
        return weights[:4] + size.to_bytes(4, "little") + weights[8:size]

    repack(model, cut)
    status, _, err = run("extract", note, "--tagger", model)
    assert (status, "damaged" in err) == (2, True)


def test_training_with_no_room_keeps_the_good_model(small, gold, model):
    resource = pytest.importorskip("resource", reason="needs a limit on file size")
    good = model.read_bytes()
    with zipfile.ZipFile(model) as archive:
        room = archive.getinfo("weights").file_size - 100
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "medrules",
            "train",
            gold,
            "-o",
            model,
            "--project",
            small,
            "--profile",
            "wide",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
    )
    assert (done.returncode, model.read_bytes()) == (2, good)


def test_tagged_spans_get_their_modality_and_codes_from_the_rules(run, model, note):
    status, out, err = run("extract", note, "--tagger", model)
    assert (status, "warning" in err) == (0, False)
    unseen, known, drug = json.loads(out)["mentions"]
    assert (unseen["text"], unseen["modality"], unseen["concept"]) == ("角膜炎", "negation", None)
    assert unseen["rules"] == ["tagger:crf", "absent"]
    assert (known["text"], known["concept"]["codes"]) == ("肺炎", {"icd10": "J189"})
    assert drug["label"] == "drug"


def test_workers_give_the_same_results(run, model, gold):
    assert (
        run("extract", gold, "--tagger", model, "--jobs", 2)[:2]
        == run("extract", gold, "--tagger", model)[:2]
    )


def test_the_ruleset_follows_the_model_and_training_is_seeded(run, model, gold, note, tmp_path):
    for name, seed in (("same", 0), ("other", 1)):
        run("train", gold, "-o", tmp_path / name, "--profile", "wide", "--seed", seed)
    assert (tmp_path / "same").read_bytes() == model.read_bytes()
    options = [], ["--tagger", model], ["--tagger", tmp_path / "other"]
    assert (
        len({json.loads(run("extract", note, "--profile", "wide", *it)[1])["ruleset"] for it in options}) == 3
    )


def test_a_model_says_when_the_rules_have_changed(run, model, note, small):
    status, out, err = run("extract", note, "--tagger", model, "--profile", "default")
    assert (status, "trained with profile wide" in err) == (0, True)
    assert {it["label"] for it in json.loads(out)["mentions"]} == {"disease"}
    (small / "rules/more.rules").write_text('list more = "語"\n', encoding="utf-8")
    assert (
        "changed since the model was trained (rules/more.rules)" in run("extract", note, "--tagger", model)[2]
    )


def test_a_label_that_the_gold_lacks_is_left_to_the_rules(small, documents):
    sources = load_sources(find_project(small), "wide")
    model = train([Document(it.id, it.text, it.gold[:-1]) for it in documents], sources)
    assert model.card.labels == ("disease",)
    drug = TaggedExtractor(sources, model)(NOTE)[-1]
    assert (drug.text, drug.rules) == ("アスピリン", ("lexicons/drugs.yaml",))


def test_the_trace_has_the_models_spans_and_those_it_overruled(small, documents):
    sources = load_sources(find_project(small))
    clinics = [Document(f"c{n}", "発熱外来を受診した。", ()) for n in range(5)]
    text = "発熱外来を受診した。検査で角膜炎はない。"
    events = TaggedExtractor(sources, train([*documents, *clinics], sources)).analyse(text).events
    found = [(it.kind, text[it.start : it.end]) for it in events if it.kind in ("tagged", "overruled")]
    assert found == [("overruled", "発熱"), ("tagged", "角膜炎")]


def test_explain_names_the_model(run, model):
    status, out, _ = run("explain", "検査で角膜炎はない。", "--tagger", model)
    assert status == 0
    assert "tagger:crf, confidence 0." in out


def test_eval_scores_the_model(run, model, gold):
    assert run("eval", gold, "--tagger", model)[1] != run("eval", gold, "--profile", "wide")[1]


def test_what_the_model_finds_goes_back_into_the_rules(run, model, note, small):
    status, out, _ = run("propose", note, "--tagger", model, "--format", "jsonl")
    (proposal,) = map(json.loads, out.splitlines())
    assert (status, proposal["term"], proposal["action"], proposal["source"]) == (
        0,
        "角膜炎",
        "add",
        "tagger",
    )
    assert [it.text for it in medrules.load(small)(NOTE)] == ["肺炎"]
    assert run("review", "--accept", proposal["id"])[0] == 0
    assert [it.text for it in medrules.load(small)(NOTE)] == ["角膜炎", "肺炎"]


@pytest.mark.parametrize(
    ("path", "source"), [(CORPUS_PATH, "corpus"), ("lexicons/approved.yaml", "approved")]
)
def test_no_document_is_matched_by_terms_from_its_own_gold_alone(path, source, small):
    def document(name, term):
        return Document(
            name, f"{term}と膵炎", (Annotation(0, len(term), "disease"), Annotation(3, 5, "disease"))
        )

    own = [document("a", "胃炎"), document("b", "脳炎")]
    overlay = {path: corpus_text([*own, document("elsewhere", "腎炎")]).replace("corpus", source)}
    sources = load_sources(find_project(small), overlay=overlay)
    folds = blind_extractors([[it] for it in own], sources)
    found = {
        fold[0][0].id: [it.text for it in extractor("胃炎、脳炎、膵炎、腎炎")] for extractor, fold in folds
    }
    assert found == {"a": ["脳炎", "膵炎", "腎炎"], "b": ["胃炎", "膵炎", "腎炎"]}


def test_a_list_tagged_as_one_span_is_proposed_term_by_term(run, xml, note, tmp_path):
    run("train", xml(*["検査で<d>胃炎や腎炎</d>を認めた。"] * 20), "-o", tmp_path / "m")
    note.write_text("検査で胃炎や腎炎を認めた。", encoding="utf-8")
    out = run("propose", note, "--tagger", tmp_path / "m", "--format", "jsonl")[1]
    assert {json.loads(line)["term"] for line in out.splitlines()} == {"胃炎", "腎炎"}


def test_a_model_trained_beside_its_own_gold_terms_is_still_sure_of_new_ones(small):
    terms = [f"{a}{b}炎" for a in "胃肝腎脳骨" for b in "膜管嚢盂"]
    own = [Document(it, f"検査で{it}を認めた。", (Annotation(3, 6, "disease"),)) for it in terms]
    own += [
        Document(f"n{n}", f"検査で{it}を認めた。", ()) for n, it in enumerate(["改善", "変化", "効果"] * 7)
    ]

    def found(source):
        sources = load_sources(
            find_project(small), overlay={CORPUS_PATH: corpus_text(own).replace("corpus", source)}
        )
        return sum(
            it.confidence
            for it in TaggedExtractor(sources, train(own, sources)).tagged("検査で角膜炎を認めた。")
        )

    assert found("corpus") > found("unguarded") + 0.1


def test_hidden_candidates_are_hidden_from_the_later_stages_too(small):
    extractor = medrules.load(small)
    (sentence,) = extractor.sentences("発熱、" * 500)
    evidence = gather(extractor, sentence, 0.1, Random(0))
    assert len(evidence.terms) == len(evidence.selected) == len(evidence.spans) == pytest.approx(450, abs=20)


def test_augmented_copies_count_with_their_original(run, gold, tmp_path):
    run("augment", gold, "-o", tmp_path / "more.xml", "--copies", 2)
    run("train", tmp_path / "more.xml", "-o", tmp_path / "m")
    assert json.loads(zipfile.ZipFile(tmp_path / "m").read("model.json"))["documents"] == 20


@pytest.mark.parametrize("text", ["", "。", " \n\r\n", "\0㎎ｶﾞ𠮟\ud800胃炎", "胃炎" * 3000], ids=range(5))
def test_odd_text_gives_ordered_spans(text, model, small):
    mentions = load_tagger(model, small)(text)
    edges = [edge for it in mentions for edge in (it.start, it.end)]
    assert edges == sorted(edges)
    assert all(it.text == text[it.start : it.end] != "" for it in mentions)


def test_an_endless_sentence_is_left_to_the_rules(model, small):
    (mention,) = load_tagger(model, small)("検査で肺炎を認め" + "て" * 20_000)
    assert (mention.text, mention.rules[0]) == ("肺炎", "lexicons/codes.yaml")


def test_unusable_models_are_refused(run, model, note):
    good = model.read_bytes()
    for spoil, message in [
        (lambda: model.write_bytes(good[:-100]), "damaged"),
        (lambda: model.write_bytes(good[:2000] + b"flip" + good[2004:]), "damaged"),
        (lambda: model.write_bytes(pickle.dumps({"format": 1})), "not a model"),
        (lambda: repack(model, lambda weights: weights[:-10]), "damaged"),
        (lambda: repack(model, format=2), "format 2"),
        (lambda: repack(model, backend="os"), "upgrade"),
        (model.unlink, "no model"),
    ]:
        model.write_bytes(good)
        spoil()
        status, out, err = run("extract", note, "--tagger", model)
        assert (status, out) == (2, "")
        assert message in err


def test_a_user_with_a_japanese_name_can_train_and_load(run, gold, note, tmp_path, monkeypatch):
    home = tmp_path / "𠮷田 太郎"
    home.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(home))
    assert run("train", gold, "-o", home / "所見.model", "--profile", "wide")[0] == 0
    status, out, _ = run("extract", note, "--tagger", home / "所見.model")
    assert status == 0 and "肺炎" in [mention["text"] for mention in json.loads(out)["mentions"]]


def test_bad_usage(run, gold, xml, tmp_path, monkeypatch):
    assert "an input" in run("train", gold, "-o", gold)[2]
    assert "need --backend flair" in run("train", gold, "-o", tmp_path / "m", "--epochs", 3)[2]
    assert "no span with a label" in run("train", xml("<a>胃</a>の影。"), "-o", tmp_path / "m")[2]
    monkeypatch.setattr("medrules.extras.find_spec", lambda name: None)
    assert 'pip install ".[crf]"' in run("train", gold, "-o", tmp_path / "m")[2]
    assert 'pip install ".[neural]"' in run("train", gold, "-o", tmp_path / "m", "--backend", "flair")[2]
    assert not (tmp_path / "m").exists()


def test_tags_round_trip_and_a_stray_continuation_starts_a_span():
    spans = [(0, 2, "test-item"), (2, 3, "test-item"), (4, 6, "drug")]
    assert list(tags.decode(tags.encode(spans, 6))) == spans
    assert list(tags.decode(["O", "I-a", "I-b", "I-b"])) == [(1, 2, "a"), (2, 4, "b")]
