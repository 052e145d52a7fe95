"""What accepting a term, and taking that back, does to the approved lexicon."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from medrules.edits import entries
from medrules.edits.change import Change
from medrules.engine import Terms
from medrules.lexicon.edit import EXCLUDED_PHRASES, EXCLUDED_TERMS
from medrules.lexicon.model import Concept
from medrules.messages import tr
from medrules.model.diagnostics import Location, MedrulesError
from medrules.project.config import Project
from medrules.project.sources import Sources
from medrules.propose.model import ConceptRef, TermChange

APPROVED = "lexicons/approved.yaml"
# The source of an entry that only lends variants to a concept of another lexicon, and goes with the last.
_VARIANTS = "variant"


class EditedSince(MedrulesError):
    """An entry cannot be taken back without losing later work."""

    def __init__(self, term: str, at: Location) -> None:
        super().__init__(
            tr(
                "{term} has been edited or given variants since; undo that first, or remove {at} yourself",
                term=term,
                at=at,
            )
        )


def accepting(project: Project, terms: Sequence[TermChange]) -> Change:
    """Accepting a term again changes nothing."""
    change = Change(project)
    entries.put_entries(change, APPROVED, [_entry(term) for term in terms if not _list_of(term)])
    for name in sorted(filter(None, set(map(_list_of, terms))), reverse=True):
        words = [term.words for term in terms if _list_of(term) == name]
        entries.put_words(change, APPROVED, name, words)
    return change


def withdraw(change: Change, accepted: TermChange) -> bool:
    """Undo a decision of the log, however old. What a curator has added to its entry since is never lost.

    Returns whether the lexicon still had the term.
    """
    if _list_of(accepted):
        return entries.drop_word(change, APPROVED, _list_of(accepted), accepted.words)
    made, lexicon = _entry(accepted), entries.read_lexicon(change, APPROVED)
    for entry in lexicon.concepts:
        if accepted.term not in entry.surfaces or entry.label != made.label:
            continue
        if replace(entry, id=made.id, line=0) == made:
            rest = None
        elif accepted.concept and accepted.term != entry.name:
            rest = entries.without_term(entry, accepted.term)
        else:
            raise EditedSince(accepted.term, Location(APPROVED, entry.line))
        entries.replace_entries(change, APPROVED, [(entry, rest)])
        return True
    for entry in lexicon.concepts:
        # An entry that is renamed or relabelled keeps its id.
        if entry.id == entries.make_id(entries.id_prefix(lexicon), accepted.term):
            raise EditedSince(accepted.term, Location(APPROVED, entry.line))
    return False


def other_entries(sources: Sources, accepted: TermChange) -> list[Location]:
    """Where packs and imports have a term that was in no lexicon when it was accepted.

    An entry in one of the curator's own lexicons is work that builds on the decision, and raises.
    """
    key, places = sources.normaliser.key(accepted.term), []
    for lexicon in () if _list_of(accepted) else sources.lexicons:
        if lexicon.path == APPROVED or key not in (keys := sources.keys(lexicon)).keys:
            continue
        at = Location(lexicon.path, lexicon.concepts[keys.rows[keys.keys.index(key)]].line)
        if not (sources.project.pack_of(lexicon.path) or "kind" in lexicon.source):
            raise EditedSince(accepted.term, at)
        places.append(at)
    return places


def require_loaded(sources: Sources) -> None:
    """The file need not exist yet."""
    if APPROVED not in sources.project.files(sources.profile.lexicons, (APPROVED,)):
        raise MedrulesError(
            tr(
                "profile {sources} does not read {approved}: add it to its lexicons",
                sources=sources.name,
                approved=APPROVED,
            )
        )


def applied(sources: Sources, terms: Sequence[TermChange]) -> Sources:
    """The profile as it would be with `terms` accepted."""
    require_loaded(sources)
    return accepting(sources.project, terms).applied_to(sources)


def objection(sources: Sources, terms: Terms, change: TermChange) -> str:
    """Why `change` cannot be made to the lexicons as they are now; empty if it can."""
    words, key = change.words, sources.normaliser.key(change.words)
    try:
        entries.clean_term(words)
    except MedrulesError as error:
        return error.message
    if _list_of(change):
        if sources.normaliser.key(change.term) not in key:
            return tr(
                "the phrase {phrase} does not hold the term {term}", phrase=change.phrase, term=change.term
            )
        listed = sources.lists.get(_list_of(change), ())
        at = next((word.at for word in listed if sources.normaliser.key(word.text) == key), None)
        if not at:
            return ""
        if change.word_list:
            return tr("{words} is listed already, at {at}", words=change.words, at=at)
        return tr("{words} is excluded already, at {at}", words=change.words, at=at)
    if key in terms:
        return tr("{words} is in a lexicon already, at {key}", words=words, key=terms.location(key))
    if change.concept and sources.normaliser.key(change.concept.name) not in terms:
        return tr("no lexicon has the concept {name} any longer", name=change.concept.name)
    return ""


def find_concept(sources: Sources, terms: Terms, label: str, text: str) -> ConceptRef:
    """The concept that has `text` as its name, a variant or its id."""
    text = text.strip()
    named = (entry.name for lexicon in sources.lexicons for entry in lexicon.concepts if entry.id == text)
    for name in chain([text], named):
        if found := terms.concept(sources.normaliser.key(name), label, "exact"):
            return ConceptRef(found.id, found.name)
    raise MedrulesError(tr("no {label} concept has the name, variant or id {text}", label=label, text=text))


def _list_of(change: TermChange) -> str:
    """The word list that the change adds to. It is empty for one that makes an entry."""
    if change.action != "exclude":
        return change.word_list
    return EXCLUDED_PHRASES if change.phrase else EXCLUDED_TERMS


def _entry(change: TermChange) -> Concept:
    """An entry for a variant has no codes: it is merged by its name."""
    if change.concept:
        return Concept(change.concept.id, change.concept.name, change.label, (change.term,), source=_VARIANTS)
    return Concept("", change.term, change.label)
