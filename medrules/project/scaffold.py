"""Starting a project as a copy of the bundled one."""

from pathlib import Path

from medrules.files.guard import is_within
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG, PRIVATE, bundled_root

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
# What a stopped run leaves.
*.partial
*.partial.lock
*.resume
"""


def create_project(root: Path) -> list[Path]:
    """Copy the bundled rules and lexicons into `root`. No existing file is replaced."""
    bundled = bundled_root()
    found = [*bundled.glob("rules/**/*.*"), *bundled.glob("lexicons/**/*.yaml")]
    files = [path.relative_to(bundled) for path in sorted(found)]
    # The settings go last: until they are there, the folder is not a project.
    files = [*(path for path in files if "imported" not in path.parts), Path(CONFIG)]
    for path in reversed(files):
        if (root / path).exists():
            raise MedrulesError(f"{root / path} already exists; choose another folder")
    for path in [*files, Path(".gitignore")]:
        if not is_within(root / path, root):
            raise MedrulesError(f"{root / path} leads outside {root} through a link; choose another folder")
    for path in files:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes((bundled / path).read_bytes())
    with (root / ".gitignore").open("a", encoding="utf-8", newline="\n") as ignore:
        ignore.write(_IGNORE if ignore.tell() else _IGNORE.lstrip())
    return files
