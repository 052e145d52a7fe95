import io
import json

import pytest

from medrules.corpus import limits
from medrules.corpus.gold import read_gold
from medrules.corpus.reading import read_stream
from medrules.corpus.source import ReadOptions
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


def task(*labellings, key="annotations"):
    def results(spans):
        for start, end, label, choice in spans:
            yield {"from_name": "label", "value": {"start": start, "end": end, "labels": [label]}}
            if choice:
                yield {"from_name": "modality", "value": {"start": start, "end": end, "choices": [choice]}}

    done = [{"result": list(results(spans)), "was_cancelled": not spans} for spans in labellings]
    return {"id": 7, key: done, "data": {"text": "発熱なし。咳"}}


REGIONS = [(5, 6, "Disease", None), (0, 2, "disease", "negation")]
BRAT = "T1\tDisease 0 2\t発熱\nT2\tDisease 5 6\t咳\n"


@pytest.mark.parametrize(
    "files",
    [
        *(
            {"a.txt": "発熱なし。咳", "a.ann": BRAT + attributes}
            for attributes in [
                "A1\tNegation T1 negated\nA2\tSentiment T2 negative\n",
                "A1\tNegated T1 True\nA2\tNegated T2 False\n",
                "A1\tNegation T1\nA2\tNegation T2 not_negated\n",
                "A1\tAssertion T1 absent\n",
            ]
        ),
        {"a.txt": "\ufeff発熱なし。咳", "a.ann": BRAT + "A1\tNegation T1\n"},
        {"a.txt": "\ufeff発熱なし。咳", "a.ann": "T1\td 1 3\t発熱\nT2\td 6 7\t咳\nA1\tNegation T1\n"},
        {"a.iob": "7 B-a\n発 B-c-negation\n熱 I-c-negation\n朝 B-t\n咳 B-C\n"},
        {"a.xml": '<A>70歳</A><C MODALITY="negation">発熱</C>なく、<C>咳</C>'},
        {"a.txt": '<C modality="negation">発熱</C>なく、<C>咳</C>'},
        {"a.xml": '<doc><p><disease modality="negation">発熱</disease></p><p><c>咳</c></p></doc>'},
        {"a.json": json.dumps([task(REGIONS)])},
        {"a.json": json.dumps([task([], REGIONS, REGIONS[::-1]), task()], indent=2)},
        {"a.json": json.dumps([task(REGIONS, key="predictions")])},
    ],
)
def test_conventions_of_other_tools(gold, files):
    assert [spans(document) for document in gold(files)] == [EXPECTED]


def test_conventions_hold_across_files(gold):
    files = {
        "a.txt": "発熱なし。咳",
        "a.ann": BRAT + "A1\tNegation T1\n",
        "b.txt": "咳",
        "b.ann": "T1\td 0 1\t咳",
    }
    assert spans(gold(files)[1]) == EXPECTED[1:]


def test_c_beside_d_is_not_a_complaint(gold):
    assert [span.label for span in gold({"a.iob": "咳 B-d\n消失 B-c\n"})[0].gold] == ["disease", "c"]


def test_label_studio_annotations_that_differ(gold):
    with pytest.raises(MedrulesError, match="annotations differ"):
        gold({"a.json": json.dumps([task(REGIONS, REGIONS[:1])])})


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ("<a1><s><title>診断</title><text>肺炎</text></s><s><text>なし</text></s></a1>", "診断\n肺炎\nなし"),
        ("<Record><S>頭痛</S><A>肺炎</A><P>なし</P></Record>", "頭痛\n肺炎\nなし"),
        ("<doc><p>肺炎</p> <p>なし</p>\n<p>咳</p></doc>", "肺炎 \nなし\n咳"),
        ("<doc>肺炎<br/>なし<title>薬</title>あり</doc>", "肺炎\nなし\n薬\nあり"),
        ("<doc><b>肺炎</b><i>なし</i></doc>", "肺炎なし"),
        ("<doc><term>肺炎</term>なし</doc>", "肺炎なし"),
    ],
)
def test_structure_ends_a_line_and_emphasis_does_not(read, xml, text):
    ((_, found),), problems = read("a.xml", xml)
    assert (found, problems) == (text, [])


def test_text_in_attributes_alone_is_refused(read):
    documents, (problem,) = read("a.xml", '<records><record id="1"><dx name="肺炎"/></record></records>')
    assert documents == [] and "肺炎" not in str(problem)


@pytest.mark.parametrize("prolog", ["", '<?xml version="1.0"?>\r\n'])
def test_the_layout_points_into_the_file(prolog):
    less = "&lt;" if prolog else "<"
    source = f"{prolog}<doc>𠮷{less}1\r\n<!-- 注 --><d  x='>'>咳&amp;痰</d >あり<![CDATA[a]]></doc>"
    (record,) = read_stream(io.BytesIO(source.encode()), "a.xml", ReadOptions(gold=True))
    (element,) = record.layout.elements
    places = [element.opening, element.closing, *map(record.layout.place, range(len(record.document.text)))]
    written = [place and source[place.start : place.end] for place in places]
    assert written == ["<d  x='>'>", "</d >", "𠮷", less, "1", "\r\n", "咳", "&amp;", "痰", "あ", "り", None]
