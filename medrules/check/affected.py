"""Which clauses an edit can affect."""

from medrules.check.active_clause import ActiveClause
from medrules.check.load_errors import references
from medrules.check.profile import CheckedProfile, once_per_check


def affected(profile: CheckedProfile, clause: ActiveClause) -> bool:
    """Whether the clause is in an edited file, or uses a list or pattern that is."""
    return clause in _affected(profile)


@once_per_check
def _affected(profile: CheckedProfile) -> set[ActiveClause]:
    names = _edited_names(profile)
    return {
        clause
        for clause in profile.active_clauses.values()
        if names is None
        or profile.examines(clause.at.path)
        or any(not names.isdisjoint(references(pattern)) for pattern in clause.written.patterns())
    }


@once_per_check
def edited_letters(profile: CheckedProfile) -> dict[str, set[str] | None]:
    """By kind of rule, the letters that the affected clauses spell; None if one can match any word."""
    letters: dict[str, set[str] | None] = {}
    for clause in profile.active_clauses.values():
        kind = clause.rule.kind
        if affected(profile, clause) and (so_far := letters.setdefault(kind, set())) is not None:
            spelt = profile.speller.spellings(clause.pattern)
            letters[kind] = so_far.union(*spelt) if spelt.complete else None
    return letters


@once_per_check
def _edited_names(profile: CheckedProfile) -> set[str] | None:
    """None when anything may have changed."""
    sources = profile.sources
    if profile.edited is None or any(lexicon.folding for lexicon in profile.lexicons):
        return None
    names = {
        name for name, words in sources.lists.items() if any(profile.examines(word.at.path) for word in words)
    }
    names |= {name for name, named in sources.patterns.items() if profile.examines(named.at.path)}
    uses = {name: references(named.pattern) for name, named in sources.patterns.items()}
    while more := {name for name, used in uses.items() if name not in names and used & names}:
        names |= more
    return names
