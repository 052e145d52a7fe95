"""`medrules train`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from medrules.cli.gold import add_gold_arguments, gold_files
from medrules.cli.guard import guard_output
from medrules.cli.inputs import read_options
from medrules.cli.output import say
from medrules.learn.tagging.model import BACKENDS, Settings, backend, save_model
from medrules.learn.tagging.training import train
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.sources import load_sources

_DEFAULTS = Settings()
_FLAIR_NUMBERS = {"hidden_size": int, "learning_rate": float, "batch_size": int, "epochs": int}


def configure(parser: ArgumentParser) -> None:
    add_gold_arguments(parser)
    parser.add_argument("-o", "--output", metavar="MODEL", type=Path, required=True, help="the file to write")
    parser.add_argument("--backend", choices=BACKENDS, default=_DEFAULTS.backend, help="default: %(default)s")
    parser.add_argument("--seed", metavar="N", type=int, default=_DEFAULTS.seed, help="default: %(default)s")
    group = parser.add_argument_group("with --backend flair")
    group.add_argument(
        "--embeddings",
        metavar="NAME",
        action="append",
        help="a Flair language model's name or file, or hf:MODEL; may be repeated; "
        f"default: {' and '.join(_DEFAULTS.embeddings)}",
    )
    for name, kind in _FLAIR_NUMBERS.items():
        flag = f"--{name.replace('_', '-')}"
        group.add_argument(flag, metavar="N", type=kind, help=f"default: {getattr(_DEFAULTS, name)}")


def run(args: Namespace) -> int:
    given = {name: value for name in _FLAIR_NUMBERS if (value := getattr(args, name)) is not None}
    if (given or args.embeddings) and args.backend != "flair":
        raise MedrulesError("embeddings and the network's settings need --backend flair")
    for name, value in given.items():
        if not 0 < value <= 10_000:
            raise MedrulesError(f"--{name.replace('_', '-')} must be over 0 and at most 10,000")
    if not 0 <= args.seed < 2**32:
        raise MedrulesError("--seed must be from 0 to 4,294,967,295")
    settings = Settings(args.backend, args.seed, tuple(args.embeddings or _DEFAULTS.embeddings), **given)
    backend(args.backend)
    files = gold_files(args)
    options = replace(read_options(args), gold=True)
    guard_output(args.output, find_project(args.project), args.gold, options, recognised=True)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    sources = load_sources(find_project(args.project), args.profile)
    model = train([document for file in files for document in file.documents], sources, settings, say)
    save_model(model, args.output)
    say(f"wrote {args.output}, for {', '.join(model.card.labels)} with profile {sources.name}")
    say("the model holds fragments of its training text: keep it as you keep that text")
    return 0
