"""Extract complaints and diagnoses from Japanese clinical text with rules that a curator can read."""

from os import PathLike

from medrules.engine import Extractor
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.results import Attributes, ConceptMatch, Cue, Extraction, Fact, Mention, Modifier, Slot
from medrules.model.version import VERSION
from medrules.project.config import find_project
from medrules.project.sources import load_sources

__all__ = [
    "Attributes",
    "ConceptMatch",
    "Cue",
    "Diagnostic",
    "Extraction",
    "Extractor",
    "Fact",
    "MedrulesError",
    "Mention",
    "Modifier",
    "Slot",
    "load",
]
__version__ = VERSION


def load(project: str | PathLike[str] | None = None, profile: str = "default") -> Extractor:
    """Compile a profile of `project`, else of the nearest project upward, else of the bundled one."""
    return Extractor(load_sources(find_project(project), profile))
