"""`medrules propose`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from click import Choice, IntRange, argument, option
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from medrules.cli.guard import guard_output
from medrules.cli.inputs import Inputs, reading_options
from medrules.cli.options import NAME, SHARE, at_most_one, command, output_option, tagger_option
from medrules.cli.output import emit, report, say
from medrules.cli.proposal_view import listing, rounds_table
from medrules.cli.scope import Scope
from medrules.corpus.source import ReadOptions
from medrules.messages import tr, trn
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.propose import journal, queue
from medrules.propose.bootstrap import LEAST_CONFIDENCE, TOP, Result, propose
from medrules.propose.corrections import propose_corrections
from medrules.propose.espresso import Settings
from medrules.study.judged import first_readings, is_judged, read_all

# Reading takes about this share of a run; the steps after it fill the rest of the bar.
_READING = 0.7


@command
@argument("names", metavar="[INPUT]...", type=NAME, nargs=-1)
@option("--top", metavar="N", type=IntRange(1, 10_000), default=TOP, show_default=True)
@option("--format", "form", type=Choice(["text", "jsonl", "json"]), help="default: by -o, else text")
@output_option("write the proposals to this file")
@option("--no-queue", is_flag=True, help="only print; keep nothing for `review`")
@option("-q", "--quiet", is_flag=True, help="no progress and no figures")
@tagger_option("propose terms that the rules miss, found by")
@option("--rounds", metavar="N", type=IntRange(1, 50), default=Settings().rounds, show_default=True)
@option("--template", metavar="NAME", help="default: the first that no other extends")
@option("--min-confidence", "least", metavar="P", type=SHARE, help=f"default: {LEAST_CONFIDENCE}")
@option("--corrections", is_flag=True, help="INPUT is labelled: propose what would mend the errors on it")
@reading_options
def run(
    scope: Scope,
    names: Sequence[str],
    form: str | None,
    output: Path | None,
    no_queue: bool,
    quiet: bool,
    tagger: Path | None,
    rounds: int,
    corrections: bool,
    options: ReadOptions,
    **choice: Any,
) -> int:
    """Suggest lexicon entries from notes. INPUT is files, folders, or - for standard input."""
    project = scope.project
    queued = not (no_queue or project.read_only)
    if queued:
        journal.finish(project)
        # A queue that cannot be read should stop the run now, not at its end.
        queue.read_queue(project)
    extractor = scope.extractor()
    inputs = Inputs(names, options)
    guard_output(output, project, [*inputs.paths, tagger], options)
    if output and output.suffix.lower() in (".xlsx", ".csv", ".tsv"):
        raise MedrulesError(
            tr("for a sheet, leave out -o and then run `medrules review --export {output}`", output=output)
        )
    corrections = corrections or any(is_judged(Path(name)) for name in names)
    at_most_one({"--tagger": tagger, tr("--corrections or a judged sample"): corrections})
    with _progress([] if corrections else list(inputs), rounds, quiet) as (documents, on_step):
        if corrections:
            notes = first_readings(read_all(inputs.paths, options, report))
            result, inputs.read = propose_corrections(extractor, notes, choice["top"]), len(notes)
        elif tagger:
            from medrules.learn.tagging.proposals import propose_from_tagger

            result = propose_from_tagger(extractor, scope.tagged(tagger, None), documents, **choice)
        else:
            result = propose(
                extractor, documents, settings=Settings(rounds=rounds), on_step=on_step, **choice
            )
    if queued:
        queue.enqueue(project, result.proposals, result.corpus)
    if result.rounds and not quiet:
        print(*rounds_table(result.rounds), sep="\n", file=sys.stderr)
    _write(result, form, output)
    if not quiet:
        say(_summary(result, inputs.read, queued, no_queue))
    return inputs.finish()


@contextmanager
def _progress(
    documents: list[Document], rounds: int, quiet: bool
) -> Iterator[tuple[Iterator[Document], Callable[[str], None]]]:
    """The documents, which move a bar as they are read, and what moves it at each later step."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description:17}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    characters = sum(len(document.text) for document in documents) or 1
    with Progress(*columns, console=console, transient=True, disable=quiet or not console.is_terminal) as bar:
        task = bar.add_task("reading", total=1)

        def counted() -> Iterator[Document]:
            for document in documents:
                yield document
                bar.advance(task, _READING * len(document.text) / characters)

        def on_step(step: str) -> None:
            bar.update(task, description=step, advance=(1 - _READING) / (rounds + 3))

        yield counted(), on_step


def _write(result: Result, form: str | None, output: Path | None) -> None:
    name = form or (output.suffix.lower().lstrip(".") if output else "text")
    if name == "jsonl":
        text = "".join(msgspec.json.encode(proposal).decode() + "\n" for proposal in result.proposals)
    elif name == "json":
        text = msgspec.json.encode({"rounds": result.rounds, "proposals": result.proposals}).decode() + "\n"
    else:
        text = "\n".join([*listing(result.proposals), ""]) if result.proposals else ""
    emit(text.encode(), output)
    sys.stdout.flush()


def _summary(result: Result, documents: int, queued: bool, by_choice: bool) -> str:
    count = len(result.proposals)
    text = trn(
        "{count:,} proposal from {documents}",
        "{count:,} proposals from {documents}",
        count,
        documents=trn("{count:,} document", "{count:,} documents", documents),
    )
    if result.rounds and not result.rounds[0].seeds:
        return tr(
            "{text}. No lexicon term was found to start from: import a dictionary, or give more text",
            text=text,
        )
    if queued or by_choice:
        return text + (tr(". Next: medrules review") if queued and count else "")
    return tr(
        "{text}. To review them, start a project with `medrules init DIR` and run this there", text=text
    )
