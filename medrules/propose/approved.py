"""Changes as edits of the approved lexicon's text."""

import unicodedata
from collections.abc import Sequence
from difflib import unified_diff

from msgspec.structs import replace

from medrules.files.encoding import decode
from medrules.lexicon.edit import EXCLUDED_TERMS, edit_concepts, edit_list
from medrules.lexicon.model import Concept
from medrules.lexicon.reader import parse_lexicon
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project
from medrules.project.sources import Sources, load_sources
from medrules.propose.model import TermChange, short_hash
from medrules.text.lines import split_lines

APPROVED = "lexicons/approved.yaml"
EXCLUDED_PHRASES = "excluded-phrases"
# The source of an entry that only lends variants to a concept of another lexicon, and goes with the last.
_VARIANTS = "variant"


class EditedSince(MedrulesError):
    """An entry cannot be taken back without losing later work."""


def approved_text(project: Project) -> str:
    path = project.root / APPROVED
    return decode(path.read_bytes(), APPROVED) if path.exists() else ""


def list_of(change: TermChange) -> str:
    return EXCLUDED_PHRASES if change.phrase else EXCLUDED_TERMS


def _entry(change: TermChange) -> Concept:
    """The entry that a change makes. One for a variant has no codes: it is merged by its name."""
    if change.concept:
        return Concept(change.concept.id, change.concept.name, change.label, (change.term,), source=_VARIANTS)
    # An id made from the term is the same on every branch, so two reviewers' files merge without a clash.
    digits = short_hash(unicodedata.normalize("NFKC", change.term), length=10)
    return Concept(f"approved:{digits}", change.term, change.label)


def apply(text: str, changes: Sequence[TermChange]) -> str:
    """`text` with `changes`. Applying a change again does nothing."""
    old = {concept.id: concept for concept in parse_lexicon(text, APPROVED).concepts}
    new = dict(old)
    for change in changes:
        if change.action != "exclude":
            entry = _entry(change)
            current = new.setdefault(entry.id, entry)
            if change.term not in current.surfaces:
                new[entry.id] = replace(current, variants=(*current.variants, change.term))
    if new != old:
        changed = [(concept, new[id_]) for id_, concept in old.items() if new[id_] != concept]
        text = edit_concepts(text, add=[it for id_, it in new.items() if id_ not in old], change=changed)
    for name in (EXCLUDED_TERMS, EXCLUDED_PHRASES):
        if words := [it.words for it in changes if it.action == "exclude" and list_of(it) == name]:
            text = edit_list(text, name, add=words)
    return text


def revert(text: str, change: TermChange) -> str:
    """`text` without `change`. What a curator has added to its entry since is never thrown away."""
    if change.action == "exclude":
        return edit_list(text, list_of(change), remove=[change.words])
    made = _entry(change)
    for entry in parse_lexicon(text, APPROVED).concepts:
        if entry.id != made.id or change.term not in entry.surfaces:
            continue
        if replace(entry, line=0) == made:
            return edit_concepts(text, change=[(entry, None)])
        if not change.concept:
            raise EditedSince(
                f"{change.term} has been edited or given variants since; undo that first, "
                f"or remove {APPROVED}:{entry.line} yourself"
            )
        variants = tuple(it for it in entry.variants if it != change.term)
        return edit_concepts(text, change=[(entry, replace(entry, variants=variants))])
    return text


def overlaid(sources: Sources, text: str) -> Sources:
    trial = load_sources(sources.project, sources.name, {**sources.overlay, APPROVED: text})
    if APPROVED not in trial.digests:
        raise MedrulesError(f"profile {sources.name} does not read {APPROVED}: add it to its lexicons")
    return trial


def text_in(sources: Sources) -> str:
    return sources.text(APPROVED) if APPROVED in sources.digests else ""


def diff(before: str, after: str) -> str:
    old, new = (split_lines(text.rstrip("\r\n")) if text else [] for text in (before, after))
    return "\n".join(unified_diff(old, new, APPROVED, APPROVED, n=2, lineterm=""))
