"""Starting a rule file, a lexicon or a case file where a profile will read it."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import Literal

from medrules.dsl.rules import FORMAT
from medrules.edits import settings
from medrules.edits.change import Change
from medrules.lexicon import model
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import DISEASE

Kind = Literal["rules", "lexicons", "cases"]

_LEXICON = f"format: {model.FORMAT}\n" + 'label: {label}\nsource: {{name: "{name}"}}\nconcepts:\n'
# The folder, the suffix and the first lines.
_STARTS: dict[Kind, tuple[str, str, str]] = {
    "rules": ("rules", ".rules", f"format {FORMAT}\n"),
    "lexicons": ("lexicons", ".yaml", _LEXICON),
    "cases": ("rules/cases", ".tsv", "kind\ttext\texpected\n"),
}
# Windows keeps some names for devices, whatever their suffix.
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)\w[\w-]{0,59}", re.IGNORECASE)


def create_file(change: Change, profile: str, kind: Kind, name: str) -> str:
    """Returns the path. The settings gain it if none of the profile's patterns takes it in."""
    project, (folder, suffix, start) = change.project, _STARTS[kind]
    name = unicodedata.normalize("NFKC", name).strip().removesuffix(suffix)
    if not _NAME.fullmatch(name):
        raise MedrulesError(tr("{name!r} cannot name a file: use letters, digits and hyphens", name=name))
    # In the common folder, the profile that this one extends might read it too.
    extends = project.lineage(profile)[profile].extends
    path = PurePosixPath(folder, profile if extends else "", name + suffix).as_posix()
    file = project.writable(path)
    if any(other.name.casefold() == file.name.casefold() for other in file.parent.glob("*")):
        raise MedrulesError(tr("{path} exists already", path=path))
    labels = project.profile(profile).labels or (DISEASE,)
    change.set_text(path, start.format(name=name, label=labels[0]))
    if path not in project.files(getattr(project.profile(profile), kind), (path,)):
        settings.extend(change, ("profiles", profile, kind), [path])
    return path
