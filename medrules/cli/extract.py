"""`medrules extract`."""

import os
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from medrules.batch.progress import counted
from medrules.batch.run import Outcome, Run, run_corpus
from medrules.batch.sinks import side_files
from medrules.batch.spec import Spec, make_spec
from medrules.cli.guard import guard_output
from medrules.cli.inputs import add_input_arguments, input_paths, read_options, report
from medrules.cli.tagger import add_tagger_argument, load_tagged
from medrules.corpus.results import RECOGNISED
from medrules.corpus.writing import WRITERS, format_for, load_format
from medrules.files.guard import is_stream
from medrules.files.pipes import is_closed_pipe
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.text.display import printable

# Windows can wait on no more pipes than this at once.
_MOST_JOBS = 61 if os.name == "nt" else 512


def configure(parser: ArgumentParser) -> None:
    add_input_arguments(parser, required=False)
    add_tagger_argument(parser)
    group = parser.add_argument_group("writing")
    group.add_argument("-o", "--output", metavar="PATH", type=Path, help="its extension picks the format")
    group.add_argument(
        "--format",
        choices=WRITERS,
        type=lambda name: {"xml": "medtxt", "json": "jsonl"}.get(name.lower(), name.lower()),
        help="default: by -o, else view on a terminal and jsonl elsewhere",
    )
    group.add_argument(
        "--keep",
        metavar="NAMES",
        action="append",
        help="columns to carry into the results, such as 患者ID,日付",
    )
    group.add_argument("--with-text", action="store_true", help="put each document's text in its JSONL line")
    group = parser.add_argument_group("running")
    group.add_argument("-j", "--jobs", metavar="N", type=int, default=1, help="processes; 0 is one per core")
    group.add_argument("--resume", action="store_true", help="continue a stopped run into the same -o")
    group.add_argument(
        "-q", "--quiet", action="store_true", help="no progress, and no count unless one fails"
    )


def load_spec(args: Namespace) -> Spec:
    if args.tagger:
        from medrules.learn.tagging.extractor import attach

        tagged = load_tagged(args, args.named_profile)
        return Spec(tagged.sources, tagged.ruleset, partial(attach, tagged.model))
    return make_spec(load_sources(find_project(args.project), args.profile))


def run(args: Namespace) -> int:
    output = None if str(args.output) == "-" else args.output
    on_terminal = output is None and sys.stdout.isatty()
    name = args.format or _format(output, on_terminal)
    if not 0 <= args.jobs <= _MOST_JOBS:
        raise MedrulesError(f"--jobs must be from 1 to {_MOST_JOBS}, or 0 for one per core")
    settings = Run(
        input_paths(args),
        name,
        output,
        read_options(args),
        jobs=args.jobs or min(os.cpu_count() or 1, _MOST_JOBS),
        resume=args.resume,
        with_text=args.with_text,
        colour=name == "view" and output is None and _shows_colour(),
        progress=not args.quiet and not on_terminal,
    )
    guard_output(
        output,
        find_project(args.project),
        [*settings.paths, args.tagger],
        settings.options,
        side_files=side_files(output.resolve()) if output else (),
        is_folder=bool(load_format(name).finish_folder),
        recognised=name in RECOGNISED and output is not None and format_for(output) == name,
    )
    with _termination_as_interrupt():
        outcome = run_corpus(settings, lambda: load_spec(args), report)
    if outcome.stopped or outcome.tally.failed or not args.quiet:
        print(printable(f"medrules: {_summary(outcome, settings)}"), file=sys.stderr)
    if isinstance(outcome.stopped, KeyboardInterrupt):
        return 130
    return int(bool(outcome.stopped or outcome.tally.failed))


def _format(output: Path | None, on_terminal: bool) -> str:
    if output is None or is_stream(output):
        return "view" if on_terminal else "jsonl"
    if name := format_for(output):
        return name
    known = " ".join(suffixes.split()[0] for _, suffixes in WRITERS.values() if suffixes)
    raise MedrulesError(
        f"cannot tell the format of {output}: pass --format, or end its name with one of {known}"
    )


def _shows_colour() -> bool:
    from rich.console import Console

    console = Console()
    return bool(console.color_system) and not (console.no_color or console.legacy_windows)


def _summary(outcome: Outcome, settings: Run) -> str:
    done, error = counted(outcome.tally), outcome.stopped
    if error is None:
        return done + (f"; wrote {settings.output} as {settings.format}" if settings.output else "")
    if isinstance(error, KeyboardInterrupt):
        reason = "interrupted"
    elif is_closed_pipe(error):
        reason = "the output was closed"
    elif isinstance(error, OSError) and error.strerror:
        reason = f"cannot write {settings.output or 'the output'}: {error.strerror}"
    else:
        reason = str(error)
    if outcome.resumable:
        return f"{reason}; stopped after {done}. Run the same command with --resume to go on"
    return f"{reason}; stopped after {done}" + (
        f". {settings.output} was not written" if settings.output else ""
    )


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """A job scheduler's request to stop gets the same clean end as Ctrl-C."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
