"""Which clauses an edit can affect."""

from medrules.check.arenas import Rival, rivals
from medrules.check.sound import references
from medrules.check.spelling import speller
from medrules.check.subject import Subject, shared


def affected(subject: Subject, rival: Rival) -> bool:
    """Whether the clause is in an edited file, or uses a list or pattern that is."""
    return rival in _affected(subject)


@shared
def _affected(subject: Subject) -> set[Rival]:
    names = _edited_names(subject)
    return {
        rival
        for rival in rivals(subject).values()
        if names is None
        or subject.examines(rival.at.path)
        or any(not names.isdisjoint(references(it)) for it in rival.clause.patterns())
    }


@shared
def edited_letters(subject: Subject) -> dict[str, set[str] | None]:
    """By kind of rule, the letters that the affected clauses spell; None if one can match any word."""
    letters: dict[str, set[str] | None] = {}
    for rival in rivals(subject).values():
        if affected(subject, rival) and (own := letters.setdefault(rival.rule.kind, set())) is not None:
            spelt = speller(subject).spellings(rival.pattern)
            letters[rival.rule.kind] = own.union(*spelt) if spelt.complete else None
    return letters


@shared
def _edited_names(subject: Subject) -> set[str] | None:
    """None when anything may have changed."""
    sources = subject.sources
    if subject.edited is None or any(lexicon.folding for lexicon in subject.lexicons):
        return None
    names = {
        name for name, words in sources.lists.items() if any(subject.examines(it.at.path) for it in words)
    }
    names |= {name for name, named in sources.patterns.items() if subject.examines(named.at.path)}
    uses = {name: references(named.pattern) for name, named in sources.patterns.items()}
    while more := {name for name, used in uses.items() if name not in names and used & names}:
        names |= more
    return names
