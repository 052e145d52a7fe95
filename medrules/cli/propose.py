"""`medrules propose`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from medrules.cli.guard import guard_output
from medrules.cli.inputs import Inputs, add_input_arguments
from medrules.cli.output import emit
from medrules.cli.proposal_view import listing, rounds_table
from medrules.cli.tagger import add_tagger_argument, load_tagged
from medrules.engine.extractor import Extractor
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.propose import journal, queue
from medrules.propose.bootstrap import LEAST_CONFIDENCE, TOP, Result, propose
from medrules.propose.espresso import Settings

# Reading takes about this share of a run; the steps after it fill the rest of the bar.
_READING = 0.7


def configure(parser: ArgumentParser) -> None:
    add_input_arguments(parser, required=False)
    parser.add_argument("--top", metavar="N", type=_within(1, 10_000), default=TOP, help=f"default: {TOP}")
    parser.add_argument("--format", choices=("text", "jsonl", "json"), help="default: by -o, else text")
    parser.add_argument("-o", "--output", metavar="PATH", type=Path, help="write the proposals to this file")
    parser.add_argument("--no-queue", action="store_true", help="only print; keep nothing for `review`")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress and no figures")
    add_tagger_argument(parser, "propose terms that the rules miss, found by")
    group = parser.add_argument_group("bootstrapping")
    group.add_argument(
        "--rounds", metavar="N", type=_within(1, 50), default=Settings().rounds, help="default: 3"
    )
    group.add_argument("--template", metavar="NAME", help="default: the first that no other extends")
    group.add_argument(
        "--min-confidence", metavar="P", type=_share, help=f"from 0 to 1; default: {LEAST_CONFIDENCE}"
    )


def _within(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most:,}")
        return int(text)

    return number


def _share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError("must be from 0 to 1")
    return float(text)


def run(args: Namespace) -> int:
    project = find_project(args.project)
    queued = not (args.no_queue or project.read_only)
    if queued:
        journal.finish(project)
        # A queue that cannot be read should stop the run now, not at its end.
        queue.read_queue(project)
    extractor = Extractor(load_sources(project, args.profile))
    inputs = Inputs(args)
    output = None if str(args.output) == "-" else args.output
    guard_output(output, project, [*inputs.paths, args.tagger], inputs.options)
    _check_output(output)
    result = _with_progress(extractor, list(inputs), args)
    if queued:
        queue.enqueue(project, result.proposals, result.corpus)
    if result.rounds and not args.quiet:
        print(rounds_table(result.rounds), file=sys.stderr)
    _write(result, args)
    if not args.quiet:
        print(f"medrules: {_summary(result, inputs.read, queued, args.no_queue)}", file=sys.stderr)
    return inputs.finish()


def _check_output(output: Path | None) -> None:
    if output and output.suffix.lower() in (".xlsx", ".csv", ".tsv"):
        raise MedrulesError(f"for a sheet, leave out -o and then run `medrules review --export {output}`")


def _with_progress(extractor: Extractor, documents: list[Document], args: Namespace) -> Result:
    console = Console(stderr=True)
    columns = TextColumn("{task.description:17}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    characters = sum(len(document.text) for document in documents) or 1
    with Progress(
        *columns, console=console, transient=True, disable=args.quiet or not console.is_terminal
    ) as bar:
        task = bar.add_task("reading", total=1)

        def counted() -> Iterator[Document]:
            for document in documents:
                yield document
                bar.advance(task, _READING * len(document.text) / characters)

        def on_step(step: str) -> None:
            bar.update(task, description=step, advance=(1 - _READING) / (args.rounds + 3))

        if args.tagger:
            from medrules.learn.tagging.proposals import propose_from_tagger

            options = {"top": args.top, "least": args.min_confidence, "template": args.template}
            return propose_from_tagger(extractor, load_tagged(args, None), counted(), **options)
        return propose(
            extractor,
            counted(),
            top=args.top,
            least=args.min_confidence,
            template=args.template,
            settings=Settings(rounds=args.rounds),
            on_step=on_step,
        )


def _write(result: Result, args: Namespace) -> None:
    output = None if str(args.output) == "-" else args.output
    name = args.format or (output.suffix.lower().lstrip(".") if output else "text")
    if name == "jsonl":
        text = "".join(msgspec.json.encode(proposal).decode() + "\n" for proposal in result.proposals)
    elif name == "json":
        text = msgspec.json.encode({"rounds": result.rounds, "proposals": result.proposals}).decode() + "\n"
    else:
        text = listing(result.proposals) + "\n" if result.proposals else ""
    emit(text.encode(), output)
    sys.stdout.flush()


def _summary(result: Result, documents: int, queued: bool, by_choice: bool) -> str:
    count = len(result.proposals)
    text = f"{count:,} proposal{'s' * (count != 1)} from {documents:,} document{'s' * (documents != 1)}"
    if result.rounds and not result.rounds[0].seeds:
        return f"{text}. No lexicon term was found to start from: import a dictionary, or give more text"
    if queued or by_choice:
        return text + (". Next: medrules review" if queued and count else "")
    return f"{text}. To review them, start a project with `medrules init DIR` and run this there"
