"""`medrules pack`."""

from datetime import date
from pathlib import Path

import click
from click import argument, option

from medrules.cli.guard import guard_output
from medrules.cli.options import PATH, Group, format_option
from medrules.cli.output import say, show
from medrules.cli.scope import Scope
from medrules.cli.upgrade import Asking, asking_options, change_packs
from medrules.files.atomic import write_atomically
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.project.packs import SHIPPED, make_pack, read_pack, same_content, shipped_pack, write_folder
from medrules.upgrade.available import newer_packs, newer_shipped, remember_origin


@click.group(cls=Group)
def run() -> None:
    """Make a pack of this project, or add, remove and list its packs."""


@run.command("make")
@argument("target", metavar="ZIP_OR_DIR", type=PATH)
@option("--name", help="default: the name of ZIP_OR_DIR")
@option("--version", "label", help="default: today's date. A hash of the content is added to it")
@option("--with-imported", is_flag=True, help="put imported dictionaries in too, if their licences allow it")
@click.pass_obj
def _make(scope: Scope, target: Path, name: str | None, label: str | None, with_imported: bool) -> int:
    """Make a pack of the project's own rules, lexicons, cases and settings."""
    project, is_zip = scope.project, target.suffix.lower() == ".zip"
    name = name or (target.stem if is_zip else target.resolve().name)
    if name == SHIPPED or name in project.config.packs:
        raise MedrulesError(tr("{name} is the name of another pack: choose one with --name", name=name))
    guard_output(target, project, is_folder=not is_zip)
    if errors := scope.sources().diagnostics:
        raise MedrulesError(tr("mend profile {profile} first", profile=scope.profile), errors)
    pack = make_pack(project, name, label or str(date.today()), imported=with_imported)
    earlier = read_pack(target) if target.is_file() or (target.exists() and any(target.iterdir())) else None
    if is_zip:
        write_atomically(target, pack.zipped())
    else:
        write_folder(pack, target, earlier)
    say(
        tr(
            "wrote the pack {name} {version}, with {count} files, to {target}",
            name=name,
            version=pack.contents.version,
            count=len(pack.contents.files),
            target=target,
        )
    )
    return 0


@run.command("add")
@argument("source", metavar="ZIP_OR_DIR", type=PATH)
@click.pass_obj
@asking_options
def _add(scope: Scope, source: Path, asking: Asking) -> int:
    """Add a pack, or take another version of one. `medrules` is the shipped pack."""
    project = scope.project
    pack = shipped_pack() if str(source) == SHIPPED else read_pack(source)
    name = pack.contents.name
    status, made = 0, True
    if any(copy.name == name and same_content(copy, pack.contents) for copy in project.packs):
        say(tr("the project has this version of {name} already", name=name))
    else:
        # A format 1 project is migrated on the way, and comes to the shipped pack as it is now.
        shipped = newer_shipped(project) if not project.packs and name != SHIPPED else None
        status, made = change_packs(scope, asking, [pack, *filter(None, [shipped])])
    if made and name != SHIPPED:
        remember_origin(project, name, source)
    return status


@run.command("remove")
@argument("name")
@click.pass_obj
@asking_options
def _remove(scope: Scope, name: str, asking: Asking) -> int:
    """Take a pack out of the project."""
    if name not in scope.project.config.packs:
        raise MedrulesError(
            tr(
                "the project has no pack {name}; {hint}",
                name=name,
                hint=suggest(name, scope.project.config.packs),
            )
        )
    return change_packs(scope, asking, [], [name])[0]


@run.command("list")
@format_option()
@click.pass_obj
def _list(scope: Scope, form: str) -> int:
    """List the project's packs, the one that wins first."""
    newer = {pack.contents.name: pack.contents.version for pack in newer_packs(scope.project)[0]}
    rows = [
        {"name": pack.name, "version": pack.version, "newer": newer.get(pack.name)}
        for pack in scope.project.packs
    ]
    lines = [
        f"{row['name']} {row['version']}"
        + (tr(" ({row} is available)", row=row["newer"]) if row["newer"] else "")
        for row in rows
    ]
    show(form, rows, lines or [tr("The project has no packs.")])
    return 0
