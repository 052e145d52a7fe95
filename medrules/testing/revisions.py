"""An earlier version of a project: a folder, a ruleset that made some results, or a git revision."""

import io
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from medrules.batch.manifest import manifest_path, read_manifest
from medrules.corpus.results import ruleset_in
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG, PACK_CONFIG, find_project
from medrules.project.copies import temporary_project
from medrules.project.history import recall
from medrules.project.sources import Sources, load_sources

_SUFFIXES = (".rules", ".yaml", ".yml", CONFIG, PACK_CONFIG)


@contextmanager
def other_version(current: Sources, against: str) -> Iterator[Sources]:
    """A ruleset comes with the profile that it was, and any other version has that of `current`."""
    path = Path(against)
    if path.is_dir() and not manifest_path(path.resolve()).exists():
        yield load_sources(find_project(against), current.name)
        return
    profile, ruleset = current.name, ruleset_of(against)
    if ruleset in (current.ruleset, current.revision):
        yield current
        return
    if ruleset:
        provenance, files = recall(current.project, ruleset)
        profile = provenance.profile
    else:
        files = _check_out(current, against)
    with temporary_project(files) as project:
        yield load_sources(project, profile)


def ruleset_of(name: str) -> str | None:
    """The hash that `name` is, or that the results or the manifest of that name hold."""
    path = Path(name)
    if not path.exists():
        return name if re.fullmatch("[0-9a-f]{16}", name) else None
    if found := ruleset_in(path):
        return found
    with suppress(MedrulesError):
        return read_manifest(path.resolve()).ruleset
    raise MedrulesError(tr("{name} names no ruleset, and has no manifest beside it", name=name))


def _check_out(current: Sources, revision: str) -> dict[str, bytes]:
    root = current.project.root
    hint = tr("commit the project, or pass --against a results file or a folder with the other version")
    if not shutil.which("git"):
        raise MedrulesError(tr("git is not installed: pass --against a results file, or a project folder"))
    tree = _git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    if not tree:
        raise MedrulesError(
            tr(
                "{revision} is neither a folder nor a git revision of {root}: {hint}",
                revision=revision,
                root=root,
                hint=hint,
            )
        )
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
        raise MedrulesError(
            tr(
                "{revision} has no {config} in {root}: {hint}",
                revision=revision,
                config=CONFIG,
                root=root,
                hint=hint,
            )
        )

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
    return files


def _git(root: Path, *words: str, given: str = "") -> bytes:
    return subprocess.run(
        ["git", *words], cwd=root, input=given.encode(), capture_output=True, check=False
    ).stdout
