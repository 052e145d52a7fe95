"""All that another process needs to extract exactly as this one would."""

from collections.abc import Callable
from dataclasses import dataclass

from medrules.engine import Extractor
from medrules.project.sources import Sources


@dataclass(frozen=True)
class Spec:
    """An extractor that is not compiled yet. It pickles with its parsed rules.

    `make` builds another kind, such as a tagger. It must pickle too, and `ruleset` then has to cover it.
    """

    sources: Sources
    ruleset: str
    make: Callable[[Sources], Extractor] = Extractor
    provenance: tuple[tuple[str, str], ...] = ()

    def build(self) -> Extractor:
        return self.make(self.sources)


def make_spec(sources: Sources) -> Spec:
    """Raises if the profile has errors: only this process can show the lines that they are on."""
    if sources.diagnostics:
        Extractor(sources)
    return Spec(sources, sources.ruleset)
