"""`medrules augment`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import medrules
from medrules.cli.gold import add_gold_arguments, gold_files
from medrules.cli.guard import guard_output
from medrules.cli.inputs import read_options
from medrules.cli.output import emit, say
from medrules.learn.augment.options import Options
from medrules.learn.augment.output import FORMATS, format_for
from medrules.learn.augment.run import DEFAULT_METHOD, METHODS, augment
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project

_DEFAULTS = Options()
_SHARES = {
    "synonym_p": "the chance that a word is replaced by a synonym",
    "shuffle_p": "the chance that a segment is shuffled",
    "mention_p": "the chance that a mention is replaced",
    "threshold": "the tf-idf over which the language model replaces a word",
}
_COUNTS = {"copies": "of each document, by each method", "top_n": "predictions that a word is drawn from"}
_MOST = 50


def configure(parser: ArgumentParser) -> None:
    add_gold_arguments(parser)
    parser.add_argument("-o", "--output", metavar="PATH", type=Path, help="its extension picks the format")
    parser.add_argument("--format", choices=FORMATS, help="default: by -o, else medtxt")
    parser.add_argument(
        "--method", choices=METHODS, action="append", help=f"may be repeated; default: {DEFAULT_METHOD}"
    )
    parser.add_argument("--only-new", action="store_true", help="leave the original documents out")
    parser.add_argument("--seed", metavar="N", type=int, default=_DEFAULTS.seed, help="default: %(default)s")
    parser.add_argument("--wordnet", metavar="PATH", type=Path, help="Japanese WordNet, for synonym")
    parser.add_argument(
        "--model", metavar="NAME", help=f"a Hugging Face model or folder, for mlm; default: {_DEFAULTS.model}"
    )
    for names, kind, metavar in ((_COUNTS, int, "N"), (_SHARES, float, "X")):
        for name, meaning in names.items():
            default = getattr(_DEFAULTS, name)
            parser.add_argument(
                _flag(name),
                metavar=metavar,
                type=kind,
                default=default,
                help=f"{meaning}; default: {default}",
            )


def run(args: Namespace) -> int:
    for names, low, high in ((_COUNTS, 1, _MOST), (_SHARES, 0, 1)):
        for name in names:
            if not low <= getattr(args, name) <= high:
                raise MedrulesError(f"{_flag(name)} must be from {low} to {high}")
    # Naming a method's resource asks for the method.
    implied = ["synonym"] * bool(args.wordnet) + ["mlm"] * bool(args.model)
    methods = {name: METHODS[name] for name in args.method or implied or [DEFAULT_METHOD]}
    write = FORMATS[args.format or format_for(args.output)]
    files = gold_files(args)
    guard_output(args.output, find_project(args.project), [*args.gold, args.wordnet], read_options(args))
    documents = [document for file in files for document in file.documents]
    # Labels that the format cannot hold are refused before the work.
    write(documents)
    numbers = {name: getattr(args, name) for name in (*_COUNTS, *_SHARES, "seed")}
    options = Options(wordnet=args.wordnet, model=args.model or _DEFAULTS.model, **numbers)
    copies = list(augment(documents, medrules.load(args.project, args.profile), methods, options))
    emit(write(copies if args.only_new else documents + copies), args.output)
    say(f"documents: {len(documents):,} read, {len(copies):,} made by {', '.join(methods)}")
    return 0


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
