"""One type for every problem that points at a place in a user's file."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Literal

from msgspec import Struct

from medrules.messages import joined, tr

Severity = Literal["error", "warning", "note"]


class Location(Struct, frozen=True, order=True, array_like=True, gc=False):
    """Lines and columns count from 1, in code points; 0 means unknown."""

    path: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.path, self.line, self.column) if part)


class Witness(Struct, frozen=True):
    """A sentence that shows a conflict, with the engine's answers marked as in an example.

    `gives` is the answer of the clause or entry at `winner`, and `otherwise` what the losing one would give.
    With no `winner` there is no contest: the project gives `gives`, and was meant to give `otherwise`.
    """

    text: str
    gives: str
    otherwise: str
    winner: Location | None = None

    def answers(self) -> list[str]:
        if self.winner is None:
            return [tr("it gives {gives}, but should give {wanted}", gives=self.gives, wanted=self.otherwise)]
        return [
            tr("{winner} wins, and gives {gives}", winner=self.winner, gives=self.gives),
            tr("the other would give {otherwise}", otherwise=self.otherwise),
        ]


class Fix(Struct, frozen=True):
    """Replace `old`, which stands at `at`, with `new`."""

    at: Location
    old: str
    new: str


class Diagnostic(Struct, frozen=True):
    """A fault in a file. `name` is that of the lint, and `at` gives the path, line and column."""

    name: str
    message: str
    at: Location
    hint: str = ""
    severity: Severity = "error"
    source_line: str = ""
    related: tuple[Location, ...] = ()
    witness: Witness | None = None
    fix: Fix | None = None
    # The name that the message is about, for code that acts on it: the message may be in any language.
    subject: str = ""

    def __str__(self) -> str:
        return f"{self.at}: {self.message}" + (f" ({self.hint})" if self.hint else "")


class MedrulesError(Exception):
    """Unusable input or usage, with a message for the user. Commands exit 2 on it."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join([*map(str, self.diagnostics), self.message])


def severity_name(severity: Severity) -> str:
    return {"error": tr("error"), "warning": tr("warning"), "note": tr("note")}[severity]


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is most likely a slip for."""
    return next(iter(get_close_matches(word, known, n=1, cutoff=0.5)), None)


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint for a mistyped name: the nearest known one, or all of them when they are few."""
    names = sorted(known)
    if close := nearest(word, names):
        return tr("did you mean {close}?", close=close)
    return tr("choose from {names}", names=", ".join(names)) if 0 < len(names) <= 20 else ""


def suggest_value(value: str, known: Collection[str]) -> str:
    """Someone who wrote a modality in Japanese is told what the English ones mean."""
    meanings = tr(
        "a finding that is there is positive, one that is absent negation, one in doubt suspicion, "
        "a relative's family, and one that is only spoken of general"
    )
    return joined(suggest(value, known), "" if value.isascii() else meanings)


def suggest_label(label: str, known: Collection[str]) -> str:
    """A label that is no slip for a known one is probably meant to be new."""
    declaring = tr("declare a new label under `labels` at the top of medrules.toml, above the profiles")
    return joined(suggest(label, known), "" if nearest(label, known) else declaring)
