"""The proposals that wait for a decision. They quote patient text, so they live in the private folder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from medrules.files.atomic import remove_file, write_atomically
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import PRIVATE, Project
from medrules.project.lock import project_lock
from medrules.project.private import private_folder
from medrules.propose.log import Versioned, read_log, standing
from medrules.propose.model import Proposal
from medrules.propose.passages import Corpus, Passage

T = TypeVar("T")

FORMAT: Final = 1
_QUEUE = "queue.json"
_CORPUS = "corpus-*.json"


class Queue(Struct, frozen=True):
    """`corpora` names, by proposal, the file with the sentences of the run that made it."""

    format: int
    proposals: list[Proposal] = []
    corpora: dict[str, str] = {}
    skipped: list[str] = []


class _Passages(Struct, frozen=True):
    format: int
    passages: list[Passage]


def folder(project: Project) -> Path:
    return project.writable(f"{PRIVATE}/review")


def write_private(project: Project, name: str, value: object) -> Path:
    """Store `value` where only this user and their group can read it, and git does not see it."""
    private_folder(project, "review")
    write_atomically(project.writable(folder(project) / name), msgspec.json.encode(value))
    return folder(project) / name


def read_private(project: Project, name: str, kind: type[T]) -> T | None:
    path = folder(project) / Path(name).name
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=Versioned).format) != FORMAT:
            raise MedrulesError(
                tr(
                    "{path} is in format {version}, not {format}: upgrade medrules",
                    path=path,
                    version=version,
                    format=FORMAT,
                )
            )
        return msgspec.json.decode(data, type=kind)
    except FileNotFoundError:
        return None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise MedrulesError(
            joined(
                tr("{path} is damaged, but no decision is lost", path=path),
                advice("run `medrules review {option}`, then propose again", "--clear")
                or tr("clear the queue, then propose again"),
            )
        ) from None


def read_queue(project: Project) -> Queue:
    """Decided proposals stay in it, so that an undo brings them back."""
    return read_private(project, _QUEUE, Queue) or Queue(FORMAT)


def pending(project: Project) -> list[Proposal]:
    """What is left to decide: the newest run first, and skipped proposals last."""
    queue = read_queue(project)
    decided = standing(read_log(project))
    turn = {id_: number for number, id_ in enumerate(queue.skipped)}
    return sorted(
        (proposal for proposal in queue.proposals if proposal.id not in decided),
        key=lambda proposal: turn.get(proposal.id, -1),
    )


def enqueue(project: Project, proposals: Sequence[Proposal], corpus: Corpus) -> None:
    """Put `proposals` ahead of those that still wait, and keep `corpus` for previews."""
    with project_lock(project):
        queue = read_queue(project)
        decided, again = standing(read_log(project)), {proposal.id for proposal in proposals}
        kept = [
            _unquoted(proposal) if proposal.id in decided else proposal
            for proposal in queue.proposals
            if proposal.id not in again
        ]
        waiting = (proposal.id for proposal in kept if proposal.id not in decided)
        corpora = {id_: queue.corpora.get(id_, "") for id_ in waiting}
        if proposals:
            stored = _Passages(FORMAT, corpus.passages)
            name = _CORPUS.replace("*", hashlib.sha256(msgspec.json.encode(stored)).hexdigest()[:16])
            write_private(project, name, stored)
            corpora |= dict.fromkeys((proposal.id for proposal in proposals), name)
        skipped = [id_ for id_ in queue.skipped if id_ in corpora]
        write_private(project, _QUEUE, Queue(FORMAT, [*proposals, *kept], corpora, skipped))
        _remove_corpora(project, set(corpora.values()))


def read_passages(project: Project, name: str) -> list[Passage] | None:
    stored = read_private(project, name, _Passages) if name else None
    return stored.passages if stored else None


def skip(project: Project, proposal_id: str) -> None:
    """Move a proposal to the end."""
    with project_lock(project):
        queue = read_queue(project)
        skipped = [*(id_ for id_ in queue.skipped if id_ != proposal_id), proposal_id]
        write_private(project, _QUEUE, replace(queue, skipped=skipped))


def forget_decided(project: Project) -> None:
    """Delete the sentences of every run whose proposals are all decided. The proposals stay, for an undo."""
    if _without_decided(project) is None:
        return
    with project_lock(project):
        if queue := _without_decided(project):
            _remove_corpora(project, set(queue.corpora.values()))
            write_private(project, _QUEUE, queue)


def _without_decided(project: Project) -> Queue | None:
    """None if there is nothing to forget."""
    queue, decided = read_queue(project), standing(read_log(project))
    open_runs = {name for id_, name in queue.corpora.items() if name and id_ not in decided}
    corpora = {id_: name for id_, name in queue.corpora.items() if name in open_runs}
    proposals = [
        proposal if proposal.id in corpora or proposal.id not in decided else _unquoted(proposal)
        for proposal in queue.proposals
    ]
    forgotten = replace(queue, proposals=proposals, corpora=corpora)
    return None if forgotten == queue else forgotten


def _unquoted(proposal: Proposal) -> Proposal:
    evidence = replace(proposal.evidence, patterns=(), sentences=())
    return replace(proposal, evidence=evidence, effect=replace(proposal.effect, examples=()))


def clear(project: Project) -> None:
    """Delete the queue and the patient text that goes with it. Decisions stay."""
    with project_lock(project):
        remove_file(folder(project) / _QUEUE)
        _remove_corpora(project, set())


def _remove_corpora(project: Project, kept: set[str]) -> None:
    # A killed writer leaves a partial file, which may hold patient text too.
    for path in [*folder(project).glob(_CORPUS), *folder(project).glob(".*.partial")]:
        if path.name not in kept:
            remove_file(path)
