"""Which clauses an edit can affect."""

from collections.abc import Callable

from medrules.check.active_clause import ActiveClause
from medrules.check.load_errors import references
from medrules.check.profile import CheckedProfile, once_per_check


def affected(profile: CheckedProfile, clause: ActiveClause) -> bool:
    """Whether the clause is in an edited file, or uses a list or pattern that is."""
    return clause in _affected(profile)


def worth_trying(profile: CheckedProfile, clause: ActiveClause) -> bool:
    """The same, for the files that are worth running the engine for."""
    return clause in _worth_trying(profile)


@once_per_check
def edited_letters(profile: CheckedProfile) -> dict[str, set[str] | None]:
    """By kind of rule, the letters that the clauses worth trying spell; None if one can match any word."""
    letters: dict[str, set[str] | None] = {}
    for clause in _worth_trying(profile):
        if (so_far := letters.setdefault(clause.rule.kind, set())) is not None:
            spelt = profile.speller.spellings(clause.pattern)
            letters[clause.rule.kind] = so_far.union(*spelt) if spelt.complete else None
    return letters


@once_per_check
def _affected(profile: CheckedProfile) -> set[ActiveClause]:
    return _resting_on(profile, profile.examines)


@once_per_check
def _worth_trying(profile: CheckedProfile) -> set[ActiveClause]:
    return _resting_on(profile, profile.tries)


def _resting_on(profile: CheckedProfile, is_chosen: Callable[[str], bool]) -> set[ActiveClause]:
    sources, clauses = profile.sources, profile.active_clauses.values()
    paths = set(filter(is_chosen, sources.digests))
    if any(lexicon.folding and lexicon.path in paths for lexicon in sources.lexicons):
        return set(clauses)
    names = {name for name, words in sources.lists.items() if any(word.at.path in paths for word in words)}
    names |= {name for name, named in sources.patterns.items() if named.at.path in paths}
    uses = {name: references(named.pattern) for name, named in sources.patterns.items()}
    while more := {name for name, used in uses.items() if name not in names and used & names}:
        names |= more
    return {
        clause
        for clause in clauses
        if clause.at.path in paths
        or any(not names.isdisjoint(references(pattern)) for pattern in clause.written.patterns())
    }
