"""`medrules fmt`."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from click import argument, option

from medrules.check.formatting import format_files
from medrules.cli.options import PATH, command, format_option
from medrules.cli.output import report, say, show
from medrules.cli.scope import Scope
from medrules.edits.change import Change
from medrules.edits.lines import diff
from medrules.files.atomic import write_atomically
from medrules.files.guard import is_within
from medrules.messages import tr
from medrules.project.lock import project_lock
from medrules.text.display import printable


@command
@argument("paths", type=PATH, nargs=-1)
@option("--check", is_flag=True, help="change nothing; exit 1 if a file would change")
@option("--diff", "show_diff", is_flag=True, help="the same, and show the changes")
@format_option()
def run(scope: Scope, paths: Sequence[Path], check: bool, show_diff: bool, form: str) -> int:
    """Format rule files and lexicons: PATHS, or else the files of every profile."""
    project = scope.project
    writes = not (check or show_diff)
    outside = paths and not any(path.resolve().is_relative_to(project.root) for path in paths)
    # What is outside the project is written only if the user named it, and not through a link inside.
    named = [path for path in paths if not Path(os.path.abspath(path)).is_relative_to(project.root)]  # noqa: PTH100
    places = [project.root, *named]
    changed, failed, total = [], [], 0
    change = Change(project)
    with project_lock(project) if writes and not outside else nullcontext():
        for file in format_files(project, paths):
            total += 1
            for problem in file.problems:
                report(problem)
            if file.problems:
                failed.append(file.name)
            elif file.data is not None and not any(is_within(file.path, place) for place in places):
                say(tr("{file} leads outside the project, and is left alone", file=file.name))
            elif file.data is not None:
                changed.append(file.name)
                if writes and project.holds(file.path):
                    change.set_bytes(file.name, file.data)
                elif writes:
                    write_atomically(file.path, file.data)
                if form == "text":
                    print(printable(diff(file.name, file.before, file.after) if show_diff else file.name))
        if change.paths:
            change.commit()
    show(form, {"format": 1, "files": total, "written": writes, "changed": changed, "failed": failed}, ())
    if writes:
        done = tr("{count} of {total} files reformatted", count=len(changed), total=total)
    else:
        done = tr("{count} of {total} files would change", count=len(changed), total=total)
    say(done + (tr("; {count} left alone until mended", count=len(failed)) if failed else ""))
    return 2 if failed else int(bool(changed) and not writes)
