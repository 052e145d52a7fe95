"""What every page needs to know, asked for every second or two."""

from contextlib import suppress

from msgspec import Struct

from medrules.check.load_errors import root_causes
from medrules.edits import history
from medrules.messages import language
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.version import VERSION
from medrules.project.cache import digest
from medrules.project.config import CONFIG, Project
from medrules.propose import queue
from medrules.propose.log import LOG
from medrules.web import files
from medrules.web.sections import section_titles
from medrules.web.workbench import Texts, Visit

_SHOWN = 20
_PROBLEMS = 3


class Nothing(Struct):
    pass


class Known(Struct):
    stamp: str = ""


def state(visit: Visit, known: Known) -> object:
    """None while nothing has changed since `known`. It answers even when medrules.toml is broken."""
    workbench = visit.workbench
    errors: list[Diagnostic] = []
    listed: dict[str, str] = {}
    try:
        listed = files.listed(visit.project, visit.profile)
    except MedrulesError as error:
        errors += error.diagnostics or [Diagnostic("invalid-config", error.message, Location(CONFIG))]
    project = workbench.project
    versions = [texts.version for texts in workbench.texts.values()]
    stamp = digest(repr([visit.profile, language(), versions, _times(project, list(listed))]).encode())
    if stamp == known.stamp:
        return None
    waiting = 0
    # The Review page reports a queue that cannot be read.
    with suppress(MedrulesError):
        waiting = len(queue.pending(project))
    faults = errors or root_causes(visit.saved)
    return {
        "stamp": stamp,
        "version": VERSION,
        "project": project.root.name,
        "read_only": project.read_only,
        "profile": visit.profile,
        "profiles": list(project.config.profiles),
        "labels": project.config.labels,
        "files": listed,
        "sections": {} if errors else section_titles(visit.saved.rules),
        "errors": faults[:_SHOWN],
        "error_count": len(faults),
        "waiting": waiting,
        "texts": {kind: _summary(texts) for kind, texts in workbench.texts.items()},
    }


def _times(project: Project, paths: list[str]) -> list[object]:
    watched = [project.root / path for path in (CONFIG, LOG, history.FOLDER, *paths)] + [
        queue.folder(project)
    ]
    times: list[object] = []
    for path in watched:
        with suppress(OSError):
            status = path.stat()
            times.append((str(path), status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    return times


def _summary(texts: Texts) -> object:
    return {
        "names": texts.names[:_SHOWN],
        "files": len(texts.names),
        "documents": len(texts.documents),
        "failed": sum(problem.severity == "error" for problem in texts.problems),
        "problems": texts.problems[:_PROBLEMS],
        "problem_count": len(texts.problems),
    }
