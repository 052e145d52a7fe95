"""The copy of a project on which an upgrade is worked out, so that the project itself changes only once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from medrules.edits.change import Change
from medrules.edits.pack_files import Loss
from medrules.messages import speaking, tr
from medrules.project.config import Project
from medrules.project.loader import Loader
from medrules.project.sources import Sources, load_sources


@dataclass
class Stage:
    """`notes` say what was done to the project's own files to keep them working."""

    project: Project
    loader: Loader = field(default_factory=Loader)
    notes: list[str] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    _english: dict[str, str] = field(default_factory=dict)

    @property
    def profiles(self) -> list[str]:
        """Each after the one that it extends."""
        return sorted(self.project.config.profiles, key=lambda name: len(self.project.lineage(name)))

    def sources(self, profile: str) -> Sources:
        return load_sources(self.project, profile, loader=self.loader)

    @contextmanager
    def changing(self) -> Iterator[Change]:
        change = Change(self.project)
        yield change
        if change.paths:
            self.write({path: after for path, (_, after) in change.versions().items()})

    def write(self, files: Mapping[str, bytes | None]) -> None:
        """None removes a file. The copy is thrown away if anything fails, so nothing here need be atomic."""
        for path, data in files.items():
            file = self.project.writable(path)
            if data is None:
                file.unlink(missing_ok=True)
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
        self.project = self.project.reopened()

    def said(self, message: str, /, **values: object) -> str:
        """Like `tr`, for a note or a loss. The project's own record of it is kept in English."""
        text = tr(message, **values)
        with speaking("en"):
            self._english[text] = tr(message, **values)
        return text

    def in_english(self, text: str) -> str:
        return self._english.get(text, text)

    def note(self, message: str, /, **values: object) -> None:
        text = self.said(message, **values)
        self.notes += [text] * (text not in self.notes)

    def lose(self, path: str, reason: str, text: str) -> None:
        self.losses += [Loss(path, reason, text)] * (Loss(path, reason, text) not in self.losses)
