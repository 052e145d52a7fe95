import pytest

from medrules.corpus.gold import read_gold

GOLD = {
    "brat": {"a.txt": "発熱あり", "a.ann": "T1\tDISORDER 0 2\t発熱\n"},
    "iob": {"a.iob": "発熱 B-DISORDER\nあり O\n"},
    "xml": {"a.xml": "<doc><disorder>発熱</disorder>あり</doc>"},
    "jsonl": {"a.jsonl": '{"text": "発熱あり", "mentions": [{"start": 0, "end": 2, "label": "Disorder"}]}'},
}


@pytest.fixture
def folder(tmp_path):
    def save(files):
        (tmp_path / "gold").mkdir()
        for name, content in files.items():
            (tmp_path / "gold" / name).write_bytes(content.encode())
        return tmp_path / "gold"

    return save


@pytest.mark.parametrize("kind", GOLD)
def test_eval_names_them_and_takes_a_mapping(cli, make_project, folder, kind):
    command = ["eval", folder(GOLD[kind]), "--project", make_project(terms=["発熱"])]
    status, out, err = cli(*command)
    assert (status, out) == (2, "") and "disorder (1)" in err.lower() and "--map-label" in err
    status, out, err = cli(*command, "--map-label", "DISORDER=disease")
    assert (status, err) == (0, "") and "1.000" in out


@pytest.mark.parametrize(
    "words", [["audit"], ["augment", "-o", "out.iob"], ["import", "--as", "corpus", "--dry-run"]]
)
def test_other_commands_do_too(cli, make_project, folder, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    command = [words[0], folder(GOLD["brat"]), *words[1:], "--project", make_project(terms=["発熱"])]
    assert "--map-label DISORDER=" in cli(*command)[2]
    status, out, err = cli(*command, "--map-label", "DISORDER=disease")
    assert status == 0 and "DISORDER" not in out + err


def test_what_is_written_for_label_studio_reads_back(cli, shipped, folder, tmp_path):
    notes = folder({"a.csv": "id,本文\nn1,𠮷発熱なし\n"})
    assert cli("extract", notes, "-o", tmp_path / "tasks.json", "--project", shipped)[0] == 0
    (document,) = read_gold([tmp_path / "tasks.json"])
    assert (document.id, [(span.end, span.modality) for span in document.gold]) == ("n1", [(3, "negation")])
