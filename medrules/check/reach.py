"""Which clauses an edit can affect."""

from medrules.check.arenas import Rival
from medrules.check.subject import Subject, shared
from medrules.dsl import syntax
from medrules.dsl.syntax import Pattern


def affected(subject: Subject, rival: Rival) -> bool:
    """Whether the clause is in an edited file, or uses a list or pattern that is."""
    names = _edited_names(subject)
    if names is None or subject.examines(rival.at.path):
        return True
    return bool(names) and any(not names.isdisjoint(references(it)) for it in rival.clause.patterns())


def references(pattern: Pattern) -> set[str]:
    return {part.name for part in syntax.walk(pattern) if isinstance(part, syntax.Ref)}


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
