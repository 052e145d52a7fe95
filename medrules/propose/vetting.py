"""Whether changes may go into the approved lexicon: they must be well formed, new, and pass `check`."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from medrules.engine.terms import Terms
from medrules.lexicon.reader import MAX_TERM_LENGTH
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.project.sources import Sources
from medrules.propose import approved
from medrules.propose.model import ConceptRef, TermChange


def objection(sources: Sources, terms: Terms, change: TermChange) -> str:
    """Why `change` cannot be made to the lexicons as they are now; empty if it can."""
    words, key = change.words, sources.folder.key(change.words)
    if not key.strip() or len(words) > MAX_TERM_LENGTH:
        return f"a term must have 1 to {MAX_TERM_LENGTH} characters"
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char == "\ufffd" for char in words):
        return "a term is one line of text, with no control or damaged characters"
    if change.action == "exclude":
        if sources.folder.key(change.term) not in key:
            return f"the phrase {change.phrase} does not hold the term {change.term}"
        listed = sources.lists.get(approved.list_of(change), ())
        at = next((word.at for word in listed if sources.folder.key(word.text) == key), None)
        return f"{words} is excluded already, at {at}" if at else ""
    if key in terms:
        return f"{words} is in a lexicon already, at {terms.location(key)}"
    if change.concept and sources.folder.key(change.concept.name) not in terms:
        return f"no lexicon has the concept {change.concept.name} any longer"
    return ""


def find_concept(sources: Sources, terms: Terms, label: str, text: str) -> ConceptRef:
    """The concept that has `text` as its name, a variant or its id."""
    text = text.strip()
    found = terms.concept(sources.folder.key(text), label, "exact")
    if found is None:
        entries = (it for lexicon in sources.lexicons for it in lexicon.concepts if it.id == text)
        found = next((terms.concept(sources.folder.key(it.name), label, "exact") for it in entries), None)
    if found is None:
        raise MedrulesError(f"no {label} concept has the name, variant or id {text}")
    return ConceptRef(found.id, found.name)


class Checker:
    """Runs `check` on a profile with changes, and keeps only what the changes themselves bring."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._known: Counter[tuple[str, str, str]] | None = None

    def __call__(self, text: str, changes: Sequence[TermChange]) -> list[Diagnostic]:
        found = _findings(approved.overlaid(self._sources, approved.apply(text, changes)))
        if found and self._known is None:
            self._known = Counter(map(_identity, _findings(self._sources)))
        known = Counter(self._known or ())
        new = []
        for problem in found:
            known[_identity(problem)] -= 1
            if known[_identity(problem)] < 0:
                new.append(problem)
        return new


def _findings(sources: Sources) -> list[Diagnostic]:
    from medrules.check.run import run_checks

    return [
        problem for problem in run_checks(sources, edited=[approved.APPROVED]) if problem.severity != "note"
    ]


def _identity(problem: Diagnostic) -> tuple[str, str, str]:
    """A finding is the same one when only its line has moved."""
    return problem.name, problem.at.path, problem.source_line or problem.message
