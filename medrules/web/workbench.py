"""What the server holds between requests. The files are the only store, and each request reads them anew."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from medrules.check.load_errors import without_errors
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.documents import Document
from medrules.project.config import Project, find_project
from medrules.project.history import provenance_of, remember
from medrules.project.loader import Loader, Recent
from medrules.project.sources import Sources, load_sources
from medrules.propose.preview import Previewer
from medrules.web import files
from medrules.web.checker import Checker
from medrules.web.drafts import Drafts


class Texts(Struct, frozen=True):
    """Documents that stay in memory. `version` changes whenever they do."""

    names: list[str] = []
    documents: list[Document] = []
    problems: list[Diagnostic] = []
    version: int = 0


@dataclass
class Workbench:
    """`project` is as last read without an error. `texts` holds the "corpus" and the "gold"."""

    project: Project
    profile: str = "default"
    reviewer: str = ""
    texts: dict[str, Texts] = field(default_factory=lambda: {"corpus": Texts(), "gold": Texts()})
    loader: Loader = field(default_factory=Loader)
    recent: Recent = field(default_factory=Recent)
    checker: Checker = field(default_factory=Checker)
    drafts: Drafts = field(default_factory=Drafts)
    # The ids of the decisions made here, a list to a key press.
    batches: list[list[str]] = field(default_factory=list)

    def reload(self) -> Project:
        self.project = replace(find_project(self.project.root), read_only=self.project.read_only)
        return self.project

    @property
    def documents(self) -> list[Document]:
        """What edits are tried on and proposals come from: the corpus, or else the gold."""
        return self.texts["corpus"].documents or self.texts["gold"].documents


@dataclass
class Visit:
    """One request's view of the project. The requests of one `lane` never run at once."""

    workbench: Workbench
    profile: str
    lane: str

    @cached_property
    def project(self) -> Project:
        return self.workbench.reload()

    @cached_property
    def saved(self) -> Sources:
        return self.drafted({})

    def released(self) -> Sources:
        """The saved files, for results that leave the workbench. Unlike the pages, those need every rule."""
        sources = self.saved
        if sources.diagnostics:
            raise MedrulesError(
                tr("profile {name} cannot run until it is mended", name=sources.name), sources.diagnostics
            )
        self.workbench.recent.get(
            "kept", sources.ruleset, lambda: remember(sources, provenance_of(sources, sources.ruleset))
        )
        return sources

    def require_editable(self, overlay: Mapping[str, str]) -> None:
        for path, text in overlay.items():
            files.locate(self.project, self.profile, path)
            files.require_editable(path, len(text.encode()))

    def drafted(self, overlay: Mapping[str, str]) -> Sources:
        self.require_editable(overlay)
        return load_sources(self.project, self.profile, overlay, self.workbench.loader)

    def extractor(self, sources: Sources) -> Extractor:
        """For the rules that can run, so that a broken one leaves the rest at work. Each lane has its own."""
        slot = "extractor", self.lane, sources.name, bool(sources.overlay)
        # Tests are read through the extractor's sources, and the revision leaves the case files out.
        version = repr(sources.project), sources.revision, tuple(sources.overlay.items())
        return self.workbench.recent.get(slot, version, lambda: Extractor(without_errors(sources)))

    @property
    def previewer(self) -> Previewer:
        return self.workbench.recent.get(
            ("previewer", self.lane),
            repr(self.project),
            lambda: Previewer(self.project, self.workbench.loader),
        )


class Download(Struct, frozen=True):
    """An answer that is not a page's JSON. `report` goes along in a header."""

    data: bytes
    media_type: str = "application/octet-stream"
    report: object = None
