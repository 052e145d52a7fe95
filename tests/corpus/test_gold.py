import pytest

from medrules.corpus import limits
from medrules.corpus.gold import read_gold
from medrules.model.diagnostics import MedrulesError

EXPECTED = [("発熱", "disease", "negation"), ("咳", "disease", "positive")]
NTCIR = '<a>70歳</a>。<c modality="negation">発熱</c>なし。<c>咳</c>あり。'
MEDTXT = '<d certainty="negative">発熱</d>の<c>消失</c>。<d certainty="positive">咳</d>'


def medtxt(*articles):
    body = "".join(f'<article id="{n}" title="題">{it}</article>\n' for n, it in enumerate(articles, 1))
    prolog = '<?xml version="1.0"?>\n<!DOCTYPE root SYSTEM "MedTxt.dtd">\n'
    return f"{prolog}<root><articles>\n{body}</articles></root>"


@pytest.fixture
def gold(tmp_path):
    def run(files, encoding="utf-8"):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode(encoding))
        return read_gold([tmp_path])

    return run


def spans(document):
    return [(document.text[it.start : it.end], it.label, it.modality) for it in document.gold]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "files",
    [
        {"a.xml": medtxt(MEDTXT)},
        {"a.xml": NTCIR},
        {"a.txt": f"CRP<0.1 A&B\n{NTCIR}"},
        {"a.xml": f'<?xml version="1.0" encoding="Shift_JIS"?>\n<root>{NTCIR}</root>\n'},
        {"a.xml": f"<document><record>{NTCIR}</record></document>"},
        {
            "a.txt": "発熱なし\r\n咳",
            "a.ann": "T2\tDisease 6 7\t咳\r\nT1\td 0 1;1 2\t発 熱\n"
            "A1\tNegation T1\nA2\tcertainty T2 positive\n",
        },
        {"a.iob": "発熱 名詞 B-d_negative\nなし 形容詞 O\n咳 名詞 S-disease-positive\n"},
        {
            "a.jsonl": '{"text": "発熱、咳", "mentions": [{"start": 3, "end": 4, "modality": "positive"},'
            '{"start": 0, "end": 2, "text": "発熱", "label": "disease", "modality": "negation"}]}'
        },
    ],
    ids=["medtxt", "no-root", "markup-in-text", "root", "records", "brat", "iob", "jsonl"],
)
def test_every_format_gives_the_same_labels(gold, files, encoding):
    assert [spans(document) for document in gold(files, encoding)] == [EXPECTED]


def test_medtxt_tags(gold):
    article = '<a>肺</a><timex3 type="age">3歳</timex3><m-key state="negated">薬</m-key>'
    article += '<r state="other">術</r><d>癌</d>'
    (document,) = gold({"a.xml": medtxt(article)})
    assert (document.id, document.text, document.fields) == ("1", "肺3歳薬術癌", {"title": "題"})
    labelled = [
        ("肺", "anatomy", None),
        ("3歳", "time", None),
        ("薬", "drug", "negation"),
        ("癌", "disease", None),
    ]
    assert spans(document) == labelled


def test_iob_sentences_and_documents(gold):
    sentences = "咳 B-d\n\n痰 I-d\n"
    assert [it.text for it in gold({"a.iob": sentences})] == ["咳", "痰"]
    (document,) = gold({"a.iob": f"-DOCSTART- O\n\n{sentences}"})
    assert (document.text, len(document.gold)) == ("咳\n痰", 2)
    assert gold({"a.iob": "# id = 01 \n咳 O \n"})[0].id == "01"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": "秘密"}, "no labels"),
        ({"a.jsonl": '{"id": "1", "mentions": []}'}, "--with-text"),
        ({"a.jsonl": '{"text": "秘密", "mentions": [{"start": 1, "end": 3}]}'}, "does not match"),
        ({"a.txt": "秘密", "a.ann": "\nT1\td 0 1\t密\n"}, r"a\.ann:2: .* does not match"),
        ({"a.ann": ""}, r"needs a \.txt"),
        ({"a.iob": "咳 O\n秘密\n"}, r"a\.iob:2"),
        ({"a.xml": medtxt('<d certainty="秘密">咳</d>')}, "unknown modality"),
        ({"a.xml": ""}, "no documents"),
    ],
)
def test_bad_gold_is_refused(gold, files, message):
    with pytest.raises(MedrulesError, match=message) as caught:
        gold(files)
    assert "秘密" not in str(caught.value)


@pytest.mark.parametrize(
    "bad", ["秘密 & <d>", "<d>秘密</a>", "&secret;", "秘密\x0b", "<f>" * 200, "秘密\udcff"]
)
@pytest.mark.parametrize("one_line", [False, True])
def test_a_bad_article_costs_only_itself(read, bad, one_line):
    text = medtxt("a", bad, "c")
    data = (text.replace("\n", "") if one_line else text).encode(errors="surrogateescape")
    documents, (problem,) = read("a.xml", data)
    assert documents == [("1", "a"), ("3", "c")]
    assert problem.at.line == (1 if one_line else 5) and "秘密" not in str(problem)


def test_an_article_left_open_or_cut_short(read):
    documents, (problem,) = read("a.xml", medtxt("a", "b").replace("a</article>", "a"))
    assert documents == [("2", "b")] and problem.at.line == 4
    documents, (problem,) = read("a.xml", medtxt("a", "b").partition("b<")[0])
    assert documents == [("1", "a")] and "cut short" in problem.hint


def test_text_between_articles_is_not_dropped_silently(read):
    documents, (problem,) = read("a.xml", medtxt("a", "b").replace("a</article>", "a</article>咳"))
    assert len(documents) == 2 and "outside" in problem.message


def test_xml_with_no_line_breaks_is_streamed(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 200_000)
    documents, problems = read("a.xml", medtxt(*["<d>a</d>" + "b" * 1000] * 500).replace("\n", ""))
    assert (len(documents), {len(text) for _, text in documents}, problems) == (500, {1001}, [])


def test_cdata_and_comments(read):
    article = "<![CDATA[<article>&]]><!-- </article> -->&lt;&#13;"
    assert read("a.xml", medtxt(article)) == ([("1", "<article>&<\r")], [])


def test_entities_are_never_expanded(read, tmp_path):
    (tmp_path / "other").write_bytes(b"secret")
    for entity in ('"secret"', f'SYSTEM "{(tmp_path / "other").as_uri()}"'):
        documents, (problem,) = read(
            "a.xml", medtxt("&e;").replace('SYSTEM "MedTxt.dtd"', f"[<!ENTITY e {entity}>]")
        )
        assert documents == [] and "entities" in problem.message


def test_the_public_corpus(data):
    documents = read_gold([data / "medtxt-cr-train.xml"])
    assert (len(documents), sum(it.label == "disease" for one in documents for it in one.gold)) == (75, 1246)
