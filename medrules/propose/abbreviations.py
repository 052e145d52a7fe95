"""Abbreviations that the notes define themselves, in brackets after a finding."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from medrules.engine import Extractor
from medrules.messages import in_each_language
from medrules.model.results import DISEASE
from medrules.propose.instance import Instance
from medrules.propose.model import ConceptRef, Help, Suggestion, TermChange

# Roman numerals are stages and grades.
_ABBREVIATION = re.compile("(?![IVX]+[a-c]?$)(?=(?:.*[A-Z]){2})[A-Za-z]{2,8}")


def suggest_abbreviations(extractor: Extractor, instances: Iterable[Instance]) -> Iterator[Suggestion]:
    """Only those that follow one finding alone, and that the notes also use without it."""
    for instance in instances:
        if len(instance.definitions) != 1 or instance.count <= instance.bracketed or instance.coded:
            continue
        ((finding, spelling),) = instance.definitions
        if not _ABBREVIATION.fullmatch(unicodedata.normalize("NFKC", spelling)):
            continue
        found = extractor.terms.concept(finding, DISEASE, "exact")
        concept = ConceptRef(found.id, found.name) if found else None
        change = TermChange(term=spelling, action="variant" if concept else "add", concept=concept)
        # Two letters stand for many things.
        confidence = 0.8 if len(instance.key) > 2 else 0.65
        helps: Help = "fixes" if instance.missed else "improves" if concept else "records"
        yield Suggestion(
            change,
            confidence,
            "abbreviation",
            in_each_language("stands in brackets after {finding}", finding=finding),
            helps,
            instance.count,
        )
