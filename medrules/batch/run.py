"""One run of a profile over a corpus."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from medrules.batch.destination import check_output, survey
from medrules.batch.job import Done, Job, Tally, batches, tapered
from medrules.batch.progress import Progress
from medrules.batch.sinks import FileSink, Sink, StreamSink, side_files
from medrules.batch.spec import Spec
from medrules.corpus.reading import read_records
from medrules.corpus.sheets import EXCEL_ROWS
from medrules.corpus.source import Item, ReadOptions, Record, no_text
from medrules.corpus.writers import fact_rows
from medrules.corpus.writing import Context, Format, load_format
from medrules.dsl.fact_types import value_kinds
from medrules.files.guard import is_stream
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.version import VERSION
from medrules.project.cache import digest

_LARGE_REPORT = 5_000_000


@dataclass(frozen=True)
class Run:
    """Without `output`, results go to stdout."""

    paths: Sequence[str]
    format: str = "jsonl"
    output: Path | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    jobs: int = 1
    resume: bool = False
    with_text: bool = False
    colour: bool = False
    progress: bool = False
    fact_table: str = ""


@dataclass(frozen=True)
class RunSummary:
    """`stopped` is what ended the run early, if anything did."""

    tally: Tally
    stopped: BaseException | None = None
    resumable: bool = False


def run_corpus(run: Run, load: Callable[[], Spec], report: Callable[[Diagnostic], None]) -> RunSummary:
    """`load` is called once, after the cheap checks and while the workers start. Unusable input raises."""
    form = load_format(run.format)
    check_output(run.output, run.format, form, run.options)
    inputs = survey(run.paths, run.options)
    if run.resume and not (run.output and inputs.digest):
        raise MedrulesError(tr("--resume needs -o, and inputs that are files"))
    with ExitStack() as stack:
        apply: Callable[[Job, Iterator[list[Item]]], Iterator[Done]] = lambda job, tasks: map(job(), tasks)  # noqa: E731
        if run.jobs > 1:
            from medrules.batch.workers import Workers

            workers = stack.enter_context(Workers(run.jobs))
            apply = lambda job, tasks: workers.map(job, tapered(tasks, run.jobs))  # noqa: E731
        spec = load()
        context = Context(
            spec.ruleset,
            spec.sources.name,
            spec.sources.labels,
            run.options.fields,
            run.with_text,
            run.colour,
            fact_types=value_kinds(spec.sources.rules),
            fact_table=run.fact_table,
            provenance=spec.provenance,
        )
        fact_rows.require_type(context)
        sink = _open_sink(run, form, context, inputs.digest, report)
        progress = Progress(inputs.size if inputs.digest else 0, enabled=run.progress)
        stopped: BaseException | None = None
        try:
            items = islice(read_records(run.paths, run.options, progress.opened), sink.tally.items, None)
            _write(
                sink,
                form,
                context,
                items,
                lambda tasks: apply(Job(spec, run.format, context), tasks),
                progress,
                report,
            )
        except (OSError, KeyboardInterrupt) as error:
            stopped = error
        finally:
            progress.clear()
            resumable = sink.close()
    if not stopped:
        for message in _cautions(run, form, context, sink.tally):
            report(Diagnostic("output", message, Location(str(run.output or "stdout")), severity="warning"))
    return RunSummary(sink.tally, stopped, resumable)


def _write(
    sink: Sink,
    form: Format,
    context: Context,
    items: Iterator[Item],
    apply: Callable[[Iterator[list[Item]]], Iterator[Done]],
    progress: Progress,
    report: Callable[[Diagnostic], None],
) -> None:
    for item in items:
        if isinstance(item, Record):
            context, items = replace(context, metadata=item.metadata), chain([item], items)
            break
        report(item)
        sink.append(b"", Tally(items=1, failed=int(item.severity == "error")))
    for done in apply(batches(items)):
        for problem in done.problems:
            progress.clear()
            report(problem)
        before = form.separator if sink.tally.documents else form.header(context)
        sink.append(before + done.data if done.tally.documents else b"", done.tally)
        progress.update(sink.tally)
    if not sink.tally.characters:
        raise no_text(sink.tally.failed)
    sink.complete(context)


def _open_sink(
    run: Run, form: Format, context: Context, inputs: str | None, report: Callable[[Diagnostic], None]
) -> Sink:
    path = run.output
    if path is None:
        sys.stdout.flush()
        out = os.fdopen(sys.stdout.fileno(), "wb", buffering=0, closefd=False)
        return StreamSink(out, form, coloured=run.colour)
    if is_stream(path):
        return StreamSink(path.open("wb", buffering=0), form, coloured=run.colour)
    settings = repr((VERSION, run.format, run.options, context)).encode()
    restarting = not run.resume and side_files(path.resolve())[1].exists()
    sink = FileSink(path, form, inputs and digest(inputs.encode(), settings), resume=run.resume)
    if restarting or sink.tally.documents:
        message = tr("resuming after {documents:,} documents", documents=sink.tally.documents)
        if restarting:
            message = tr("an unfinished run is started again; --resume would have continued it")
        report(Diagnostic("resume", message, Location(str(path)), severity="note"))
    return sink


def _cautions(run: Run, form: Format, context: Context, tally: Tally) -> Iterator[str]:
    if form.holds_labels and (lost := [label for label in context.labels if label not in form.holds_labels]):
        yield tr(
            "{format} has no tag for {lost}, so such mentions are not marked",
            format=run.format,
            lost=", ".join(lost),
        )
    if tally.facts and not run.fact_table and run.format in ("csv", "tsv", "parquet"):
        yield tr(
            "this table has only mentions; for the facts, pass --facts with one of {types}, or write XLSX",
            types=", ".join(context.fact_types),
        )
    rows = tally.facts if run.fact_table else tally.mentions
    if rows >= EXCEL_ROWS and run.format == "xlsx":
        yield tr(
            "a sheet holds {excel_rows:,} rows, so the mentions continue on further sheets",
            excel_rows=EXCEL_ROWS,
        )
    if rows >= EXCEL_ROWS and run.format in ("csv", "tsv"):
        yield tr(
            "Excel will show only the first {excel_rows:,} rows of this file; XLSX holds them all",
            excel_rows=EXCEL_ROWS,
        )
    if tally.characters > _LARGE_REPORT and run.format == "html":
        yield tr("a browser will be slow to open a report of this size")
