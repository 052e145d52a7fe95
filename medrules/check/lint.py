"""What a lint is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from medrules.check.profile import CheckedProfile
from medrules.model.diagnostics import Diagnostic, Fix, Location, Severity, Witness

Findings: TypeAlias = Iterator[Diagnostic]


@dataclass(frozen=True)
class ExampleProject:
    """A small project that illustrates a lint. `settings` is added to its medrules.toml."""

    rules: str = ""
    lexicon: str = ""
    settings: str = ""
    corpus: str = ""
    other: tuple[str, str] | None = None


@dataclass(frozen=True)
class Lint:
    """`reads` says which edits can change the findings. A lint with no `find` is raised by the loader."""

    code: str
    name: str
    severity: Severity
    about: str
    bad: ExampleProject
    good: ExampleProject
    find: Callable[[CheckedProfile], Findings] | None = None
    reads: Literal["rules", "any", "corpus"] = "any"
    fixes: str = ""

    def finding(
        self,
        message: str,
        at: Location,
        hint: str,
        related: Iterable[Location] = (),
        *,
        severity: Severity | None = None,
        witness: Witness | None = None,
        fix: Fix | None = None,
    ) -> Diagnostic:
        others = {(place.path, place.line): place for place in reversed(list(related))}
        others.pop((at.path, at.line), None)
        return Diagnostic(
            self.name,
            message,
            at,
            hint,
            severity or self.severity,
            related=tuple(sorted(others.values())),
            witness=witness,
            fix=fix,
        )
