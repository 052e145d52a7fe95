"""The project and the profile that a command works on."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from medrules import Extractor
from medrules.cli.output import say
from medrules.messages import tr
from medrules.project.config import Project, find_project
from medrules.project.history import Provenance, provenance_of, remember
from medrules.project.sources import Sources, load_sources
from medrules.upgrade.available import is_news

if TYPE_CHECKING:
    from medrules.learn.tagging.extractor import TaggedExtractor


@dataclass
class Scope:
    """Filled in by --project and --profile, wherever they stand on the command line."""

    project_folder: Path | None = None
    named_profile: str | None = None
    tells_news: bool = True
    # The rules that the command ran last, and their hash if it covers a tagger too.
    _used: tuple[Sources, str | None] | None = None

    @property
    def profile(self) -> str:
        return self.named_profile or "default"

    @cached_property
    def project(self) -> Project:
        project = find_project(self.project_folder)
        if self.tells_news and is_news(project):
            say(tr("newer shipped rules are available; `medrules upgrade` shows what they would change"))
        return project

    def sources(self) -> Sources:
        """The profile as it is now, also after the command has changed the settings."""
        self._used = load_sources(self.project.reopened(), self.profile), None
        return self._used[0]

    def tell_if_bundled(self) -> None:
        """Someone who forgot to go to their project would think that their edit had no effect."""
        if self.project.read_only:
            say(tr("no project is here, so the bundled rules are used; go to yours, or pass --project"))

    def tell_unread_rules(self, sources: Sources) -> None:
        """Names the project's own rule files that only other profiles read."""
        from medrules.check.project_files import listed_files

        project, read = sources.project, {file.path for file in sources.rule_files}
        listed = listed_files(project)[0] if project.packs and not self.named_profile else []
        if unread := [path for path in listed if path not in read and not project.pack_of(path)]:
            say(tr("only another --profile reads {files}", files=", ".join(unread)))

    def provenance(self) -> Provenance:
        """Of the rules that the command ran. They are kept, so that their hash leads back to them."""
        sources, ruleset = self._used or (self.sources(), None)
        found = provenance_of(sources, ruleset or sources.ruleset)
        if not remember(sources, found):
            say(
                tr(
                    "warning: the rules could not be kept, so `diff --against` lacks {ruleset}",
                    ruleset=found.ruleset,
                )
            )
        return found

    def extractor(self, tagger: Path | None = None) -> Extractor:
        return self.tagged(tagger, self.named_profile) if tagger else Extractor(self.sources())

    def tagged(self, tagger: Path, profile: str | None) -> "TaggedExtractor":
        """With no `profile`, it is the model's: its features came from those rules."""
        from medrules.learn.tagging.extractor import load_tagger

        extractor = load_tagger(tagger, self.project_folder, profile)
        self._used = extractor.sources, extractor.ruleset
        if extractor.warning:
            say(tr("warning: {warning}", warning=extractor.warning))
        return extractor
