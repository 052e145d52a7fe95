import io

from hypothesis import given
from hypothesis import strategies as st

from medrules.corpus.reading import read_stream
from medrules.corpus.source import ReadOptions
from medrules.corpus.writers.iob import iob_bytes
from medrules.corpus.writers.medtxt import medtxt_bytes
from medrules.model.documents import Annotation, Document

AWKWARD = st.lists(
    st.sampled_from([*'咳𠮷 \t\r\n<>&"#\\O\x85\u2028\u3000', "]]>", "\\u0041", "<article>"]), max_size=8
)
TEXTS = AWKWARD.map("".join)


@st.composite
def documents(draw):
    text, gold = "", []
    for part in draw(st.lists(TEXTS, max_size=4)):
        if part and draw(st.booleans()):
            modality = draw(st.sampled_from(["positive", "negation", "suspicion", "general", None]))
            gold.append(Annotation(len(text), len(text) + len(part), "disease", modality))
        text += part
    return Document(draw(TEXTS.filter(bool)), text, tuple(gold), {"title": draw(TEXTS)})


def back(data, name):
    return [item.document for item in read_stream(io.BytesIO(data), name, ReadOptions(gold=True))]


@given(st.lists(documents(), max_size=2))
def test_medtxt(written):
    assert back(medtxt_bytes(written), "a.xml") == written


@given(st.lists(documents(), max_size=2))
def test_iob(written):
    assert back(iob_bytes(written), "a.iob") == [Document(it.id, it.text, it.gold) for it in written]
