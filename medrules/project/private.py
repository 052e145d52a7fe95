"""The project's folders that hold patient text."""

from pathlib import Path

from medrules.files.atomic import write_atomically
from medrules.project.config import PRIVATE, Project


def private_folder(project: Project, name: str) -> Path:
    """Makes a folder that only this user and their group can read, and that git does not see."""
    folder = project.writable(f"{PRIVATE}/{name}")
    folder.mkdir(mode=0o770, parents=True, exist_ok=True)
    keep_out_of_git(project)
    return folder


def keep_out_of_git(project: Project) -> None:
    """A .gitignore inside the folder works whatever the project's own says."""
    ignore = project.writable(f"{PRIVATE}/.gitignore")
    if not ignore.exists():
        write_atomically(ignore, b"*\n")
