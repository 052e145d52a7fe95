"""The engine's public face. Other packages import from here, and from no module below."""

from medrules.engine.contests import Contest, contests_of
from medrules.engine.extractor import CHARACTERS_AT_ONCE, Analysis, Extractor
from medrules.engine.matcher import Matcher
from medrules.engine.pipeline import Found, Given
from medrules.engine.sentence import Phrase, Sentence, Span
from medrules.engine.templates import Template, head_start, tail_end, templates_of
from medrules.engine.terms import Term, Terms, terms_of
from medrules.engine.trace import CONCEPT_STEPS, FACT_STEPS, Event

__all__ = [
    "CHARACTERS_AT_ONCE",
    "CONCEPT_STEPS",
    "FACT_STEPS",
    "Analysis",
    "Contest",
    "Event",
    "Extractor",
    "Found",
    "Given",
    "Matcher",
    "Phrase",
    "Sentence",
    "Span",
    "Template",
    "Term",
    "Terms",
    "contests_of",
    "head_start",
    "tail_end",
    "templates_of",
    "terms_of",
]
