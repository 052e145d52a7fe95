"""The Review page: the queue, previews and decisions."""

from msgspec import Struct

from medrules.engine import Extractor
from medrules.model.diagnostics import MedrulesError
from medrules.propose import bootstrap, decisions, journal, queue
from medrules.propose.decisions import Answer, Receipt
from medrules.propose.log import read_log, standing
from medrules.web.api.state import Nothing
from medrules.web.workbench import Visit

_HISTORY = 200


class Which(Struct):
    """`words` and `concept` are the reviewer's edits, as in an `Answer`."""

    id: str
    words: str | None = None
    concept: str | None = None


class Answers(Struct):
    answers: list[Answer]


class Decided(Struct):
    ids: list[str]


def waiting(visit: Visit, _: Nothing) -> object:
    project = visit.project
    journal.finish(project)
    made = list(standing(read_log(project)).values())
    return {"proposals": queue.pending(project), "decisions": made[::-1][:_HISTORY], "who": _who(visit)}


def preview(visit: Visit, which: Which) -> object:
    proposal = next(
        (waiting for waiting in queue.read_queue(visit.project).proposals if waiting.id == which.id), None
    )
    if proposal is None:
        raise MedrulesError("the queue has no such proposal")
    return visit.previewer(proposal, which.words, which.concept)


def decide(visit: Visit, asked: Answers) -> Receipt:
    return decisions.decide(visit.project, asked.answers, _who(visit), visit.workbench.loader)


def undo(visit: Visit, asked: Decided) -> Receipt:
    return decisions.undo(visit.project, asked.ids, _who(visit))


def skip(visit: Visit, which: Which) -> None:
    queue.skip(visit.project, which.id)


def clear(visit: Visit, _: Nothing) -> None:
    queue.clear(visit.project)


def propose(visit: Visit, _: Nothing) -> int:
    project, documents = visit.project, visit.workbench.documents
    project.require_writable()
    if not documents:
        raise MedrulesError("load some notes first")
    journal.finish(project)
    result = bootstrap.propose(Extractor(visit.saved), documents)
    queue.enqueue(project, result.proposals, result.corpus)
    return len(result.proposals)


def _who(visit: Visit) -> str:
    return visit.workbench.reviewer or decisions.reviewer()
