"""The `medrules` command."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from medrules import __version__
from medrules.batch.collector import collect_seldom
from medrules.cli.click_messages import translate_click
from medrules.cli.options import Group
from medrules.cli.output import report, say
from medrules.cli.scope import Scope
from medrules.files.pipes import is_closed_pipe
from medrules.messages import tr
from medrules.messages.system import cause_of
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import printable

# Each is `run` in its module of medrules.cli, which is imported only when the command is used.
COMMANDS = {
    "init": ("init", "start a project from the bundled rules and lexicons"),
    "upgrade": ("upgrade", "show what newer packs of rules would change, then take them"),
    "pack": ("pack", "make a pack of this project, or add, remove and list its packs"),
    "extract": ("extract", "extract mentions from notes"),
    "code": ("code", "give each disease name of a list its code"),
    "cohort": ("cohort", "list the patients who have a condition"),
    "sample": ("sample", "draw notes or patients to be judged"),
    "eval": ("eval", "score the rules against labelled text"),
    "check": ("check", "find conflicts and faults in rules and lexicons"),
    "test": ("test", "run the examples in rule files and case files"),
    "fmt": ("fmt", "format rule files and lexicons"),
    "explain": ("explain", "show why each span was, or was not, extracted"),
    "diff": ("diff", "show what an edit changes on a corpus"),
    "provenance": ("provenance", "say which rules and options made an output"),
    "reproduce": ("reproduce", "make a results file again from its manifest"),
    "propose": ("propose", "suggest lexicon entries from notes"),
    "review": ("review", "accept or reject proposals"),
    "import": ("import_", "import a dictionary as a lexicon"),
    "export": ("export", "export lexicons to another system"),
    "lexicon": ("lexicon", "search, show and edit terms"),
    "audit": ("audit", "find and correct inconsistent labels"),
    "augment": ("augment", "make more labelled text from what you have"),
    "train": ("train", "train a tagger on labelled text"),
    "serve": ("serve", "open the curator's workbench in a browser"),
    "lsp": ("lsp", "run a language server for an editor"),
}
_MAX_SHOWN = 50
_COMPLETE = "_MEDRULES_COMPLETE"


class _LazyGroup(Group):
    """Its own commands are only names and summaries, for the help and for completion."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, import_module(f"medrules.cli.{COMMANDS[name][0]}").run if name else None, rest


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name, short_help=summary) for name, (_, summary) in COMMANDS.items()],
)
@click.version_option(__version__, message="medrules %(version)s")
def top_command() -> None:
    """Extract complaints and diagnoses from Japanese clinical text."""


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    collect_seldom()
    translate_click()
    # Taking the lexicons apart object by object at the end would add a tenth to a short run.
    atexit.register(gc.freeze)
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except MedrulesError as error:
        for diagnostic in error.diagnostics[:_MAX_SHOWN]:
            report(diagnostic)
        return _fail(error.message, 2)
    except OSError as error:
        if is_closed_pipe(error):
            # Python flushes stdout again on exit, which would print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        return _fail(f"{error.filename}: {cause_of(error)}" if error.filename else str(error), 2)
    except KeyboardInterrupt:
        return _fail(tr("interrupted"), 130)
    return status


def _run(words: list[str]) -> int:
    """Not Click's own `main`, which would exit, and would take over closed pipes and Ctrl-C."""
    settings: dict[str, Any] = {
        "obj": Scope(),
        "help_option_names": ["-h", "--help"],
        "max_content_width": 110,
    }
    if instruction := os.environ.get(_COMPLETE):
        from click.shell_completion import shell_complete

        return shell_complete(top_command, settings, "medrules", _COMPLETE, instruction)
    try:
        with top_command.make_context("medrules", words, **settings) as context:
            status: int = top_command.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        error.show(text := io.StringIO())
        print(printable(text.getvalue()), end="", file=sys.stderr)
        return 2
    return status


def _fail(message: str, status: int) -> int:
    say(message)
    return status
