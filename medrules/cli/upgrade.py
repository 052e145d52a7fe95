"""`medrules upgrade`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import wraps

from click import IntRange, argument, option

from medrules.cli.inputs import Inputs, reading_options
from medrules.cli.options import NAME, Function, command, format_option
from medrules.cli.output import say, write_report
from medrules.cli.scope import Scope
from medrules.corpus.source import ReadOptions
from medrules.messages import tr
from medrules.project.packs import SHIPPED, Pack, edited_files
from medrules.upgrade.available import newer_packs
from medrules.upgrade.plan import NOTES, planned, undo
from medrules.upgrade.preview import preview, preview_lines


@dataclass(frozen=True)
class Asking:
    """How a change of packs is shown and agreed to."""

    notes: Sequence[str]
    options: ReadOptions
    yes: bool
    limit: int
    form: str


def asking_options(function: Function) -> Function:
    @argument("notes", metavar="[NOTES]...", type=NAME, nargs=-1)
    @option("-y", "--yes", is_flag=True, help="do not ask")
    @option(
        "--limit", metavar="N", type=IntRange(0), default=10, show_default=True, help="shown of each kind"
    )
    @format_option()
    @reading_options
    @wraps(function)
    def gathering(
        scope: Scope,
        notes: Sequence[str],
        options: ReadOptions,
        yes: bool,
        limit: int,
        form: str,
        **others: object,
    ) -> int:
        scope.tells_news = False
        return function(scope, asking=Asking(notes, options, yes, limit, form), **others)

    return gathering


@command
@asking_options
@option(
    "--undo", "take_back", is_flag=True, help="take back the last upgrade, or the last `pack add` or `remove`"
)
def run(scope: Scope, asking: Asking, take_back: bool) -> int:
    """Show what newer packs would change, then take them. NOTES are notes or labelled text to try them on."""
    project = scope.project
    project.require_writable()
    if take_back:
        undo(project)
        say(tr("the last upgrade is taken back"))
        return 0
    packs, problems = newer_packs(project)
    for problem in problems:
        say(problem)
    if packs or edited_files(project):
        return change_packs(scope, asking, packs)[0]
    say(
        tr("the packs are up to date")
        if project.packs
        else tr("this project has no packs; see `medrules pack add {shipped}`", shipped=SHIPPED)
    )
    return 0


def change_packs(
    scope: Scope, asking: Asking, packs: Sequence[Pack], without: Sequence[str] = ()
) -> tuple[int, bool]:
    """The exit code, and whether the change was made."""
    inputs = Inputs(asking.notes, asking.options) if asking.notes else None
    with planned(scope.project, packs, without) as plan:
        found = preview(plan, scope.profile, inputs)
        write_report(None, asking.form, found, preview_lines(found, asking.limit))
        sys.stdout.flush()
        status = inputs.finish() if inputs else 0
        if not (asking.yes or _agrees()):
            say(tr("nothing was changed; answer y, or pass --yes, to go ahead"))
            return status, False
        plan.commit()
    see = tr("; {notes} says what became of your edits", notes=NOTES) if NOTES in plan.versions else ""
    say(tr("done{see}. `medrules upgrade --undo` takes it back", see=see))
    return status, True


def _agrees() -> bool:
    print("\n" + tr("Go ahead? [y/N] "), end="", file=sys.stderr, flush=True)
    try:
        return sys.stdin.readline().strip().lower() in ("y", "yes", "ｙ", "はい")
    except (OSError, ValueError):
        return False
