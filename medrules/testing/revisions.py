"""An earlier version of a project: a folder, or a git revision."""

import io
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG, find_project
from medrules.project.sources import Sources, load_sources

_SUFFIXES = (".rules", ".yaml", ".yml", CONFIG)


@contextmanager
def other_version(current: Sources, against: str) -> Iterator[Sources]:
    if Path(against).is_dir():
        yield load_sources(find_project(against), current.name)
        return
    with TemporaryDirectory(prefix="medrules-") as folder:
        _check_out(current, against, Path(folder))
        yield load_sources(find_project(folder), current.name)


def _check_out(current: Sources, revision: str, folder: Path) -> None:
    root = current.project.root
    hint = "commit the project, or pass --against a folder with the other version"
    if not shutil.which("git"):
        raise MedrulesError("git is not installed: pass --against a folder with the other version")
    tree = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    if not tree:
        raise MedrulesError(f"{revision} is neither a folder nor a git revision of {root}: {hint}")
    blobs = {}
    for entry in (
        _git(root, "ls-tree", "-r", "-z", tree.decode().strip()).decode(errors="replace").split("\0")[:-1]
    ):
        about, path = entry.split("\t", 1)
        _, kind, name = about.split()
        if (
            kind == "blob"
            and ".." not in path.split("/")
            and (path.endswith(_SUFFIXES) or path in current.digests)
        ):
            blobs[path] = name
    if CONFIG not in blobs:
        raise MedrulesError(f"{revision} has no {CONFIG} in {root}: {hint}")

    files = {}
    stream = io.BytesIO(
        _git(root, "cat-file", "--batch", given="".join(f"{blob}\n" for blob in blobs.values()))
    )
    for path in blobs:
        files[path] = stream.read(int(stream.readline().split()[2]) + 1)[:-1]
    # What git ignores, such as a licensed dictionary, has no earlier version: it is the same on both sides.
    ignored = _git(
        root, "check-ignore", "-z", "--stdin", given="".join(f"{path}\0" for path in current.digests)
    )
    for path in ignored.decode().split("\0")[:-1]:
        files.setdefault(path, (root / path).read_bytes())
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _git(root: Path, *words: str, given: str = "") -> bytes:
    return subprocess.run(
        ["git", *words], cwd=root, input=given.encode(), capture_output=True, check=False
    ).stdout
