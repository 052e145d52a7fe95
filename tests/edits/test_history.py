import pytest

from medrules.edits import history
from medrules.edits.change import Change
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project

PATH = "notes.md"


@pytest.fixture
def opened(make_project):
    return find_project(make_project("", ["発熱"]))


def save(project, text, action="save"):
    change = Change(project)
    change.set_text(PATH, text)
    return history.commit(change, action, PATH, "curator")


def text_of(project):
    return Change(project).text(PATH)


def test_an_earlier_change_is_undone_beside_a_later_one_and_put_back(opened):
    save(opened, "a\nb\nc\n")
    first = save(opened, "A\nb\nc\n")
    save(opened, "A\nb\nC\n")
    undo = history.undo(opened, first)
    assert text_of(opened) == "a\nb\nC\n" and history.undone(history.entries(opened)) == {first.number}
    with pytest.raises(MedrulesError, match="already"):
        history.undo(opened, first)
    history.undo(opened, undo)
    assert text_of(opened) == "A\nb\nC\n" and first.number not in history.undone(history.entries(opened))


def test_an_undo_never_loses_a_later_edit_of_the_same_line(opened):
    save(opened, "a\n")
    first = save(opened, "b\n")
    save(opened, "c\n")
    with pytest.raises(MedrulesError, match="undo that edit first"):
        history.undo(opened, first)
    assert text_of(opened) == "c\n" and save(opened, "c\n") is None and len(history.entries(opened)) == 3


def test_old_changes_are_forgotten_but_not_upgrades(opened, monkeypatch):
    monkeypatch.setattr(history, "KEPT", 2)
    for number, action in enumerate(["save", "upgrade", "save", "save", "save"]):
        save(opened, str(number), action)
    assert [entry.number for entry in history.entries(opened)] == [5, 4, 2]
    assert len(list(opened.root.glob(".medrules/changes/*"))) == 6
