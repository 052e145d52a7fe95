"""`medrules init`."""

import sys
from pathlib import Path

from click import argument

from medrules.cli.options import PATH, command
from medrules.cli.scope import Scope
from medrules.messages import tr
from medrules.project.scaffold import create_project
from medrules.text.display import printable


@command
@argument("folder", metavar="[DIR]", type=PATH, default=".")
def run(_: Scope, folder: Path) -> int:
    """Start a project from the bundled rules and lexicons, in DIR or else in this folder."""
    files = create_project(folder)
    started = tr(
        "Started a project in {folder}: {count} files of your own, and the shipped rules in packs/",
        folder=folder,
        count=len(files),
    )
    print(printable(started), file=sys.stderr)
    print(tr("Work in that folder, or pass --project. Next: medrules extract NOTES"), file=sys.stderr)
    return 0
