import json

import pytest

import medrules
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.propose import queue
from medrules.propose.bootstrap import propose

SHIPPED = ("common/approved", "common/phrases", "common/proposals", "ntcir10/templates")
RULES = """
modality absent:
    negation when "ない" | "なし"
match inflammation -> disease:
    "脂肪" "織炎"
section family:
    heading "【家族歴】"
    sets family
"""
TERMS = ("発熱", "頭痛", "肺炎", "腹痛", "胸痛", "咽頭痛", "関節痛", "糖尿病", "心筋梗塞", "浮腫")
APPROVED = "# Keep me.\nformat: 1\nlabel: disease\nsource: {name: approved}\nconcepts:\n"
NOTES = [
    *(f"昨日から{term}を訴えて来院した。" for term in ("発熱", "頭痛", "腹痛", "胸痛", "腰痛", "背部痛")),
    *(f"本日も{term}が続いている。" for term in ("発熱", "咽頭痛", "関節痛", "腰痛", "歯痛")),
    *(f"以前に{term}と診断された。" for term in ("肺炎", "糖尿病", "心筋梗塞", "心筋硬塞", "脂肪織炎")),
    *(f"午後に{word}を予約しておいた。" for word in ("タクシー", "個室", "会議室")),
    "腰痛なし。",
    "【家族歴】\n特になし。\n背部痛。",
]


@pytest.fixture
def small(make_project, root):
    """A project with ten terms, the shipped templates, and next to no rules."""

    def make(terms=TERMS, files=None, rules=RULES):
        shipped = {
            f"rules/{it.replace('/', '-')}.rules": (root / f"rules/{it}.rules").read_bytes() for it in SHIPPED
        }
        exclusions = "list excluded-terms =\nlist excluded-phrases =\nexclude own:\n"
        shipped["rules/common-approved.rules"] = exclusions + "    drop @excluded-terms | @excluded-phrases\n"
        return make_project(rules, terms, {**shipped, "lexicons/approved.yaml": APPROVED, **(files or {})})

    return make


@pytest.fixture
def notes():
    return [Document(f"n{number}", text) for number, text in enumerate(NOTES)]


@pytest.fixture
def notes_file(tmp_path, notes):
    lines = (json.dumps({"id": note.id, "text": note.text}) + "\n" for note in notes)
    (tmp_path / "notes.jsonl").write_text("".join(lines), encoding="utf-8")
    return tmp_path / "notes.jsonl"


class Desk:
    """A project with a filled queue."""

    def __init__(self, folder):
        self.folder = folder
        self.project = find_project(folder)
        self.approved = folder / "lexicons/approved.yaml"
        self.log = folder / "review/decisions.jsonl"

    def fill(self, documents):
        self.enqueue(propose(medrules.load(self.folder), documents))

    def enqueue(self, result):
        queue.enqueue(self.project, result.proposals, result.corpus)
        self.proposals = {proposal.term: proposal for proposal in result.proposals}

    def id(self, term):
        return self.proposals[term].id

    def waiting(self):
        return [proposal.term for proposal in queue.pending(self.project)]

    def found(self, text):
        return [(it.text, it.concept and it.concept.name) for it in medrules.load(self.folder)(text)]


@pytest.fixture(scope="session")
def first_run():
    """Every desk starts with the same proposals, so they are made once."""
    return []


@pytest.fixture
def desk(small, notes, first_run):
    desk = Desk(small())
    if not first_run:
        first_run.append(propose(medrules.load(desk.folder), notes))
    desk.enqueue(first_run[0])
    return desk
