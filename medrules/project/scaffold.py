"""Starting a project: a few files of its own over a copy of the shipped pack."""

from pathlib import Path

from medrules.files.atomic import write_atomically
from medrules.files.guard import is_within
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG, PACKS, PRIVATE, bundled_root
from medrules.project.packs import SHIPPED, STARTERS, shipped_pack
from medrules.project.settings import FORMAT

SETTINGS = f"""format = {FORMAT}

# Read-only rules and lexicons, in {PACKS}/. The first wins, and your own files win over them all.
packs = ["{SHIPPED}"]

# The packs' profiles are yours too: see {PACKS}/{SHIPPED}/pack.toml. Their paths also match your own files.
# A profile here adds to the packs' profile of that name, or is a new one.
[profiles.default]
# rules = ["rules/ward/*.rules"]
# disable = ["name-of-a-rule"]
"""
CASES = "rules/cases/local.tsv"
KEEP_PACKS = f"!/{PACKS}/**\n"
_IGNORE = f"""
# Notes, results, sheets, models and the review queue hold patient text.
/{PRIVATE}/
*.ann
*.bio
*.conll
*.csv
*.gz
*.htm
*.html
*.iob
*.iob2
*.json
*.jsonl
*.model
*.ndjson
*.parquet
*.tab
*.text
*.tsv
*.txt
*.xlsm
*.xlsx
*.xml
# These are the project's own. `git add -f` adds any other file that you know to be safe.
!/rules/cases/*
!/lexicons/imported/baseline/*.gz
!/review/decisions.jsonl
{KEEP_PACKS}\
# What a stopped run leaves.
*.partial
*.partial.lock
*.resume
"""


def create_project(root: Path) -> list[Path]:
    """Returns the project's own files. No existing file is replaced, and a failed run can be repeated."""
    starters = {path: (bundled_root() / path).read_bytes() for path in STARTERS}
    starters[CASES] = b"kind\ttext\texpected\n"
    files = starters | shipped_pack().installed()
    for path in (CONFIG, ".gitignore", *files):
        if not is_within(root / path, root):
            raise MedrulesError(
                tr(
                    "{path} leads outside {root} through a link; choose another folder",
                    path=root / path,
                    root=root,
                )
            )
        # What a failed run left is the start of what this one writes.
        if path != ".gitignore" and (root / path).exists():
            left = path in files and (root / path).is_file()
            if not (left and files[path].startswith((root / path).read_bytes())):
                raise MedrulesError(tr("{path} already exists; choose another folder", path=root / path))
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    ignore = root / ".gitignore"
    ignored = ignore.read_bytes() if ignore.exists() else b""
    if _IGNORE.lstrip().encode() not in ignored:
        write_atomically(ignore, ignored + (_IGNORE if ignored else _IGNORE.lstrip()).encode())
    # The settings go last: until they are there, the folder is not a project.
    write_atomically(root / CONFIG, SETTINGS.encode())
    return list(map(Path, (CONFIG, *starters, ".gitignore")))
