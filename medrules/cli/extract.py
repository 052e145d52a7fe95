"""`medrules extract`."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from click import Choice, IntRange, argument, get_current_context, option

from medrules.batch.progress import counted
from medrules.batch.run import Run, RunSummary, run_corpus
from medrules.batch.sinks import side_files
from medrules.batch.spec import Spec, make_spec
from medrules.cli.guard import guard_output
from medrules.cli.inputs import input_paths, reading_options
from medrules.cli.manifests import provenance_rows
from medrules.cli.options import NAME, PATH, command, output_option, tagger_option
from medrules.cli.output import report, say
from medrules.cli.scope import Scope
from medrules.corpus.results import RECOGNISED
from medrules.corpus.source import ReadOptions
from medrules.corpus.writing import WRITERS, format_for, load_format
from medrules.files.guard import is_stream
from medrules.files.pipes import is_closed_pipe
from medrules.messages import tr
from medrules.messages.system import cause_of
from medrules.model.diagnostics import MedrulesError

# Windows can wait on no more pipes than this at once.
_MOST_JOBS = 61 if os.name == "nt" else 512
_TABLES = ("csv", "tsv", "xlsx", "parquet")
_ALIASES = {"xml": "medtxt", "json": "jsonl"}


@command
@argument("inputs", metavar="[INPUT]...", type=NAME, nargs=-1)
@output_option("its extension picks the format")
@option(
    "--format",
    "form",
    type=Choice([*WRITERS, *_ALIASES], case_sensitive=False),
    metavar="NAME",
    help=f"{', '.join(WRITERS)}; default: by -o, else view on a terminal and jsonl elsewhere",
)
@option(
    "--keep", metavar="NAMES", multiple=True, help="columns to carry into the results, such as 患者ID,日付"
)
@option("--with-text", is_flag=True, help="put each document's text in its JSONL line")
@option("--manifest", type=PATH, help="say there what made the results; default: beside -o")
@option("--facts", "fact_table", metavar="TYPE", default="", help="a table of these facts, not of mentions")
@tagger_option()
@option(
    "-j", "--jobs", metavar="N", type=IntRange(0, _MOST_JOBS), default=1, help="processes; 0 is one per core"
)
@option("--resume", is_flag=True, help="continue a stopped run into the same -o")
@option("-q", "--quiet", is_flag=True, help="no progress, and no count unless one fails")
@reading_options
def run(
    scope: Scope,
    inputs: Sequence[str],
    output: Path | None,
    form: str | None,
    keep: Sequence[str],
    with_text: bool,
    manifest: Path | None,
    fact_table: str,
    tagger: Path | None,
    jobs: int,
    resume: bool,
    quiet: bool,
    options: ReadOptions,
) -> int:
    """Extract mentions from notes. INPUT is files, folders, or - for standard input."""
    on_terminal = output is None and sys.stdout.isatty()
    name = _ALIASES.get(form, form) if form else _format(output, on_terminal)
    if fact_table and name not in _TABLES:
        raise MedrulesError(
            tr("--facts makes a table, so the format must be one of {tables}", tables=", ".join(_TABLES))
        )
    kept = (column.strip() for columns in keep for column in columns.split(","))
    settings = Run(
        input_paths(inputs),
        name,
        output,
        replace(options, keep=tuple(dict.fromkeys(filter(None, kept)))),
        jobs=jobs or min(os.cpu_count() or 1, _MOST_JOBS),
        resume=resume,
        with_text=with_text,
        fact_table=fact_table,
        colour=name == "view" and output is None and _shows_colour(),
        progress=not quiet and not on_terminal,
    )
    guard_output(
        output,
        scope.project,
        [*settings.paths, tagger],
        settings.options,
        side_files=side_files(output.resolve()) if output else (),
        is_folder=bool(load_format(name).finish_folder),
        recognised=name in RECOGNISED and output is not None and format_for(output) == name,
    )
    if manifest:
        guard_output(manifest, scope.project, [*settings.paths, tagger, output], settings.options)
    # The manifest records the format that was chosen, as a later run may write to another name.
    get_current_context().params["form"] = name
    with _termination_as_interrupt():
        outcome = run_corpus(settings, lambda: _load_spec(scope, tagger), report)
    if outcome.stopped or outcome.tally.failed or not quiet:
        say(_summary(outcome, settings))
    if isinstance(outcome.stopped, KeyboardInterrupt):
        return 130
    return int(bool(outcome.stopped or outcome.tally.failed))


def _load_spec(scope: Scope, tagger: Path | None) -> Spec:
    if tagger:
        from medrules.learn.tagging.extractor import TaggedExtractor

        tagged = scope.tagged(tagger, scope.named_profile)
        spec = Spec(tagged.sources, tagged.ruleset, partial(TaggedExtractor, model=tagged.model))
    else:
        spec = make_spec(scope.sources())
    return replace(spec, provenance=provenance_rows())


def _format(output: Path | None, on_terminal: bool) -> str:
    if output is None or is_stream(output):
        return "view" if on_terminal else "jsonl"
    if name := format_for(output):
        return name
    known = " ".join(suffixes.split()[0] for _, suffixes in WRITERS.values() if suffixes)
    raise MedrulesError(
        tr(
            "cannot tell the format of {output}: pass --format, or end its name with one of {known}",
            output=output,
            known=known,
        )
    )


def _shows_colour() -> bool:
    from rich.console import Console

    console = Console()
    return bool(console.color_system) and not (console.no_color or console.legacy_windows)


def _summary(outcome: RunSummary, settings: Run) -> str:
    done, error = counted(outcome.tally, settings.fact_table), outcome.stopped
    if error is None:
        return done + (
            tr("; wrote {output} as {format}", output=settings.output, format=settings.format)
            if settings.output
            else ""
        )
    if isinstance(error, KeyboardInterrupt):
        reason = tr("interrupted")
    elif is_closed_pipe(error):
        reason = tr("the output was closed")
    elif isinstance(error, OSError) and error.strerror:
        reason = tr(
            "cannot write {output}: {reason}",
            output=settings.output or tr("the output"),
            reason=cause_of(error),
        )
    else:
        reason = str(error)
    if outcome.resumable:
        return tr(
            "{reason}; stopped after {done}. Run the same command with --resume to go on",
            reason=reason,
            done=done,
        )
    return tr("{reason}; stopped after {done}", reason=reason, done=done) + (
        tr(". {output} was not written", output=settings.output) if settings.output else ""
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
