import io
import json

import pytest

from medrules.corpus.reading import read_documents, read_stream
from medrules.corpus.source import ReadOptions
from medrules.model.diagnostics import MedrulesError


def test_folders(tmp_path):
    files = ["b.TXT", "a/z.txt", "a/z.ann", ".hidden.txt", "~$lock.xlsx", "scan.pdf", "README"]
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(name.encode())
    problems = []
    assert [it.text for it in read_documents([tmp_path], None, problems.append)] == ["a/z.txt", "b.TXT"]
    assert [(it.severity, "1 .pdf" in it.message) for it in problems] == [("warning", True)]
    assert [it.text for it in read_documents([tmp_path / "a" / "z.*"])] == ["a/z.txt"]


def test_a_missing_path_is_found_before_anything_is_read(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"a")
    with pytest.raises(MedrulesError, match=r"gone\.txt"):
        next(read_documents([tmp_path / "a.txt", tmp_path / "gone.txt"]))


def test_a_bad_record_raises_unless_someone_listens(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b"{")
    with pytest.raises(MedrulesError, match=r"a\.jsonl:1"):
        list(read_documents([tmp_path / "a.jsonl"]))


@pytest.mark.parametrize(
    "content",
    [
        "発熱",
        '{"id": "1", "text": "発熱"}\n',
        "id,本文\n1,発熱\n",
        "題\n\nid;本文\n1;発熱\n",
        '<?xml version="1.0"?><root><articles><article id="1">発熱</article></articles></root>',
        "-DOCSTART- O\n\n発 B-d\n熱 I-d\n",
    ],
)
def test_a_stream_with_no_extension_is_known_by_its_start(content):
    (record,) = read_stream(io.BytesIO(content.encode()), "stdin", ReadOptions())
    assert record.document.text == "発熱"


def test_foreign_files_are_refused(read):
    assert "not read" in read("a.pdf", b"%PDF-1.4 abc")[1][0].message


@pytest.mark.parametrize(
    "line",
    [
        '{"id": "x", "text": "秘密',
        '["秘密"]',
        '{"id": "x", "body": "秘密"}',
        '{"text": ["秘密"]}',
        '{"text": "秘密\\ud800"}',
        "[" * 100_000,
    ],
    ids=["cut", "list", "no-text", "not-text", "surrogate", "deep"],
)
def test_a_bad_json_line_costs_only_itself(read, line):
    documents, (problem,) = read("a.jsonl", f'{{"ID": 1, "Text": "a"}}\n\n{line}\n\ufeff{{"本文": "b"}}')
    assert documents == [("1", "a"), ("a.jsonl:4", "b")]
    assert problem.at.line == 3 and "秘密" not in str(problem)


@pytest.mark.parametrize("indent", [None, 2])
def test_json_arrays_are_streamed(read, indent):
    records = [{"id": f"{n:03}", "text": "発熱" * n * 20} for n in range(100)]
    data = json.dumps(records, indent=indent)
    assert read("a.json", data) == ([(it["id"], it["text"]) for it in records], [])
    documents, (problem,) = read("a.json", data[:-20])
    assert len(documents) == 99 and problem.at.line == (398 if indent else 1)


def test_json_may_leave_out_a_kept_key(tmp_path):
    lines = [
        '{"text": "a", "Ward": 3}',
        '{"text": "b"}',
        '{"text": "c", "fields": {"ward": "4"}}',
    ]
    (tmp_path / "a.jsonl").write_bytes("\n".join(lines).encode())
    problems = []
    documents = read_documents([tmp_path / "a.jsonl"], ReadOptions(keep=("ward", "typo")), problems.append)
    assert [(it.text, it.fields["ward"]) for it in documents] == [("a", "3"), ("b", ""), ("c", "4")]
    assert [it.message for it in problems] == ["no record has the key typo"]
