import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from medrules.corpus import limits
from medrules.corpus.streams import lines_of, text_blocks
from medrules.model.diagnostics import MedrulesError

TABLE = "id,本文\r\n001,発熱なし～①髙\r\n002,咳\r\n"
DOCUMENTS = [("001", "発熱なし～①髙"), ("002", "咳")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("packed", [False, True])
def test_encodings_need_no_flag(read, encoding, packed):
    data = TABLE.encode(encoding)
    assert read("a.CSV.GZ" if packed else "a.csv", gzip.compress(data) if packed else data) == (DOCUMENTS, [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "cp932") for text in ["咳", "ｶﾞﾝ", "ﾒﾏｲ､ｼﾋﾞﾚ ｱﾘ\r\n", "発熱\0なし", "N2\0 と考えます。"]),
        *((text, "euc-jp") for text in ["診断：脳梗塞\n", "発熱なし。頭痛あり。", "入院した。"]),
        ("入院した。", "iso-2022-jp"),
        ("瘙痒感あり\n頭痛あり\n", "shift_jis_2004"),
        ("発熱あり\n頭痛あり\n", "utf-16-be"),
    ],
)
def test_a_doubtful_encoding_is_never_misread(read, text, encoding):
    documents, problems = read("a.txt", text.encode(encoding))
    assert documents == [("a.txt", text)] or (documents == [] and "--encoding" in problems[0].hint)
    assert read("a.txt", text.encode(encoding), encoding=encoding) == ([("a.txt", text)], [])


def test_cp932_after_megabytes_of_ascii(read):
    documents, problems = read(
        "a.csv", ("id,text\n" + f"1,{'a' * 9000}\n" * 400 + "2,発熱なし\n").encode("cp932")
    )
    assert (len(documents), documents[-1], problems) == (401, ("2", "発熱なし"), [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
@pytest.mark.parametrize("byte", [b"\xff", b"\x81 ", b"\x80"])
def test_a_bad_byte_costs_one_record(read, encoding, byte):
    data = "id,text\n1,発熱なし\n2,頭痛@あり\n3,咳あり\n".encode(encoding).replace(b"@", byte)
    documents, (problem,) = read("a.csv", data, encoding=encoding)
    assert documents == [("1", "発熱なし"), ("3", "咳あり")]
    assert problem.at.line == 3 and "頭痛" not in str(problem)


def test_damaged_utf8_is_not_taken_for_cp932(read):
    documents, (problem,) = read("a.txt", b"ok\n" + "発熱".encode() + b"\xff" + "なし".encode())
    assert documents == [] and problem.at.line == 2


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13"])
def test_unknown_encoding(read, name):
    with pytest.raises(MedrulesError, match="no encoding"):
        read("a.txt", "a", encoding=name)


def test_gzip_that_is_cut_short_gives_what_it_holds(read):
    data = gzip.compress("".join(f'{{"id": {n}, "text": "発熱"}}\n' for n in range(500)).encode())
    documents, problems = read("a.jsonl.gz", data[:-40])
    assert len(documents) > 400 and "cut short" in problems[-1].message


@given(st.text("a発𠮷\r\n\u2028", max_size=30), st.integers(1, 5), st.sampled_from(["utf-8", "utf-16"]))
def test_block_boundaries_change_nothing(text, size, encoding):
    data = text.encode(encoding)
    blocks = text_blocks(iter(data[at : at + size] for at in range(0, len(data), size)), encoding)
    assert list(lines_of(blocks, "a")) == [it.decode() for it in text.encode().splitlines(keepends=True)]


def test_limits(read, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 10)
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 100)
    assert read("a.txt", "a" * 10)[1] == []
    assert "characters long" in read("a.txt", "a" * 11)[1][0].message
    documents, (problem,) = read("a.csv", f"id,text\n1,{'a' * 11}\n2,b\n")
    assert documents == [("2", "b")] and problem.at.line == 2
    documents, (problem,) = read("a.jsonl", '{"text": "a"}\n' + "a" * 200_000)
    assert len(documents) == 1 and problem.at.line == 2
