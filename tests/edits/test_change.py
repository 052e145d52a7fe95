import pytest

import medrules
from medrules.edits import entries
from medrules.edits.change import Change, Conflict
from medrules.edits.lines import merge
from medrules.edits.validation import Validator, require_valid
from medrules.lexicon.model import Concept
from medrules.model.diagnostics import MedrulesError
from medrules.project import journal
from medrules.project.config import find_project
from medrules.project.sources import load_sources

TERMS, NEW = "lexicons/terms.yaml", "lexicons/new.yaml"


@pytest.fixture
def project(make_project):
    return find_project(make_project(terms=["発熱", "頭痛", "肺炎"]))


def files(project):
    return {path.name: path.read_bytes() for path in (project.root / "lexicons").iterdir()}


def adding(project, name, paths=(TERMS,), **fields):
    change = Change(project)
    for path in paths:
        entries.put_entries(change, path, [Concept("", name, "disease", **fields)])
    return change


def test_a_preview_writes_nothing(project):
    before, change = files(project), adding(project, "腰痛")
    assert '+  - {id: "local:腰痛", name: 腰痛}' in change.diff().split("\n")
    trial = medrules.Extractor(change.applied_to(load_sources(project)))
    assert [mention.text for mention in trial("腰痛あり")] == ["腰痛"]
    assert files(project) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_undoing_restores_every_byte_and_removes_a_new_file(project, encoding):
    file = project.root / TERMS
    file.write_bytes(file.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    before, change = files(project), adding(project, "表皮剝離", (TERMS, NEW))
    change.commit()
    assert [mention.text for mention in medrules.load(project.root)("表皮剝離")] == ["表皮剝離"]
    change.inverse().commit()
    assert files(project) == before


def test_undoing_keeps_later_work_or_refuses(project):
    file, change = project.root / TERMS, adding(project, "腰痛")
    before = file.read_bytes()
    change.commit()
    after = file.read_bytes()
    file.write_bytes(after.replace("name: 腰痛".encode(), "name: 腰痛症".encode()))
    with pytest.raises(Conflict):
        change.inverse()
    file.write_bytes(b"# later\n" + after)
    change.inverse().commit()
    assert file.read_bytes() == b"# later\n" + before


def test_a_file_saved_meanwhile_stops_the_whole_change(project):
    change = adding(project, "腰痛", (NEW, TERMS))
    (project.root / TERMS).write_bytes(b"# theirs\n")
    before = files(project)
    with pytest.raises(Conflict, match=TERMS):
        change.commit()
    assert files(project) == before


def test_a_failed_write_takes_back_the_earlier_ones(project, monkeypatch):
    write = journal.write_atomically

    def failing(path, data):
        if path.name == "new.yaml":
            raise PermissionError
        write(path, data)

    monkeypatch.setattr(journal, "write_atomically", failing)
    before = files(project)
    with pytest.raises(PermissionError):
        adding(project, "腰痛", (TERMS, NEW)).commit()
    assert files(project) == before


def test_only_the_errors_that_a_change_brings_refuse_it(project):
    faulty = adding(project, "腰痛", codes={"ssk": "12"})
    with pytest.raises(MedrulesError, match="not a valid ssk code"):
        require_valid(faulty, load_sources(project))
    faulty.commit()
    assert Validator(load_sources(project))(adding(project, "腰痛", variants=("腰の痛み",))) == []


def test_overruling_another_file_is_a_warning(project):
    [finding] = require_valid(adding(project, "熱発", (NEW,), variants=("発熱",)), load_sources(project))
    assert (finding.name, finding.severity) == ("term-conflict", "warning")


def test_edits_that_meet_are_not_merged():
    assert merge("a\nb\nc", "A\nb\nc", "a\nb\nC") == merge("a\nb\nc", "A\nb\nC", "A\nb\nC") == "A\nb\nC"
    assert merge("a\nb\nc", "a\nB\nc", "a\nX\nc") is None
    assert merge("a\nb", "a\nmine\nb", "a\ntheirs\nb") is None
    assert merge("a\nb\nc", "a\nc", "a\nb\nmore\nc") is None
