"""Writing decisions to the log and to the lexicon as one step, whatever stops the process.

A note of the decisions goes to the private folder, then the log is written, then the lexicon, and then the
note is deleted. The log is what counts: a note that is found later is finished if the log has its decisions,
and dropped if not. So no term is ever in the lexicon without its decision.
"""

from contextlib import suppress

from msgspec import Struct

from medrules.edits.change import Change, Conflict
from medrules.files.atomic import remove_file
from medrules.messages import tr
from medrules.messages.system import cause_of
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project
from medrules.project.lock import project_lock
from medrules.propose import approved, log, queue
from medrules.propose.log import Decision

_NOTE = "applying.json"


class _Note(Struct, frozen=True):
    format: int
    decisions: list[str]


def record(project: Project, decisions: list[Decision]) -> None:
    """Hold the project's lock."""
    if decisions:
        # Refused now, so that the log never holds a decision that cannot be applied.
        project.writable(approved.APPROVED)
        queue.write_private(project, _NOTE, _Note(queue.FORMAT, [decision.id for decision in decisions]))
        log.append(project, decisions)
        finish(project)
        queue.forget_decided(project)


def finish(project: Project) -> None:
    """Bring the lexicon up to the log, if the last writer did not get that far."""
    if not (queue.folder(project) / _NOTE).exists():
        return
    with project_lock(project):
        note = queue.read_private(project, _NOTE, _Note)
        logged = {decision.id: decision for decision in log.read_log(project)}
        noted = [logged[id_] for id_ in (note.decisions if note else ()) if id_ in logged]
        accepted = [decision.change for decision in noted if decision.verdict == "accept"]
        change = approved.accepting(project, accepted) if accepted else Change(project)
        for decision in noted:
            if decision.undoes and logged[decision.undoes].verdict == "accept":
                with suppress(approved.EditedSince):
                    approved.withdraw(change, decision.change)
        if change.paths:
            try:
                change.commit()
            except (OSError, Conflict) as error:
                reason = cause_of(error) if isinstance(error, OSError) else tr("it has just been edited")
                raise MedrulesError(
                    tr(
                        "cannot write {APPROVED}: {reason}. The decision is in the log, and the next "
                        "`medrules review` applies it",
                        APPROVED=approved.APPROVED,
                        reason=reason,
                    )
                ) from None
        # A killed writer leaves its temporary file in a folder that is under version control.
        for path in map(project.writable, (approved.APPROVED, log.LOG)):
            for partial in path.parent.glob(f".{path.name}.*.partial"):
                remove_file(partial)
        remove_file(queue.folder(project) / _NOTE)
