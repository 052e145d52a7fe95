import gzip
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import medrules
from medrules.corpus.writers.iob import iob_bytes
from medrules.learn.augment import masked
from medrules.learn.augment.options import Options
from medrules.learn.augment.run import METHODS, augment
from medrules.learn.augment.segments import join, split
from medrules.learn.augment.wordnet import read_synsets
from medrules.learn.labelled import outermost, read_labelled
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation, Document

SYNSETS = [["浮腫", "皮下水腫"], ["外来", "診療所", "走る"], ["なし", "結構"]]
ROWS = [(f"0000000{n}-n", lemma) for n, lemmas in enumerate(SYNSETS) for lemma in lemmas]


@pytest.fixture
def wordnet(tmp_path):
    rows = "".join(f"{synset}\tjpn:lemma\t{lemma}\n" for synset, lemma in ROWS)
    text = f"# Japanese Wordnet\tjpn\n{rows}00000000-n\tjpn:def\t0\t水がたまること\n"
    (tmp_path / "wn-data-jpn.tab.gz").write_bytes(gzip.compress(text.encode()))
    return tmp_path / "wn-data-jpn.tab.gz"


@pytest.fixture
def run(small, wordnet):
    extractor = medrules.load(small, "wide")

    def copies(method, documents, **options):
        methods = {method: METHODS[method]} if isinstance(method, str) else {"mlm": method}
        return list(augment(documents, extractor, methods, Options(wordnet=wordnet, **options)))

    return copies


def spans(document):
    return [document.text[it.start : it.end] for it in document.gold]


def labels(document):
    return [(it.label, it.modality) for it in document.gold]


def test_the_defaults_are_the_papers():
    assert (Options().synonym_p, Options().shuffle_p, Options().threshold) == (0.2, 0.5, 0.1)


def test_a_synonym_of_several_tokens_continues_its_label(run):
    (copy,) = run(
        "synonym", [Document("a", "外来で下腿浮腫あり", (Annotation(3, 7, "disease"),))], synonym_p=1
    )
    assert (copy.id, copy.text) == ("a~synonym1", "診療所で下腿皮下水腫あり")
    tags = [line.split("\t")[1] for line in iob_bytes([copy]).decode().splitlines()[3:] if line]
    assert tags == [*"OOOO", "B-disease", *["I-disease"] * 5, *"OO"]


@pytest.mark.parametrize(("method", "share"), [("synonym", 0.2), ("shuffle", 0.25), ("mention", 0.3)])
def test_changes_come_at_the_stated_rate(method, share, run):
    # Half of the shuffles of two words leave them as they were.
    gold = tuple(Annotation(at, at + 4, "disease") for at in range(0, 3000, 5))
    (copy,) = run(method, [Document("a", "下腿浮腫。" * 600, gold)])
    assert sum(span != "下腿浮腫" for span in spans(copy)) / 600 == pytest.approx(share, abs=0.05)


def test_shuffling_stays_inside_segments_and_sentences(run):
    original = Document("a", "昨日の夜から下腿浮腫が続く。\n今日も同じ。", (Annotation(6, 10, "disease"),))
    copies = run("shuffle", [original], shuffle_p=1, copies=5)
    assert len(copies) == 5
    for copy in copies:
        assert copy.gold == original.gold
        for part in (slice(6), slice(6, 10), slice(10, 13), slice(13, 14), slice(14, 15), slice(15, 20)):
            assert sorted(copy.text[part]) == sorted(original.text[part])


def test_mentions_come_from_curated_entries_of_the_same_label(small, documents):
    learnt = 'format: 1\nsource: {name: corpus}\nconcepts:\n  - {id: "x", name: "漏れた語"}\n'
    (small / "lexicons/corpus.yaml").write_text(learnt, encoding="utf-8")
    methods, options = {"mention": METHODS["mention"]}, Options(mention_p=1)
    copies = list(augment(documents, medrules.load(small, "wide"), methods, options))
    assert {spans(copy)[-1] for copy in copies} == {"ヘパリン"}
    assert {span for copy in copies for span in spans(copy)[:-1]} == {
        "発熱",
        "咳嗽",
        "肺炎",
        "頭痛",
        "黄疸",
        "貧血",
    }
    assert list(map(labels, copies)) == list(map(labels, documents))


def test_no_copy_loses_the_cue_that_its_certainty_rests_on(run):
    def fill(around):
        return [["別"]] * (len(around) - 1)

    def method(setting):
        return masked.replacing(setting, fill)

    text = "発熱はない。今日は晴れ。"
    (copy,) = run(method, [Document("a", text, (Annotation(0, 2, "disease", "negation"),))])
    assert copy.text == "発熱はない。別は別。"
    (copy,) = run(method, [Document("a", text, (Annotation(0, 2, "disease"),))])
    assert copy.text == "発熱は別。別は別。"


def test_the_language_model_replaces_only_weighty_words_outside_mentions(run):
    asked = []

    def fill(around):
        asked.append(around)
        return [["今朝", "午後", "夜間"]] * (len(around) - 1)

    texts = [f"{when}の発熱。" for when in ("今朝", "昨日", "先月")]
    originals = [Document(text, text, (Annotation(3, 5, "disease"),)) for text in texts]
    copies = run(lambda setting: masked.replacing(setting, fill), originals, top_n=1)
    assert [copy.text for copy in copies] == ["午後の発熱。", "今朝の発熱。", "今朝の発熱。"]
    assert asked == [("", "の発熱。")]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"。\n\r 　㎎ｶﾞ𠮟a.、", "発熱", "がん"]), max_size=20).map("".join),
    st.lists(st.tuples(st.integers(0, 20), st.integers(1, 6))),
)
def test_splitting_loses_nothing(extractor, text, places):
    gold = outermost(Annotation(at, at + size, "disease") for at, size in places if at + size <= len(text))
    lines = split(Document("a", text, tuple(gold)), extractor)
    assert join(segment for line in lines for segment in line) == (text, tuple(gold))


def test_the_command_is_seeded_and_keeps_every_tag_and_attribute(cli, small, xml, wordnet, tmp_path):
    body = (
        '<timex3 type="med">手術の後</timex3>に<d certainty="positive" correction="浮腫">下腿浮腫</d>を認め、'
    )
    gold = xml(body + '<r state="scheduled">外来での処置</r>&amp;観察とした。')
    words = "augment", gold, "--project", small, "--wordnet", wordnet, "--synonym-p", 1, "--method", "synonym"
    words += "--method", "shuffle", "--copies", 2
    out = cli(*words)[1]
    assert out == cli(*words)[1] != cli(*words, "--seed", 1)[1]
    original, *copies = etree.fromstring(out.encode()).iter("article")
    assert [it.get("id") for it in copies] == ["n0~synonym1", "n0~shuffle1", "n0~shuffle2"]
    assert original[1].get("correction") == "浮腫"
    expected = [("timex3", {"type": "med"}), ("d", {"certainty": "positive"}), ("r", {"state": "scheduled"})]
    assert [(it.tag, dict(it.attrib)) for it in copies[0]] == expected

    cli(*words, "--only-new", "-o", tmp_path / "more.iob")
    assert [it.text for it in read_labelled([tmp_path / "more.iob"])] == [
        "".join(it.itertext()) for it in copies
    ]


@pytest.mark.heavy
def test_output_from_the_corpus_is_valid_medtxt(cli, small, data, tmp_path):
    words = "--wordnet", data / "wordnet", "--project", small, "-o", tmp_path / "more.xml"
    assert cli("augment", data / "medtxt-cr-train.xml", *words)[0] == 0
    tree = etree.parse(tmp_path / "more.xml")
    etree.DTD(str(data / "MedTxt.dtd")).assertValid(tree)
    tags = [[it.tag for it in article] for article in tree.iter("article")]
    assert tags[:75] == tags[75:]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--method", "synonym"], "--wordnet"),
        (["--shuffle-p", "2"], "--shuffle-p"),
        (["--copies", "1000000"], "--copies"),
        (["-o", "more.pdf"], ".xml or .iob"),
        (["--method", "mlm"], 'pip install ".[neural]"'),
    ],
)
def test_bad_usage(words, message, cli, small, gold, monkeypatch):
    monkeypatch.setattr("medrules.extras.find_spec", lambda name: None)
    status, out, err = cli("augment", gold, "--project", small, *words)
    assert (status, out) == (2, "")
    assert message in err


def test_every_form_of_wordnet_reads_alike(wordnet, tmp_path):
    plain = tmp_path / "wnjpn-ok.tab"
    plain.write_bytes("".join(f"{synset}\t{lemma}\thand\r\n" for synset, lemma in ROWS).encode("utf-8-sig"))
    with closing(sqlite3.connect(tmp_path / "wnjpn.db")) as database, database:
        database.executescript(
            "CREATE TABLE word(wordid, lang, lemma); CREATE TABLE sense(synset, wordid, lang)"
        )
        for number, (synset, lemma) in enumerate([*ROWS, ("00000000-n", "edema")]):
            language = "eng" if lemma.isascii() else "jpn"
            database.execute("INSERT INTO word VALUES (?, ?, ?)", (number, language, lemma))
            database.execute("INSERT INTO sense VALUES (?, ?, ?)", (synset, number, language))
    for path in (wordnet, tmp_path, plain, tmp_path / "wnjpn.db"):
        assert list(map(sorted, read_synsets(path))) == list(map(sorted, SYNSETS))
    plain.write_text("00000000-n\t浮腫\n浮腫,水腫\n", encoding="utf-8")
    with pytest.raises(MedrulesError, match=r"wnjpn-ok\.tab:2"):
        read_synsets(plain)
