"""The one check on every option that names an output. It runs before the work, so a slip costs no wait."""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from medrules.corpus import limits
from medrules.corpus.readers.brat import partner
from medrules.corpus.reading import STDIN, find_files
from medrules.corpus.results import holds_results
from medrules.corpus.source import ReadOptions
from medrules.corpus.tables import read_rows
from medrules.files.guard import STANDARD_INPUT, STANDARD_OUTPUT, File, is_stream, is_within, refuse_replacing
from medrules.messages import deferred, tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import CONFIG, Project, find_project, nearest_root
from medrules.project.kinds import LEXICON_SUFFIXES, RULE_SUFFIXES, is_project_file
from medrules.study.words import meant

_SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")


def guard_output(
    output: Path | None,
    project: Project,
    inputs: Iterable[str | Path | None] = (),
    options: ReadOptions | None = None,
    *,
    side_files: Sequence[Path] = (),
    is_folder: bool = False,
    recognised: bool = False,
    discard_decisions: bool = False,
) -> None:
    """Raise if writing `output` would cost the user a file. None stands for standard output.

    `side_files` are written along with it. A `recognised` output can be told from notes afterwards, and so
    may stand in an input folder.
    """
    if output and is_stream(output):
        return
    # A text may hold wildcards. A path that leads nowhere is reported by whatever reads it.
    names = [str(path) for path in inputs if isinstance(path, str) or (path and path.exists())]
    written: list[File] = [output, *side_files] if output else [STANDARD_OUTPUT]
    refuse_replacing(written, _files_read(names, options or ReadOptions()), deferred("an input"))
    if output is None:
        return
    if output.is_dir() and not is_folder:
        raise MedrulesError(tr("{output} is a folder: name a file", output=output))
    for folder in map(Path, names):
        if folder.is_dir() and is_within(output, folder):
            if not recognised:
                raise MedrulesError(
                    tr(
                        "{output} is in the input folder {folder}, where it could be taken for an input: "
                        "write it elsewhere",
                        output=output,
                        folder=folder,
                    )
                )
            if output.exists() and not (holds_results(output) or _is_model(output)):
                raise MedrulesError(
                    tr(
                        "{output} is a file of the input folder {folder}: write to another file",
                        output=output,
                        folder=folder,
                    )
                )
    if _belongs_to_a_project(output, project):
        raise MedrulesError(
            tr("{output} is a file of the project, or would become one: write to another file", output=output)
        )
    if not discard_decisions and _holds_decisions(output):
        raise MedrulesError(
            tr("{output} is a sheet with decisions filled in: write to another file", output=output)
        )


def _files_read(names: list[str], options: ReadOptions) -> Iterator[File]:
    for found in find_files(names, options):
        if found == STDIN:
            yield STANDARD_INPUT
        elif isinstance(found, str):
            yield Path(found)
            yield from filter(None, [partner(found, ".ann")])


def _belongs_to_a_project(output: Path, project: Project) -> bool:
    """To the project in use, or to the one that `output` lies in."""
    target = output.resolve()
    if target.name == CONFIG or (target.exists() and target.suffix in (*RULE_SUFFIXES, *LEXICON_SUFFIXES)):
        return True
    root = nearest_root(target.parent)
    around = [find_project(root)] if root and root != project.root else []
    return any(is_project_file(owner, target) for owner in [project, *around])


def _is_model(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return "model.json" in archive.namelist()
    return False


def _holds_decisions(path: Path) -> bool:
    """Whether it is one of medrules' sheets, in which someone has begun to answer."""
    if path.suffix.lower() not in _SHEETS or not path.is_file() or holds_results(path):
        return False
    at = None
    try:
        rows = read_rows(path)
        for row in islice(rows, limits.ROWS_ABOVE_HEADER + 1):
            names = [meant(cell) for cell in row.cells]
            if {"id", "decision"} <= set(names) or "verdict" in names:
                at = names.index("verdict" if "verdict" in names else "decision")
                return any("".join(row.cells[at : at + 1]).strip() for row in rows)
    except MedrulesError:
        # The answers may stand below a row that cannot be read.
        return at is not None
    return False
