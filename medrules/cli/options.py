"""What every command is built from, and the options that several share."""

import math
from collections.abc import Callable
from copy import copy
from inspect import cleandoc
from pathlib import Path
from typing import Any

import click

from medrules.messages import tr

Function = Callable[..., int]
# The readers say what is wrong with a file, and go on to the next.
PATH = click.Path(path_type=Path, readable=False)
# A file or folder that may also be a wildcard, or - for standard input.
NAME = click.Path(readable=False)
# The parameters that name what the rules are run on.
_INPUTS = ("inputs", "gold", "files")


class Real(click.FloatRange):
    """Click lets nan through any range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        return self.fail(tr("nan is not a number"), param, ctx) if math.isnan(number) else number


SHARE = Real(0, 1)


class SeveralValues(click.Option):
    """Takes every word up to the next option, as in `--accept a b`, and may also be repeated."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        settings["multiple"] = True
        super().__init__(*arguments, **settings)


class Command(click.Command):
    """Takes --project and --profile, which go into the `Scope`."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        for names, kind, metavar, meaning in (
            (
                ["--project", "project_folder"],
                PATH,
                "DIR",
                "default: the nearest project, else the bundled one",
            ),
            (["--profile", "named_profile"], click.STRING, "NAME", "a profile in medrules.toml"),
        ):
            self.params.append(
                click.Option(
                    names, type=kind, metavar=metavar, help=meaning, expose_value=False, callback=_set_scope
                )
            )

    def invoke(self, ctx: click.Context) -> Any:
        from medrules.cli.manifests import leaving_manifest

        ctx.obj.tell_if_elsewhere(path for name in _INPUTS for path in ctx.params.get(name) or ())
        with leaving_manifest(ctx):
            return super().invoke(ctx)

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The texts are translated only here, so that a run that shows no help does not pay for it."""
        shown = copy(self)
        shown.help = self.help and tr(cleandoc(self.help))
        shown.params, shown.add_help_option = list(map(copy, self.get_params(ctx))), False
        for param in shown.params:
            if isinstance(param, click.Option) and param.help:
                param.help = tr(param.help)
        super(Command, shown).format_help(ctx, formatter)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click gives an option one value, so a `SeveralValues` is repeated before each further one."""
        several = {name for param in self.params if isinstance(param, SeveralValues) for name in param.opts}
        words: list[str] = []
        last_option = ""
        for word in args:
            if word.startswith("-") and word != "-":
                last_option = word
            elif last_option in several and words[-1] != last_option:
                words.append(last_option)
            words.append(word)
        return super().parse_args(ctx, words)


class Group(Command, click.Group):
    command_class = Command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(tr("Commands")):
            formatter.write_dl(
                [(name, tr(summary_of(self.commands[name]))) for name in self.list_commands(ctx)]
            )


def summary_of(command: click.Command) -> str:
    """Its line in a list of commands."""
    return command.get_short_help_str(limit=90)


def _set_scope(ctx: click.Context, param: click.Parameter, value: object) -> None:
    if value is not None:
        setattr(ctx.obj, str(param.name), value)


def command(function: Function) -> Command:
    """Makes a command of a function that takes the `Scope` and its options, and returns the exit code."""
    return click.command(cls=Command)(click.pass_obj(function))


def output_option(meaning: str = "default: standard output") -> Callable[[Function], Function]:
    def unless_dash(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
        return None if path == Path("-") else path

    return click.option("-o", "--output", type=PATH, callback=unless_dash, help=meaning)


def format_option(*more: str) -> Callable[[Function], Function]:
    return click.option("--format", "form", type=click.Choice(["text", "json", *more]), default="text")


def tagger_option(purpose: str = "take spans from") -> Callable[[Function], Function]:
    return click.option(
        "--tagger", metavar="MODEL", type=PATH, help=f"{purpose} a model from `medrules train`"
    )


def at_most_one(given: dict[str, object]) -> None:
    """`given` has the value of each option of which only one may be used."""
    if len(used := [name for name, value in given.items() if value]) > 1:
        raise click.UsageError(tr("{used} and {other} cannot be used together", used=used[0], other=used[1]))
