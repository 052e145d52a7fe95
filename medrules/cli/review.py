"""`medrules review`."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from rich.console import Console

from medrules.cli.guard import guard_output
from medrules.cli.proposal_view import card, history, listing
from medrules.cli.review_session import Session
from medrules.files.atomic import write_atomically
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project, find_project
from medrules.propose import journal, queue
from medrules.propose.decisions import Answer, Receipt, decide, reviewer, undo
from medrules.propose.log import read_log
from medrules.propose.preview import Previewer
from medrules.propose.sheet import read_answers, sheet_bytes
from medrules.text.display import printable, render_diagnostic


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        "With no option, proposals are shown one at a time. An ID may also be the proposal's term."
    )
    for name, summary in (("accept", "accept proposals"), ("reject", "reject proposals")):
        parser.add_argument(f"--{name}", metavar="ID", nargs="+", action="extend", default=[], help=summary)
    other = parser.add_mutually_exclusive_group()
    other.add_argument("--undo", metavar="ID", nargs="+", help="take back the decisions on these proposals")
    other.add_argument("--list", action="store_true", help="print what waits")
    other.add_argument("--show", metavar="ID", help="print a proposal's evidence, diff and effect")
    other.add_argument("--log", action="store_true", help="print the decisions so far")
    other.add_argument("--export", metavar="FILE", type=Path, help="write what waits to .xlsx, .csv or .tsv")
    other.add_argument("--import", metavar="FILE", type=Path, dest="sheet", help="read decisions back")
    other.add_argument("--clear", action="store_true", help="delete the queue and its patient text")
    parser.add_argument("--term", metavar="TEXT", help="with one --accept or --show: use this text instead")
    parser.add_argument("--concept", metavar="NAME", help="likewise: attach to this concept; '' for none")
    parser.add_argument("--by", metavar="NAME", default="", help="who decides; default: your login name")
    parser.add_argument("--encoding", metavar="NAME", help="of an imported CSV; default: as found")
    parser.add_argument("--force", action="store_true", help="let --export replace a file")
    parser.add_argument("--format", choices=("text", "json", "jsonl"), default="text")


def run(args: Namespace) -> int:
    project = find_project(args.project)
    project.require_writable()
    _check_usage(args)
    if args.clear:
        queue.clear(project)
        return _tell("the queue is empty; decisions are kept")
    journal.finish(project)
    # Decisions also arrive through git, and a killed process may not have got this far.
    queue.forget_decided(project)
    if args.accept or args.reject:
        answers = [Answer(it, "accept", args.term, args.concept) for it in _ids(project, args.accept)]
        answers += [Answer(it, "reject") for it in _ids(project, args.reject)]
        return _report(decide(project, answers, args.by), args.format)
    if args.undo:
        return _report(undo(project, _ids(project, args.undo), args.by), args.format)
    if args.sheet:
        rows = read_answers(args.sheet, args.encoding)
        places = {answer.id: f"{args.sheet}:{line}: " for line, answer in rows.items()}
        return _report(decide(project, list(rows.values()), args.by), args.format, places)
    if args.export:
        return _export(project, args.export, force=args.force)
    if args.show:
        return _show(project, args)
    if args.log:
        decisions = read_log(project)
        return _print(decisions, args.format, history(decisions))
    if args.list or args.format != "text":
        waiting = queue.pending(project)
        return _print(waiting, args.format, listing(waiting))
    if not queue.read_queue(project).proposals:
        return _tell("nothing waits for review: run `medrules propose NOTES`")
    # Being told to stop must restore the terminal, as Ctrl-C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        Session(project, args.by or reviewer()).run()
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _check_usage(args: Namespace) -> None:
    others = (args.undo, args.list, args.show, args.log, args.export, args.sheet, args.clear)
    if (args.accept or args.reject) and any(others):
        raise MedrulesError("--accept and --reject go with no other action")
    if (args.term, args.concept) != (None, None) and len(args.accept) + bool(args.show) != 1:
        raise MedrulesError("--term and --concept go with --show, or with --accept for one proposal")


def _ids(project: Project, names: list[str]) -> list[str]:
    """Terms are looked up in the queue, and then in the log."""
    by_term = {it.proposed or it.change.words: it.proposal for it in read_log(project)}
    by_term |= {it.change.words: it.id for it in queue.read_queue(project).proposals}
    return [by_term.get(name, name) for name in names]


def _export(project: Project, path: Path, *, force: bool) -> int:
    waiting = queue.pending(project)
    if not waiting:
        raise MedrulesError("nothing waits for review: run `medrules propose NOTES`")
    guard_output(path, project, discard_decisions=True)
    if path.exists() and not force:
        raise MedrulesError(f"{path} exists and may hold decisions: choose another name, or pass --force")
    write_atomically(path, sheet_bytes(waiting, path.suffix))
    return _tell(f"wrote {len(waiting):,} proposals to {path}. It quotes patient text")


def _show(project: Project, args: Namespace) -> int:
    (id_,) = _ids(project, [args.show])
    proposal = next((it for it in queue.read_queue(project).proposals if it.id == id_), None)
    if proposal is None:
        raise MedrulesError(f"the queue has no proposal {args.show}")
    preview = Previewer(project)(proposal, args.term, args.concept)
    if args.format == "text":
        Console().print(card(proposal, preview), soft_wrap=True)
    else:
        print(msgspec.json.encode({"proposal": proposal, "preview": preview}).decode())
    return 0


def _print(items: Sequence[object], format_: str, text: str) -> int:
    if format_ == "text":
        print(text)
    else:
        for value in items if format_ == "jsonl" else [items]:
            print(msgspec.json.encode(value).decode())
    return 0


def _report(outcome: Receipt, format_: str, places: Mapping[str, str] | None = None) -> int:
    if format_ == "text":
        for decision in outcome.made:
            print(printable(f"{decision.verdict}: {decision.change}"), flush=True)
    else:
        print(msgspec.json.encode(outcome).decode())
    for problem in [*outcome.warnings, *(it for refusal in outcome.refused for it in refusal.diagnostics)]:
        print(render_diagnostic(problem), file=sys.stderr)
    for refusal in outcome.refused:
        _tell(f"{(places or {}).get(refusal.id, '')}{refusal.id}: {refusal.reason}")
    counts = {
        "recorded": len(outcome.made),
        "recorded before": len(outcome.repeated),
        "refused": len(outcome.refused),
    }
    _tell(", ".join(f"{own:,} {name}" for name, own in counts.items() if own) or "no decision was given")
    return int(bool(outcome.refused))


def _tell(message: str) -> int:
    print(printable(f"medrules: {message}"), file=sys.stderr)
    return 0
