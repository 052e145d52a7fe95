"""`medrules fmt`."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path

import msgspec

from medrules.check.formatting import format_files
from medrules.cli.inputs import report
from medrules.cli.output import emit, say
from medrules.edits.change import Change
from medrules.edits.lines import diff
from medrules.files.atomic import write_atomically
from medrules.files.guard import is_within
from medrules.project.config import find_project
from medrules.project.lock import project_lock
from medrules.text.display import printable


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", type=Path, help="default: the files of every profile")
    add("--check", action="store_true", help="change nothing; exit 1 if a file would change")
    add("--diff", action="store_true", help="the same, and show the changes")
    add("--format", choices=("text", "json"), default="text")


def run(args: Namespace) -> int:
    project = find_project(args.project)
    writes = not (args.check or args.diff)
    outside = args.paths and not any(it.resolve().is_relative_to(project.root) for it in args.paths)
    # What is outside the project is written only if the user named it, and not through a link inside.
    named = [path for path in args.paths if not Path(os.path.abspath(path)).is_relative_to(project.root)]  # noqa: PTH100
    places = [project.root, *named]
    changed, failed, total = [], [], 0
    change = Change(project)
    with project_lock(project) if writes and not outside else nullcontext():
        for file in format_files(project, args.paths):
            total += 1
            for problem in file.problems:
                report(problem)
            if file.problems:
                failed.append(file.name)
            elif file.data is not None and not any(is_within(file.path, place) for place in places):
                say(f"{file.name} leads outside the project, and is left alone")
            elif file.data is not None:
                changed.append(file.name)
                if writes and project.holds(file.path):
                    change.set_bytes(file.name, file.data)
                elif writes:
                    write_atomically(file.path, file.data)
                if args.format == "text":
                    print(printable(diff(file.name, file.before, file.after) if args.diff else file.name))
        if change.paths:
            change.commit()
    if args.format == "json":
        result = {"format": 1, "files": total, "written": writes, "changed": changed, "failed": failed}
        emit(msgspec.json.encode(result) + b"\n", None)
    done = f"{len(changed)} of {total} files {'reformatted' if writes else 'would change'}"
    say(done + (f"; {len(failed)} left alone until mended" if failed else ""))
    return 2 if failed else int(bool(changed) and not writes)
