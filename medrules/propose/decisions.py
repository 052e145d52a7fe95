"""Accepting, rejecting and undoing, one proposal or many. Every front end goes through these functions."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits import history
from medrules.edits.change import Change
from medrules.edits.validation import Validator
from medrules.engine import Terms, terms_of
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.project.config import Project
from medrules.project.loader import Loader
from medrules.project.lock import project_lock
from medrules.project.sources import Sources, load_sources
from medrules.propose import approved, journal, log
from medrules.propose.approved import find_concept, objection
from medrules.propose.log import Decision
from medrules.propose.model import Proposal, TermChange, short_hash
from medrules.propose.queue import read_queue

_ATTEMPTS = 3


class Answer(Struct, frozen=True):
    """A reviewer's answer to the proposal `id`.

    `words` replaces the term, or an exclusion's phrase. `concept`, a name or an id, makes the term a variant
    of that concept; an empty one makes it a concept of its own. None leaves either as proposed.
    """

    id: str
    verdict: Literal["accept", "reject"]
    words: str | None = None
    concept: str | None = None
    who: str = ""


class Refusal(Struct, frozen=True):
    id: str
    reason: str
    diagnostics: tuple[Diagnostic, ...] = ()


class Receipt(Struct, frozen=True):
    """`repeated` are the proposals that had been given the same answer already. `warnings` are `check`'s."""

    made: list[Decision] = []
    refused: list[Refusal] = []
    repeated: list[str] = []
    warnings: list[Diagnostic] = []


def reviewer() -> str:
    if not (name := history.user()):
        raise MedrulesError(
            joined(tr("say who is deciding"), advice("use {option} NAME or MEDRULES_REVIEWER", "--by"))
        )
    return name


def amended(sources: Sources, terms: Terms, proposal: Proposal, answer: Answer) -> TermChange:
    """The proposed change with the reviewer's edits."""
    change = proposal.change
    if change.action == "exclude":
        if answer.concept:
            raise MedrulesError(tr("an exclusion cannot be attached to a concept"))
        words = change.words if answer.words is None else answer.words.strip()
        if not words:
            raise MedrulesError(tr("an exclusion needs its term, or a phrase that holds it"))
        return replace(change, phrase="" if words == change.term else words)
    if answer.words is not None:
        change = replace(change, term=answer.words.strip())
    if change.action == "cue":
        if answer.concept:
            raise MedrulesError(tr("a cue word cannot be attached to a concept"))
        return change
    if answer.concept is None or (change.concept and answer.concept.strip() == change.concept.name):
        return change
    if not answer.concept.strip():
        return replace(change, action="add", concept=None)
    return replace(
        change, action="variant", concept=find_concept(sources, terms, change.label, answer.concept)
    )


def decide(
    project: Project, answers: Sequence[Answer], who: str = "", loader: Loader | None = None
) -> Receipt:
    """Record every answer that can stand, in one write. The others come back as refusals."""
    with project_lock(project):
        journal.finish(project)
        # An editor takes no lock, so the files are looked at again after the slow part.
        for _ in range(_ATTEMPTS):
            text = Change(project).text(approved.APPROVED)
            receipt = _Sitting(project, who, loader).weigh(answers)
            if Change(project).text(approved.APPROVED) == text:
                journal.record(project, receipt.made)
                return receipt
    raise MedrulesError(tr("{APPROVED} keeps changing; nothing was decided", APPROVED=approved.APPROVED))


def undo(project: Project, ids: Sequence[str], who: str = "", loader: Loader | None = None) -> Receipt:
    """Take back decisions, each named by its own id or its proposal's. The proposals wait again."""
    with project_lock(project):
        journal.finish(project)
        _, receipt = undoing(project, ids, who, loader)
        journal.record(project, receipt.made)
        return receipt


def undoing(
    project: Project, ids: Sequence[str], who: str = "", loader: Loader | None = None
) -> tuple[Change, Receipt]:
    """What `undo` would do to the lexicon, and would answer. It writes nothing."""
    earlier = log.read_log(project)
    current = list(log.standing(earlier).values())
    known = {name for decision in current for name in (decision.id, decision.proposal)}
    receipt = Receipt(
        refused=[Refusal(id_, tr("there is no decision to undo")) for id_ in ids if id_ not in known]
    )
    profiles = {proposal.id: proposal.profile for proposal in read_queue(project).proposals}
    sources_of = cache(partial(load_sources, project, loader=loader))
    trial, wanted = Change(project), set(ids)
    # The latest first, as a variant must go before the concept that it was attached to.
    for old in (decision for decision in reversed(current) if {decision.id, decision.proposal} & wanted):
        try:
            if old.verdict == "accept":
                profile = profiles.get(old.proposal)
                sources = sources_of(profile if profile in project.config.profiles else "default")
                receipt.warnings.extend(_withdraw(trial, sources, old.change))
        except approved.EditedSince as error:
            receipt.refused.append(Refusal(old.proposal, error.message))
            continue
        receipt.made.append(_signed(replace(old, verdict="undo", undoes=old.id), who, len(earlier)))
    return trial, receipt


def _withdraw(trial: Change, sources: Sources, accepted: TermChange) -> list[Diagnostic]:
    """The warnings say where taking the decision back does less than one would expect."""
    said = [
        (tr("{term} is still a term, as another lexicon has it now", term=accepted.term), at)
        for at in approved.other_entries(sources, accepted)
    ]
    if not approved.withdraw(trial, accepted):
        gone = tr("{term} was no longer in this lexicon, which stays as it is", term=accepted.words)
        said.append((gone, Location(approved.APPROVED)))
    return [Diagnostic("undo", message, at, severity="warning") for message, at in said]


def _signed(decision: Decision, who: str, earlier: int) -> Decision:
    when, who = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), who or reviewer()
    id_ = "d" + short_hash(when, who, decision.proposal, decision.verdict, str(earlier), length=11)
    return replace(decision, when=when, who=who, id=id_)


class _Sitting:
    """Weighs answers against the queue, the log and the lexicons as they stand."""

    def __init__(self, project: Project, who: str, loader: Loader | None) -> None:
        self.project, self.who, self.loader = project, who, loader
        self.proposals = {proposal.id: proposal for proposal in read_queue(project).proposals}
        self.history = log.read_log(project)
        self.decided = log.standing(self.history)
        self.profiles: dict[str, tuple[Sources, Terms]] = {}
        self.taken: set[tuple[bool, str]] = set()

    def weigh(self, answers: Sequence[Answer]) -> Receipt:
        receipt = Receipt()
        for answer in answers:
            try:
                if decision := self._decision(answer):
                    self.decided[answer.id] = decision
                    receipt.made.append(decision)
                else:
                    receipt.repeated.append(answer.id)
            except _Refused as error:
                receipt.refused.append(Refusal(answer.id, error.message))
        for name, (sources, _) in self.profiles.items():
            of_profile = [
                decision for decision in receipt.made if self.proposals[decision.proposal].profile == name
            ]
            accepted = [decision for decision in of_profile if decision.verdict == "accept"]
            for decision, errors in self._failing(Validator(sources), [], accepted, receipt.warnings):
                receipt.made.remove(decision)
                reason = tr("check fails with {words}", words=decision.change.words)
                receipt.refused.append(Refusal(decision.proposal, reason, tuple(errors)))
        return receipt

    def _decision(self, answer: Answer) -> Decision | None:
        if earlier := self.decided.get(answer.id):
            if earlier.verdict == answer.verdict and _same_edit(earlier, answer):
                return None
            raise _Refused(
                tr(
                    "{who} has {decided} “{change}” ({when}); undo that first",
                    who=earlier.who,
                    decided=tr("accepted") if earlier.verdict == "accept" else tr("rejected"),
                    change=earlier.change,
                    when=earlier.when,
                )
            )
        if (proposal := self.proposals.get(answer.id)) is None:
            raise _Refused(tr("the queue has no such proposal"))
        change = self._accepted(proposal, answer) if answer.verdict == "accept" else proposal.change
        offered = proposal.change.words
        decision = Decision(
            format=log.FORMAT,
            when="",
            who="",
            verdict=answer.verdict,
            change=change,
            proposed="" if change.words == offered else offered,
            proposal=proposal.id,
            id="",
        )
        return _signed(decision, answer.who or self.who, len(self.history))

    def _accepted(self, proposal: Proposal, answer: Answer) -> TermChange:
        if proposal.profile not in self.profiles:
            sources = load_sources(self.project, proposal.profile, loader=self.loader)
            if sources.diagnostics:
                raise MedrulesError(
                    tr("mend profile {sources} first; nothing was decided", sources=sources.name),
                    sources.diagnostics,
                )
            approved.require_loaded(sources)
            self.profiles[proposal.profile] = sources, terms_of(sources)
        sources, terms = self.profiles[proposal.profile]
        try:
            change = amended(sources, terms, proposal, answer)
        except MedrulesError as error:
            raise _Refused(error.message) from None
        if reason := objection(sources, terms, change):
            raise _Refused(reason)
        if (mark := (change.action == "exclude", sources.normaliser.key(change.words))) in self.taken:
            raise _Refused(tr("another of these answers accepts {words}", words=change.words))
        self.taken.add(mark)
        return change

    def _failing(
        self, check: Validator, good: list[Decision], doubted: list[Decision], warnings: list[Diagnostic]
    ) -> Iterator[tuple[Decision, list[Diagnostic]]]:
        """Those of `doubted` that bring errors, found by halving. The others are added to `good`."""
        if not doubted:
            return
        found = check(approved.accepting(self.project, [decision.change for decision in [*good, *doubted]]))
        errors = [problem for problem in found if problem.severity == "error"]
        if not errors:
            good += doubted
            warnings[:] = found
        elif len(doubted) == 1:
            yield doubted[0], errors
        else:
            yield from self._failing(check, good, doubted[: len(doubted) // 2], warnings)
            yield from self._failing(check, good, doubted[len(doubted) // 2 :], warnings)


class _Refused(MedrulesError):
    """Ends one answer, and not the others."""


def _same_edit(earlier: Decision, answer: Answer) -> bool:
    change = earlier.change
    if answer.verdict == "reject":
        return True
    names = (change.concept.name, change.concept.id) if change.concept else ("",)
    return answer.words in (None, change.words) and answer.concept in (None, *names)
