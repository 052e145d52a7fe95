"""The Review page: the queue, previews and decisions."""

from msgspec import Struct

from medrules.engine import Extractor, terms_of
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.propose import approved, bootstrap, decisions, journal, queue
from medrules.propose.decisions import Answer, Receipt
from medrules.propose.log import read_log, standing
from medrules.propose.model import Proposal
from medrules.testing.outcomes import Outcome
from medrules.web import regressions
from medrules.web.api.paging import Page, page_of
from medrules.web.api.state import Nothing
from medrules.web.workbench import Visit


class View(Page):
    """The page is one of decisions. `open` is the proposal that the reviewer is looking at."""

    open: str = ""


class Which(Struct):
    """`words` and `concept` are the reviewer's edits, as in an `Answer`."""

    id: str
    words: str | None = None
    concept: str | None = None


class Answers(Struct):
    answers: list[Answer]


class Decided(Struct):
    ids: list[str]


def waiting(visit: Visit, view: View) -> object:
    """`undoable` is the last batch made here that still stands, or else the reviewer's last decision."""
    project = visit.project
    journal.finish(project)
    decided = standing(read_log(project))
    latest_first = list(decided.values())[::-1]
    ids = {decision.id for decision in latest_first}
    batches = ([id_ for id_ in batch if id_ in ids] for batch in reversed(visit.workbench.batches))
    earlier = [decision.id for decision in latest_first if decision.who == _who(visit)][:1]
    shown, paging = page_of(latest_first, view)
    return paging | {
        "proposals": queue.pending(project),
        "decisions": shown,
        "open": decided.get(view.open),
        "undoable": next(filter(None, batches), earlier),
    }


def preview(visit: Visit, which: Which) -> object:
    [proposal] = _proposals(visit, [which.id])
    return visit.previewer(proposal, which.words, which.concept)


def broken(visit: Visit, asked: Answers) -> list[Outcome]:
    """The tests that accepting would break. An answer that would be refused breaks none."""
    sources, terms = visit.saved, terms_of(visit.saved)
    proposals = _proposals(visit, [answer.id for answer in asked.answers])
    amended = (
        decisions.amended(sources, terms, *pair) for pair in zip(proposals, asked.answers, strict=True)
    )
    accepted = [change for change in amended if not approved.objection(sources, terms, change)]
    return regressions.broken(visit, approved.applied(sources, accepted))


def decide(visit: Visit, asked: Answers) -> Receipt:
    receipt = decisions.decide(visit.project, asked.answers, _who(visit), visit.workbench.loader)
    visit.workbench.batches.append([decision.id for decision in receipt.made])
    return receipt


def undo(visit: Visit, asked: Decided) -> Receipt:
    return decisions.undo(visit.project, asked.ids, _who(visit), visit.workbench.loader)


def skip(visit: Visit, which: Which) -> None:
    queue.skip(visit.project, which.id)


def clear(visit: Visit, _: Nothing) -> None:
    queue.clear(visit.project)


def propose(visit: Visit, _: Nothing) -> int:
    project, documents = visit.project, visit.workbench.documents
    project.require_writable()
    if not documents:
        raise MedrulesError(tr("load some notes first"))
    journal.finish(project)
    result = bootstrap.propose(Extractor(visit.saved), documents)
    queue.enqueue(project, result.proposals, result.corpus)
    return len(result.proposals)


def _who(visit: Visit) -> str:
    return visit.workbench.reviewer or decisions.reviewer()


def _proposals(visit: Visit, ids: list[str]) -> list[Proposal]:
    queued = {proposal.id: proposal for proposal in queue.read_queue(visit.project).proposals}
    if not queued.keys() >= set(ids):
        raise MedrulesError(tr("the queue has no such proposal"))
    return [queued[id_] for id_ in ids]
