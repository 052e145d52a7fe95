"""The project and the profile that a command works on."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from medrules import Extractor
from medrules.cli.output import say
from medrules.messages import tr
from medrules.project.config import Project, bundled_root, find_project, nearest_root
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
    _told_of_project: bool = False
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
        if self.project.read_only and not self._told_of_project:
            say(tr("no project is here, so the bundled rules are used; go to yours, or pass --project"))

    def tell_if_elsewhere(self, inputs: Iterable[str | Path]) -> None:
        """Says so once if an input lies in a project other than the one that was found."""
        if self.project_folder:
            return
        # What is wrong with a path is for its reader to say.
        with suppress(OSError, ValueError):
            in_use = nearest_root(Path.cwd()) or bundled_root()
            paths = (Path(name).resolve() for name in inputs)
            for folder in dict.fromkeys(path if path.is_dir() else path.parent for path in paths):
                if (root := nearest_root(folder)) and root not in (in_use.resolve(), bundled_root()):
                    message = tr(
                        "the input lies in the project {root}, whose rules are not in use; "
                        "go there, or pass --project",
                        root=root,
                    )
                    say(message)
                    self._told_of_project = True
                    return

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
