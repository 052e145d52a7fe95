"""The Rules page's unsaved text. These routes answer even while medrules.toml is broken."""

from msgspec import Struct
from msgspec.structs import asdict

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.web.api.state import Nothing
from medrules.web.unsaved import Shelf, Unsaved, following_renames
from medrules.web.workbench import Visit


class Replacement(Struct):
    """`new` takes the place of the versions that `old` names."""

    owner: str
    old: list[str] = []
    new: Unsaved | None = None


def listing(visit: Visit, _: Nothing) -> object:
    project, shelf = visit.workbench.project, _shelf(visit)
    versions = [
        {"id": id_, **asdict(following_renames(project, unsaved))}
        for id_, unsaved in shelf.versions().items()
    ]
    return {"owner": shelf.owner, "edition": shelf.edition(), "versions": versions}


def keep(visit: Visit, asked: Replacement) -> str:
    """The id of the new version, if there is one."""
    shelf = _shelf(visit)
    # A tab can outlive its server, and the next one on that port may serve another project.
    if asked.owner != shelf.owner:
        raise MedrulesError(tr("this tab was opened for another project or another curator"))
    id_ = shelf.keep(asked.new) if asked.new else ""
    shelf.drop(old for old in asked.old if old != id_)
    return id_


def _shelf(visit: Visit) -> Shelf:
    return Shelf(visit.workbench.project, visit.workbench.reviewer)
