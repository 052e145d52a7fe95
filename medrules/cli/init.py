"""`medrules init`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from medrules.project.scaffold import create_project
from medrules.text.display import printable


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, nargs="?", default=Path(), help="default: this folder"
    )


def run(args: Namespace) -> int:
    files = create_project(args.folder)
    print(printable(f"Started a project with {len(files)} files in {args.folder}"), file=sys.stderr)
    print("Work in that folder, or pass --project. Next: medrules extract NOTES", file=sys.stderr)
    return 0
