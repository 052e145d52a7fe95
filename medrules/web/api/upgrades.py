"""Bringing in what is made elsewhere: newer packs, and masters and other dictionaries."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from medrules.edits.change import Change
from medrules.exchange.imports import IMPORTERS
from medrules.exchange.imports.base import Options
from medrules.exchange.imports.report import report_lines
from medrules.exchange.imports.update import importing
from medrules.lexicon.codes import by_system
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.packs import edited_files
from medrules.upgrade.available import newer_packs
from medrules.upgrade.plan import planned
from medrules.upgrade.preview import plan_lines
from medrules.web.api import changes
from medrules.web.api.state import Nothing
from medrules.web.api.uploads import File
from medrules.web.drafts import Draft
from medrules.web.workbench import Visit

_SHOWN = 10
# A corpus is patients' text, which the workbench never puts on the disk.
KINDS = {
    kind: {"named": not importer.fixed_name, "has_columns": "columns" in importer.options}
    for kind, importer in IMPORTERS.items()
    if kind != "corpus"
}


class Dictionary(File):
    """`term`, `standard_name` and `code` name columns."""

    kind: str
    lexicon: str = ""
    label: str = ""
    term: str = ""
    standard_name: str = ""
    code: str = ""
    force: bool = False


def upgrade(visit: Visit, _: Nothing) -> object:
    project = visit.project
    packs, said = newer_packs(project)
    if not (packs or edited_files(project)):
        said.append(tr("the packs are up to date") if project.packs else tr("this project has no packs"))
        return changes.offer(visit, Draft(Change(project), "upgrade", "", said))
    with planned(project, packs) as plan:
        said += (line.strip("\n") for line in plan_lines(plan, visit.profile, _SHOWN))
        return changes.offer(visit, Draft(plan.change, "upgrade", plan.packs, said))


def import_(visit: Visit, file: Dictionary) -> object:
    if file.kind not in KINDS:
        raise MedrulesError(tr("the workbench cannot import as {kind}", kind=file.kind))
    columns = {role: name for role, name in (("term", file.term), ("name", file.standard_name)) if name}
    options = Options(
        name=file.lexicon or None,
        label=file.label or None,
        columns=columns,
        codes=by_system([file.code] if file.code else []),
        force=file.force,
    )
    with TemporaryDirectory(prefix="medrules-") as folder:
        # The importers take the format, the release and the lexicon's name from the file's.
        path = Path(folder, re.sub(r'[\x00-\x1f<>:"|?*]', "_", file.base_name).strip(". ") or "dictionary")
        path.write_bytes(file.data)
        try:
            change, report = importing(visit.saved, [path], file.kind, options)
        except MedrulesError as error:
            raise MedrulesError(error.message.replace(str(path), path.name), error.diagnostics) from None
    said = [*report_lines(report, _SHOWN)]
    if not report.changes_files:
        said.append(tr("{path} is up to date", path=report.path))
    return changes.offer(visit, Draft(change, "import", report.file, said))
