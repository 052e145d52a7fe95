import json
import shutil
import subprocess
import threading

import pytest

from medrules.edits import validation
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.documents import Annotation, Document
from medrules.propose import journal, log, queue
from medrules.propose.decisions import Answer, decide, undo
from medrules.propose.preview import Previewer


def accept(desk, term, who="a", **edits):
    return decide(desk.project, [Answer(desk.id(term), "accept", **edits)], who)


def test_proposing_changes_no_lexicon(desk):
    assert desk.found("腰痛") == []
    assert not desk.log.exists()


def test_accepting_changes_only_the_lines_in_the_diff(desk):
    before = "\ufeff# 手書き\r\nformat: 1\r\nconcepts:\r\n  - id: x   # odd\r\n    name: 悪寒\r\n".encode()
    desk.approved.write_bytes(before)
    diff = Previewer(desk.project)(desk.proposals["腰痛"]).diff
    (added,) = [line[1:] for line in diff.splitlines()[2:] if line[0] in "+-"]
    assert accept(desk, "腰痛").made
    assert desk.approved.read_bytes() == before + added.encode() + b"\r\n"
    assert desk.found("腰痛") == [("腰痛", "腰痛")]
    assert "腰痛" not in desk.waiting()


def test_variants_share_one_entry_and_undo_in_any_order(desk):
    before = desk.approved.read_bytes()
    accept(desk, "心筋硬塞")
    accept(desk, "背部痛", concept="t8")
    assert desk.found("心筋硬塞と背部痛") == [("心筋硬塞", "心筋梗塞"), ("背部痛", "心筋梗塞")]
    assert desk.approved.read_bytes().count(b"t8") == 1
    undo(desk.project, [desk.id("心筋硬塞")], "a")
    assert desk.found("心筋硬塞と背部痛") == [("背部痛", "心筋梗塞")]
    undo(desk.project, [desk.id("背部痛")], "a")
    assert desk.approved.read_bytes() == before
    assert {"心筋硬塞", "背部痛"} <= set(desk.waiting())


def test_sentences_go_with_the_last_decision_and_undo_still_works(desk):
    def stored():
        return "".join(path.read_text(encoding="utf-8") for path in queue.folder(desk.project).iterdir())

    last, *others = desk.proposals.values()
    decide(desk.project, [Answer(proposal.id, "reject") for proposal in others], "a")
    assert "予約しておいた" in stored()
    decide(desk.project, [Answer(last.id, "reject")], "a")
    assert not any(words in stored() for words in ("予約", "来院", "続いて", "診断"))
    undo(desk.project, [desk.id("腰痛")], "a")
    assert desk.waiting() == ["腰痛"]
    assert Previewer(desk.project)(queue.pending(desk.project)[0]).diff
    assert accept(desk, "腰痛").made


def test_undo_never_takes_later_work_with_it(desk):
    accept(desk, "腰痛")
    accept(desk, "背部痛", concept="腰痛")
    assert "undo that first" in undo(desk.project, [desk.id("腰痛")], "a").refused[0].reason
    undo(desk.project, [desk.id("背部痛")], "a")
    assert desk.found("腰痛と背部痛") == [("腰痛", "腰痛")]
    edited = (
        desk.approved.read_bytes()
        .replace(b"}\n", b', codes: {icd10: "M545"}}\n')
        .replace(b', codes: {icd10: "M545"}', b"", 1)
    )
    desk.approved.write_bytes(edited)
    assert undo(desk.project, [desk.id("腰痛")], "a").refused
    assert desk.approved.read_bytes() == edited


def test_undo_is_refused_after_a_code_in_another_lexicon_or_a_new_name(desk):
    accept(desk, "腰痛")
    local = desk.folder / "lexicons/local.yaml"
    local.write_text('concepts:\n  - {id: a, name: 腰痛, codes: {icd10: "M545"}}\n', encoding="utf-8")
    assert "lexicons/local.yaml:2" in undo(desk.project, [desk.id("腰痛")], "a").refused[0].reason
    local.unlink()
    desk.approved.write_bytes(
        desk.approved.read_bytes().replace("name: 腰痛".encode(), "name: 腰部痛".encode())
    )
    assert undo(desk.project, [desk.id("腰痛")], "a").refused and "腰痛" not in desk.waiting()


def test_undo_says_when_an_import_has_brought_the_term_since(desk):
    accept(desk, "腰痛")
    (desk.folder / "lexicons/imported").mkdir()
    imported = "source: {name: m, kind: table}\nconcepts:\n  - {id: a, name: 腰痛}\n"
    (desk.folder / "lexicons/imported/m.yaml").write_text(imported, encoding="utf-8")
    receipt = undo(desk.project, [desk.id("腰痛")], "a")
    assert receipt.made and [str(warning.at) for warning in receipt.warnings] == [
        "lexicons/imported/m.yaml:3"
    ]


def test_an_undone_proposal_waits_again_after_a_later_run(desk, notes):
    decided = [desk.id("腰痛"), desk.id("背部痛")]
    decide(desk.project, [Answer(decided[0], "accept"), Answer(decided[1], "reject")], "a")
    desk.fill(notes)
    assert not {"腰痛", "背部痛"} & set(desk.waiting())
    undo(desk.project, decided, "a")
    assert {"腰痛", "背部痛"} <= set(desk.waiting())


def test_undoing_a_variant_keeps_a_concept_that_was_written_by_hand(desk):
    desk.approved.write_bytes(before := desk.approved.read_bytes() + '  - {id: "x", name: 悪寒}\n'.encode())
    assert accept(desk, "腰痛", concept="悪寒").made
    undo(desk.project, [desk.id("腰痛")], "a")
    assert desk.approved.read_bytes() == before


def test_decisions_stored_by_the_first_release_can_be_undone(desk):
    before = desk.approved.read_bytes()
    stored = (
        '  - {id: "approved:09007b63c6", name: 集積}\n'
        '  - {id: "t2", name: 肺炎, variants: [はいえん], source: variant}\n'
    )
    desk.approved.write_bytes(before + stored.encode())
    changes = [
        {"term": "集積", "action": "add"},
        {"term": "はいえん", "action": "variant", "concept": {"id": "t2", "name": "肺炎"}},
    ]
    signed = {"format": 1, "when": "2026-01-05T09:00:00Z", "who": "a", "verdict": "accept"}
    lines = [
        {**signed, "change": change, "proposal": f"p{n}", "id": f"d{n}"} for n, change in enumerate(changes)
    ]
    desk.log.parent.mkdir()
    desk.log.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    assert len(undo(desk.project, ["p0", "d1"], "b").made) == 2
    assert desk.approved.read_bytes() == before


def test_an_edited_or_detached_term(desk, notes):
    preview = Previewer(desk.project)(desk.proposals["背部痛"], "部痛")
    assert (preview.change.term, preview.effect.gained) == ("部痛", 2)
    accept(desk, "背部痛", words="背中痛")
    accept(desk, "心筋硬塞", concept="")
    assert desk.found("背中痛と心筋硬塞と背部痛") == [("背中痛", "背中痛"), ("心筋硬塞", "心筋硬塞")]
    desk.fill(notes)
    assert "背部痛" not in desk.waiting()


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ({"words": " "}, "1 to 500"),
        ({"words": "痛" * 501}, "1 to 500"),
        ({"words": "腰\n痛"}, "one line"),
        ({"words": "発熱"}, "lexicons/terms.yaml:3"),
        ({"concept": "無い病"}, "no disease concept"),
    ],
)
def test_bad_edits_are_refused(desk, edits, reason):
    assert reason in accept(desk, "腰痛", **edits).refused[0].reason
    assert not desk.log.exists()


def test_exclusions_can_be_accepted_widened_and_undone(desk):
    gold = (Annotation(0, 2, "disease"),)
    desk.fill([Document("g", "発熱で糖尿病内科と糖尿病内科へ", gold)])
    accept(desk, "糖尿病")
    assert desk.found("糖尿病内科の糖尿病") == [("糖尿病", "糖尿病")]
    undo(desk.project, [desk.id("糖尿病")], "a")
    assert len(desk.found("糖尿病内科の糖尿病")) == 2
    assert "does not hold" in accept(desk, "糖尿病", words="内科").refused[0].reason
    assert accept(desk, "糖尿病", words="糖尿病").refused[0].diagnostics[0].name == "excluded-term"
    (desk.folder / "lexicons/imported").mkdir()
    (desk.folder / "lexicons/terms.yaml").rename(desk.folder / "lexicons/imported/terms.yaml")
    assert accept(desk, "糖尿病", words="糖尿病").made
    assert desk.found("糖尿病内科の糖尿病") == []


def test_a_rejected_term_stays_away_even_without_the_queue(desk, notes):
    decide(desk.project, [Answer(desk.id("腰痛"), "reject")], "a")
    shutil.rmtree(desk.folder / ".medrules")
    desk.fill(notes)
    assert "腰痛" not in desk.proposals
    assert "歯痛" in desk.proposals


def test_the_log_only_grows_and_holds_no_sentence(desk):
    accept(desk, "腰痛", who="佐藤")
    first = desk.log.read_bytes()
    undo(desk.project, [desk.id("腰痛")], "b")
    assert desk.log.read_bytes().startswith(first)
    lines = [json.loads(line) for line in desk.log.read_bytes().splitlines()]
    assert [(it["format"], it["who"], it["verdict"], it["change"]["term"]) for it in lines] == [
        (1, "佐藤", "accept", "腰痛"),
        (1, "b", "undo", "腰痛"),
    ]
    public = [path for path in desk.folder.rglob("*.*") if path.is_file() and ".medrules" not in path.parts]
    assert not [path for path in public if "訴えて".encode() in path.read_bytes()]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_the_queue_with_no_gitignore_of_the_project_s(desk):
    subprocess.run(["git", "init", "-q"], cwd=desk.folder, check=True)
    listed = subprocess.run(
        ["git", "status", "--porcelain", "-uall"], cwd=desk.folder, capture_output=True
    ).stdout
    assert b"approved.yaml" in listed
    assert b".medrules" not in listed


@pytest.mark.parametrize(
    ("line", "message"), [("<<<<<<< HEAD", "not a decision"), ('{"format": 2}', "format 2")]
)
def test_an_unreadable_log_is_reported_and_left_alone(desk, line, message):
    accept(desk, "腰痛")
    desk.log.write_bytes(damaged := desk.log.read_bytes() + line.encode())
    with pytest.raises(MedrulesError, match=rf"decisions.jsonl:2: .*{message}"):
        accept(desk, "歯痛")
    assert desk.log.read_bytes() == damaged


def test_a_second_reviewer_is_told_what_the_first_decided(desk):
    accept(desk, "腰痛", who="first")
    assert accept(desk, "腰痛", who="second").repeated == [desk.id("腰痛")]
    outcome = decide(desk.project, [Answer(desk.id("腰痛"), "reject")], "second")
    assert "first has accepted" in outcome.refused[0].reason
    assert len(log.read_log(desk.project)) == 1


def test_reviewers_at_the_same_time_lose_nothing(desk):
    terms = ["腰痛", "歯痛", "背部痛", "腰痛"]
    threads = [threading.Thread(target=accept, args=(desk, term)) for term in terms]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(desk.found("腰痛と歯痛と背部痛")) == len(log.read_log(desk.project)) == 3


def test_a_file_edited_during_the_check_keeps_its_edit(desk, monkeypatch):
    real = validation._findings

    def findings(sources, paths):
        if b"mine" not in desk.approved.read_bytes():
            desk.approved.write_bytes(desk.approved.read_bytes() + "  - {id: mine, name: 歯痛}\n".encode())
        return real(sources, paths)

    monkeypatch.setattr(validation, "_findings", findings)
    outcome = decide(desk.project, [Answer(desk.id(term), "accept") for term in ("腰痛", "歯痛")], "a")
    assert [it.id for it in outcome.refused] == [desk.id("歯痛")]
    assert len(desk.found("腰痛と歯痛")) == 2


def test_a_broken_lexicon_stops_accepting(desk):
    desk.approved.write_bytes(b"concepts: [")
    with pytest.raises(MedrulesError, match="nothing was decided"):
        accept(desk, "腰痛")
    assert not desk.log.exists()


def test_check_refuses_a_term_that_can_never_match(desk):
    answers = [Answer(desk.id("腰痛"), "accept"), Answer(desk.id("歯痛"), "accept", "歯。痛")]
    outcome = decide(desk.project, [*answers, Answer(desk.id("背部痛"), "accept")], "a")
    assert [it.change.term for it in outcome.made] == ["腰痛", "背部痛"]
    assert outcome.refused[0].diagnostics[0].severity == "error"


def test_an_error_that_was_there_before_blocks_nothing(desk, monkeypatch):
    old = Diagnostic("old", "was there", Location("lexicons/approved.yaml", 1))
    monkeypatch.setattr(validation, "_findings", lambda sources, paths: [old])
    assert accept(desk, "腰痛").made


@pytest.mark.parametrize("action", ["accept", "undo"])
@pytest.mark.parametrize("writes", range(4))
def test_a_kill_between_any_two_writes(desk, monkeypatch, action, writes):
    """The writes are the note, the log and the lexicon; the last step deletes the note."""
    accept(desk, "歯痛")
    if action == "undo":
        accept(desk, "腰痛")
    steps = iter(range(writes))
    path = type(desk.folder)

    def dying(real):
        def step(self, *args, **keywords):
            if (self.suffix == ".partial") == (real.__name__ == "replace") and next(steps, None) is None:
                raise KeyboardInterrupt
            return real(self, *args, **keywords)

        return step

    with monkeypatch.context() as patch:
        patch.setattr(path, "replace", dying(path.replace))
        patch.setattr(path, "unlink", dying(path.unlink))
        with pytest.raises(KeyboardInterrupt):
            accept(desk, "腰痛") if action == "accept" else undo(desk.project, [desk.id("腰痛")], "a")
    assert "腰痛".encode() in desk.log.read_bytes() or not desk.found("腰痛")
    desk.approved.write_bytes(desk.approved.read_bytes() + b"# edited since\n")
    journal.finish(desk.project)
    accepted = (writes >= 2) == (action == "accept")
    assert (bool(desk.found("腰痛")), "腰痛" not in desk.waiting()) == (accepted, accepted)
    assert desk.found("歯痛")
    assert b"# edited since" in desk.approved.read_bytes()


def test_the_queue_keeps_earlier_runs_and_drops_text_that_it_no_longer_needs(desk, notes):
    earlier = desk.waiting()
    desk.fill([note for note in notes if "歯痛" not in note.text])
    assert desk.waiting()[-1] == "歯痛"
    assert sorted(desk.waiting()) == sorted(earlier)
    assert len(list(queue.folder(desk.project).glob("corpus-*"))) == 2
    desk.fill(notes)
    assert len(list(queue.folder(desk.project).glob("corpus-*"))) == 1
    queue.clear(desk.project)
    assert list(queue.folder(desk.project).iterdir()) == []


def test_a_preview_follows_the_files(desk):
    previewer = Previewer(desk.project)
    assert previewer(desk.proposals["腰痛"]).effect == desk.proposals["腰痛"].effect
    desk.approved.write_bytes(desk.approved.read_bytes() + "  - {id: x, name: 腰痛}\n".encode())
    assert "approved.yaml:6" in previewer(desk.proposals["腰痛"]).objection
