"""A project as an editor has it: its files, with unsaved text in place of some."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from medrules.files.encoding import decode
from medrules.project.config import CONFIG, Project
from medrules.project.kinds import lexicon_paths, rule_paths
from medrules.project.loader import Loader
from medrules.project.sources import Sources, load_sources

Kind = Literal["rules", "lexicon", "cases", "settings"]


class TextRange(NamedTuple):
    path: str
    start: int
    end: int


class TextEdit(NamedTuple):
    where: TextRange
    text: str


@dataclass(frozen=True)
class Draft:
    """`unsaved` holds text by path. A file that several profiles read is seen under `profile`, if it can be.

    Make a new one after each edit, with the same `loader`.
    """

    project: Project
    unsaved: Mapping[str, str] = field(default_factory=dict)
    loader: Loader = field(default_factory=Loader)
    profile: str = "default"
    _loaded: dict[str, Sources] = field(default_factory=dict, init=False)

    @cached_property
    def files(self) -> dict[str, dict[str, Kind]]:
        """For each profile, the kind of each file that it reads. `profile` is first."""
        project, new = self.project, tuple(self.unsaved)
        found: dict[str, dict[str, Kind]] = {}
        for name in sorted(project.config.profiles, key=lambda name: name != self.profile):
            profile = project.profile(name)
            found[name] = {CONFIG: "settings"}
            found[name] |= dict.fromkeys(rule_paths(project, profile.rules, new), "rules")
            found[name] |= dict.fromkeys(lexicon_paths(project, profile.lexicons, new), "lexicon")
            found[name] |= dict.fromkeys(project.files(profile.cases, new), "cases")
        return found

    def readers(self, path: str) -> list[str]:
        return [name for name, files in self.files.items() if path in files]

    def kind(self, path: str) -> Kind | None:
        """None for a file that no profile reads, which may well be a patient's note."""
        return next((self.files[name][path] for name in self.readers(path)), None)

    def sources(self, path: str) -> Sources:
        """The profile under which `path` is seen."""
        name = next(iter(self.readers(path)), self.profile)
        if name not in self._loaded:
            self._loaded[name] = load_sources(self.project, name, self.unsaved, self.loader)
        return self._loaded[name]

    def text(self, path: str) -> str:
        if path in self.unsaved:
            return self.unsaved[path]
        return decode((self.project.root / path).read_bytes(), path)
