"""The one history: changes to the files, and decisions on proposals, which have a log of their own."""

from contextlib import suppress
from datetime import UTC, datetime

from msgspec import Struct

from medrules.edits import history
from medrules.edits.validation import Validator
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.lock import project_lock
from medrules.propose import decisions
from medrules.propose.log import Decision, read_log
from medrules.web.api import changes
from medrules.web.api.paging import Page, page_of
from medrules.web.drafts import Draft
from medrules.web.workbench import Visit


class Row(Struct):
    """A change has its number in `entry`, and a decision its id in `decisions`."""

    when: datetime
    who: str
    action: str
    subject: str
    undone: bool
    entry: int = 0
    paths: list[str] = []
    decisions: list[str] = []


class Which(Struct):
    entry: int = 0
    decisions: list[str] = []


def listing(visit: Visit, page: Page) -> object:
    entries, log = history.entries(visit.project), read_log(visit.project)
    undone, withdrawn = history.undone(entries), {decision.undoes for decision in log}
    rows = [
        Row(each.when, each.who, each.action, each.subject, each.number in undone, each.number, each.paths)
        for each in entries
    ]
    rows += [
        Row(
            _time_of(each),
            each.who,
            each.verdict,
            each.change.words,
            each.id in withdrawn,
            decisions=[each.id],
        )
        for each in reversed(log)
        if each.verdict != "undo"
    ]
    shown, paging = page_of(sorted(rows, key=lambda row: row.when, reverse=True), page)
    return paging | {"changes": shown, "forgotten": entries[0].number - len(entries) if entries else 0}


def files(visit: Visit, which: Which) -> object:
    return changes.shown_files(history.change_of(visit.project, history.find(visit.project, which.entry)))


def undo(visit: Visit, which: Which) -> object:
    draft = _of_decisions(visit, which.decisions) if which.decisions else _of_entry(visit, which.entry)
    return changes.offer(visit, draft)


def _of_entry(visit: Visit, number: int) -> Draft:
    project, who = visit.project, visit.workbench.reviewer
    entry = history.find(project, number)
    change = history.undoing(project, entry)
    return Draft(
        change,
        "undo",
        entry.subject,
        [tr("took back a change to {subject}", subject=entry.subject)],
        [] if changes.moves_packs(change) else Validator(visit.saved)(change),
        lambda: history.commit(change, "undo", entry.subject, who, entry.number),
    )


def _of_decisions(visit: Visit, ids: list[str]) -> Draft:
    asked = visit.project, ids, visit.workbench.reviewer, visit.workbench.loader

    def trial() -> Draft:
        change, receipt = decisions.undoing(*asked)
        if receipt.refused:
            raise MedrulesError(receipt.refused[0].reason)
        words = ", ".join(decision.change.words for decision in receipt.made)
        said = [tr("took back the decision on {words}", words=words)]
        return Draft(change, "undo", words, said, receipt.warnings, write)

    def write() -> None:
        with project_lock(visit.project):
            trial()
            decisions.undo(*asked)

    return trial()


def _time_of(decision: Decision) -> datetime:
    """The log is a text file, in which anything may stand."""
    with suppress(ValueError):
        return datetime.strptime(decision.when, "%Y-%m-%dT%H:%M:%S%z")
    return datetime.fromtimestamp(0, UTC)
