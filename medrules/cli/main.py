"""The `medrules` command."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from medrules import __version__
from medrules.files.pipes import is_closed_pipe
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import printable, render_diagnostic

# Each has a module in medrules.cli with `configure(parser)` and `run(args) -> int`, imported only when used.
COMMANDS = {
    "init": ("init", "start a project from the bundled rules and lexicons"),
    "extract": ("extract", "extract mentions from notes"),
    "eval": ("eval", "score the rules against labelled text"),
    "check": ("check", "find conflicts and faults in rules and lexicons"),
    "test": ("test", "run the examples in rule files and case files"),
    "fmt": ("fmt", "format rule files and lexicons"),
    "explain": ("explain", "show why each span was, or was not, extracted"),
    "diff": ("diff", "show what an edit changes on a corpus"),
    "propose": ("propose", "suggest lexicon entries from notes"),
    "review": ("review", "accept or reject proposals"),
    "import": ("import_", "import a dictionary as a lexicon"),
    "export": ("export", "export lexicons to another system"),
    "lexicon": ("lexicon", "search, show and edit terms"),
    "audit": ("audit", "find and correct inconsistent labels"),
    "augment": ("augment", "make more labelled text from what you have"),
    "train": ("train", "train a tagger on labelled text"),
    "serve": ("serve", "open the curator's workbench in a browser"),
}
_MAX_SHOWN = 50


def build_parser(command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="medrules", description="Extract complaints and diagnoses from Japanese clinical text."
    )
    parser.add_argument("--version", action="version", version=f"medrules {__version__}")
    add_shared(parser, None, None)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        sub = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if name == command:
            module = import_module(f"medrules.cli.{module_name}")
            add_shared(sub, argparse.SUPPRESS, argparse.SUPPRESS)
            module.configure(sub)
            sub.set_defaults(run=module.run)
    return parser


def add_shared(parser: argparse.ArgumentParser, project: str | None, profile: str | None) -> None:
    parser.add_argument(
        "--project", metavar="DIR", default=project, help="default: the nearest project, else the bundled one"
    )
    parser.add_argument("--profile", metavar="NAME", default=profile, help="a profile in medrules.toml")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Lexicons are many long-lived objects, which the collector would otherwise scan again and again.
    gc.set_threshold(500_000, 20, 100)
    # Nor is it worth taking them apart one by one when the process ends.
    atexit.register(gc.freeze)
    options = ("--project", "--profile")
    named = (word for word, before in zip(words, ["", *words], strict=False) if before not in options)
    args = build_parser(next((word for word in named if word in COMMANDS), None)).parse_args(words)
    args.named_profile, args.profile = args.profile, args.profile or "default"
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except MedrulesError as error:
        for diagnostic in error.diagnostics[:_MAX_SHOWN]:
            print(render_diagnostic(diagnostic), file=sys.stderr)
        return _fail(error.message, 2)
    except OSError as error:
        if is_closed_pipe(error):
            # Python flushes stdout again on exit, which would print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return status


def _fail(message: str, status: int) -> int:
    print(f"medrules: {printable(message)}", file=sys.stderr)
    return status
