"""Extract complaints and diagnoses from Japanese clinical text with rules that a curator can read."""

from importlib import import_module
from typing import TYPE_CHECKING

from medrules.api import (
    add_term,
    check_project,
    compare,
    export_lexicons,
    import_dictionary,
    load,
    propose_terms,
    run_tests,
    score,
    search_terms,
)
from medrules.engine import Extractor
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.documents import Annotation, Document
from medrules.model.results import (
    Alternative,
    Attributes,
    ConceptMatch,
    Cue,
    Extraction,
    Fact,
    Mention,
    Modifier,
    Slot,
)
from medrules.model.version import VERSION

__all__ = [
    "Alternative",
    "Annotation",
    "Attributes",
    "ConceptMatch",
    "Cue",
    "Diagnostic",
    "Document",
    "Extraction",
    "Extractor",
    "Fact",
    "ImportOptions",
    "MedrulesError",
    "Mention",
    "Modifier",
    "ReadOptions",
    "Slot",
    "add_term",
    "check_project",
    "compare",
    "export_lexicons",
    "import_dictionary",
    "load",
    "load_tagger",
    "propose_terms",
    "read_documents",
    "read_gold",
    "run_tests",
    "score",
    "search_terms",
]
__version__ = VERSION

# Extraction needs none of these, so each is imported when it is first used.
_LAZY = {
    "ImportOptions": ("exchange.imports.base", "Options"),
    "ReadOptions": ("corpus.source", "ReadOptions"),
    "load_tagger": ("learn.tagging.extractor", "load_tagger"),
    "read_documents": ("corpus.reading", "read_documents"),
    "read_gold": ("corpus.gold", "read_gold"),
}

if TYPE_CHECKING:
    from medrules.corpus.gold import read_gold
    from medrules.corpus.reading import read_documents
    from medrules.corpus.source import ReadOptions
    from medrules.exchange.imports.base import Options as ImportOptions
    from medrules.learn.tagging.extractor import load_tagger
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'medrules' has no attribute {name!r}")
        module, attribute = _LAZY[name]
        return getattr(import_module(f"medrules.{module}"), attribute)

    def __dir__() -> list[str]:
        return [*globals(), *_LAZY]
