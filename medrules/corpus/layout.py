"""Where the text and the tags of an XML document stand in its file, so that a copy can change tags alone."""

from bisect import bisect_right
from dataclasses import dataclass, field


@dataclass
class Stretch:
    """Characters of the file as written, with its entities, quoting and line ends."""

    start: int
    end: int


@dataclass
class Run:
    """Text that is either written as it reads, or is one character. `start` is its place in the document."""

    text: str
    written: Stretch
    in_cdata: bool
    start: int = 0


@dataclass
class Element:
    """`start` and `end` count characters of the document. `label` is empty unless the element is gold."""

    name: str
    attributes: dict[str, str]
    opening: Stretch
    closing: Stretch
    children: list["Element | Run"] = field(default_factory=list)
    start: int = 0
    end: int = 0
    label: str = ""

    @property
    def tag(self) -> str:
        return self.name.rpartition(":")[2].lower()


@dataclass(frozen=True)
class Layout:
    """The text of one document, and the elements that lie within its lines."""

    runs: list[Run]
    elements: list[Element]

    def place(self, offset: int) -> Stretch | None:
        """Where a character is written; None where no tag can go, as inside CDATA."""
        run = self.runs[bisect_right(self.runs, offset, key=lambda run: run.start) - 1]
        if run.in_cdata or offset >= run.start + len(run.text):
            return None
        if len(run.text) == 1:
            return run.written
        start = run.written.start + offset - run.start
        return Stretch(start, start + 1)
