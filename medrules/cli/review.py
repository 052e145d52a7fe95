"""`medrules review`."""

import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from click import option
from rich.console import Console

from medrules.cli.guard import guard_output
from medrules.cli.options import PATH, SeveralValues, at_most_one, command, format_option
from medrules.cli.output import report, say, show
from medrules.cli.proposal_view import card, history, listing
from medrules.cli.review_session import Session
from medrules.cli.scope import Scope
from medrules.files.atomic import write_atomically
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project
from medrules.propose import journal, queue
from medrules.propose.decisions import Answer, Receipt, decide, reviewer, undo
from medrules.propose.log import read_log
from medrules.propose.preview import Previewer
from medrules.propose.sheet import read_answers, sheet_bytes


@command
@option("--accept", cls=SeveralValues, metavar="ID...", help="accept proposals")
@option("--reject", cls=SeveralValues, metavar="ID...", help="reject proposals")
@option("--undo", "undone", cls=SeveralValues, metavar="ID...", help="take back the decisions on these")
@option("--list", "lists", is_flag=True, help="print what waits")
@option("--show", "shown", metavar="ID", help="print a proposal's evidence, diff and effect")
@option("--log", is_flag=True, help="print the decisions so far")
@option("--export", metavar="FILE", type=PATH, help="write what waits to .xlsx, .csv or .tsv")
@option("--import", "sheet", metavar="FILE", type=PATH, help="read decisions back")
@option("--clear", is_flag=True, help="delete the queue and its patient text")
@option("--term", metavar="TEXT", help="with one --accept or --show: use this text instead")
@option("--concept", metavar="NAME", help="likewise: attach to this concept; '' for none")
@option("--by", metavar="NAME", default="", help="who decides; default: your login name")
@option("--encoding", metavar="NAME", help="of an imported CSV; default: as found")
@option("--force", is_flag=True, help="let --export replace a file")
@format_option("jsonl")
def run(
    scope: Scope,
    accept: Sequence[str],
    reject: Sequence[str],
    undone: Sequence[str],
    lists: bool,
    shown: str | None,
    log: bool,
    export: Path | None,
    sheet: Path | None,
    clear: bool,
    term: str | None,
    concept: str | None,
    by: str,
    encoding: str | None,
    force: bool,
    form: str,
) -> int:
    """Accept or reject proposals: one at a time, if no option is given. An ID may also be the term."""
    project = scope.project
    project.require_writable()
    actions = {"--accept": accept} if accept else {"--reject": reject}
    others = {"--undo": undone, "--list": lists, "--show": shown, "--log": log}
    at_most_one({**actions, **others, "--export": export, "--import": sheet, "--clear": clear})
    if (term, concept) != (None, None) and len(accept) + bool(shown) != 1:
        raise MedrulesError(tr("--term and --concept go with --show, or with --accept for one proposal"))
    if clear:
        queue.clear(project)
        return _tell(tr("the queue is empty; decisions are kept"))
    journal.finish(project)
    # Decisions also arrive through git, and a killed process may not have got this far.
    queue.forget_decided(project)
    if accept or reject:
        answers = [Answer(id_, "accept", term, concept) for id_ in _ids(project, accept)]
        answers += [Answer(id_, "reject") for id_ in _ids(project, reject)]
        return _report(decide(project, answers, by), form)
    if undone:
        return _report(undo(project, _ids(project, undone), by), form)
    if sheet:
        rows = read_answers(sheet, encoding)
        places = {answer.id: f"{sheet}:{line}: " for line, answer in rows.items()}
        return _report(decide(project, list(rows.values()), by), form, places)
    if export:
        return _export(scope, export, force=force)
    if shown:
        return _show(project, shown, term, concept, form)
    if log:
        decisions = read_log(project)
        return _print(decisions, form, history(decisions))
    if lists or form != "text":
        waiting = queue.pending(project)
        return _print(waiting, form, listing(waiting))
    if not queue.read_queue(project).proposals:
        return _tell(tr("nothing waits for review: run `medrules propose NOTES`"))
    # Being told to stop must restore the terminal, as Ctrl-C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        Session(project, by or reviewer()).run()
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _ids(project: Project, names: Sequence[str]) -> list[str]:
    """Terms are looked up in the queue, and then in the log."""
    by_term = {
        decision.proposed or decision.change.words: decision.proposal for decision in read_log(project)
    }
    by_term |= {proposal.change.words: proposal.id for proposal in queue.read_queue(project).proposals}
    return [by_term.get(name, name) for name in names]


def _export(scope: Scope, path: Path, *, force: bool) -> int:
    project = scope.project
    waiting = queue.pending(project)
    if not waiting:
        raise MedrulesError(tr("nothing waits for review: run `medrules propose NOTES`"))
    guard_output(path, project, discard_decisions=True)
    if path.exists() and not force:
        raise MedrulesError(
            tr("{path} exists and may hold decisions: choose another name, or pass --force", path=path)
        )
    profiles = sorted({proposal.profile for proposal in waiting} & project.config.profiles.keys())
    made_by = [row for name in profiles for row in replace(scope, named_profile=name).provenance().rows()]
    write_atomically(path, sheet_bytes(waiting, path.suffix, made_by))
    return _tell(
        tr("wrote {count:,} proposals to {path}. It quotes patient text", count=len(waiting), path=path)
    )


def _show(project: Project, name: str, term: str | None, concept: str | None, form: str) -> int:
    (id_,) = _ids(project, [name])
    proposal = next((queued for queued in queue.read_queue(project).proposals if queued.id == id_), None)
    if proposal is None:
        raise MedrulesError(tr("the queue has no proposal {name}", name=name))
    preview = Previewer(project)(proposal, term, concept)
    if form == "text":
        Console().print(card(proposal, preview), soft_wrap=True)
    else:
        show(form, {"proposal": proposal, "preview": preview}, ())
    return 0


def _print(items: Sequence[object], form: str, lines: list[str]) -> int:
    for value in items if form == "jsonl" else [items]:
        show(form, value, lines)
    return 0


def _report(outcome: Receipt, form: str, places: Mapping[str, str] | None = None) -> int:
    show(form, outcome, (f"{decision.verdict}: {decision.change}" for decision in outcome.made))
    for problem in [
        *outcome.warnings,
        *(problem for refusal in outcome.refused for problem in refusal.diagnostics),
    ]:
        report(problem)
    for refusal in outcome.refused:
        _tell(f"{(places or {}).get(refusal.id, '')}{refusal.id}: {refusal.reason}")
    counts = {
        tr("recorded"): len(outcome.made),
        tr("recorded before"): len(outcome.repeated),
        tr("refused"): len(outcome.refused),
    }
    _tell(
        tr(", ").join(
            tr("{count:,} {kind}", count=count, kind=name) for name, count in counts.items() if count
        )
        or tr("no decision was given")
    )
    return int(bool(outcome.refused))


def _tell(message: str) -> int:
    say(message)
    return 0
