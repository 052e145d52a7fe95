"""Editing a concept as extraction sees it, though its name, variants and codes may be in several lexicons."""

from collections.abc import Iterator

from msgspec.structs import replace

from medrules.edits import entries
from medrules.exchange.catalogue import Entry
from medrules.exchange.curate import LOCAL, Curation, Edit
from medrules.exchange.search import find_key
from medrules.lexicon.model import Concept
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError


def amend(work: Curation, term: str, shown: Entry, new: Concept) -> None:
    """Make the concept of `term` what `new` says, if it is still as it was `shown`. Exclusions stay.

    Additions go into the local lexicon, so that an import or an upgrade still updates the rest. A new name
    or label, and what is taken out, must reach every entry, as entries merge by name.
    """
    catalogue = work.catalogue
    if catalogue.entry(folded := find_key(catalogue, term)) != shown:
        raise MedrulesError(tr("{name} has been changed since it was shown; open it again", name=shown.name))
    parts = catalogue.parts(folded)
    variants = tuple(dict.fromkeys(word for _, part in parts for word in part.variants))
    old = Concept(shown.id, shown.name, shown.label, variants, shown.codes, shown.reading, note=shown.note)
    new = _cleaned(work, old, new)
    more = _additions(old, new)
    work.require_free(LOCAL, old, more.variants)

    # Overrides are written to the project's own files, whose lines must not have moved before their turn.
    paths = sorted({lexicon.path for lexicon, _ in parts}, key=work.change.project.depth)
    for path in paths:
        edits: list[entries.EntryEdit] = []
        for part in (part for lexicon, part in parts if lexicon.path == path):
            revised = _revised(part, old, new)
            is_idle = path == LOCAL and len(parts) > 1 and _is_bare(revised) and _is_bare(more)
            if revised != part:
                edits.append((part, None if is_idle else revised))
        entries.replace_entries(work.change, path, edits)
    if not _is_bare(more):
        work.put(LOCAL, more)
    work.done += [Edit(LOCAL, what) for what in _differences(old, new)]


def _cleaned(work: Curation, old: Concept, new: Concept) -> Concept:
    """Codes that stay are not judged, as a master may hold odd ones."""
    key = work.catalogue.key
    typed = {system: code for system, code in new.codes.items() if old.codes.get(system) != code}
    clean = work.cleaned(replace(new, label=new.label or old.label, codes=typed))
    other = work.catalogue.entry(key(clean.name))
    if other and key(other.name) == key(clean.name) and other.label == clean.label and other.id != old.id:
        raise MedrulesError(
            tr("{name} is another concept: add this one's terms to it as variants", name=other.name)
        )
    variants = tuple(dict.fromkeys(word for word in clean.variants if word != clean.name))
    return replace(clean, variants=variants, codes=new.codes | clean.codes)


def _additions(old: Concept, new: Concept) -> Concept:
    """An entry that holds only what is new."""
    return Concept(
        # Where no entry has a code the first gives the id, so a new id would replace the concept's.
        "" if old.codes.keys() & new.codes.keys() else old.id,
        new.name,
        new.label,
        tuple(word for word in new.variants if word not in old.variants),
        {system: code for system, code in new.codes.items() if old.codes.get(system) != code},
        new.reading if new.reading != old.reading else "",
        note=new.note if new.note != old.note else "",
    )


def _revised(part: Concept, old: Concept, new: Concept) -> Concept:
    gone = set(old.variants).difference(new.variants)
    return replace(
        part,
        name=new.name if new.name != old.name else part.name,
        label=new.label,
        variants=tuple(word for word in part.variants if word not in gone),
        codes={system: code for system, code in part.codes.items() if system in new.codes},
        reading=new.reading and part.reading,
        note=new.note and part.note,
    )


def _is_bare(entry: Concept) -> bool:
    return not (entry.variants or entry.codes or entry.reading or entry.note)


def _differences(old: Concept, new: Concept) -> Iterator[str]:
    if new.name != old.name:
        yield tr("renamed {old} to {new}", old=old.name, new=new.name)
    if old.name not in new.surfaces:
        yield tr("{name} is no longer one of its terms", name=old.name)
    if added := [word for word in new.variants if word not in old.variants]:
        yield tr("added the variants {words}", words=", ".join(added))
    if gone := [word for word in old.variants if word not in new.surfaces]:
        yield tr("removed the variants {words}", words=", ".join(gone))
    fields = [
        (tr("the code {system}", system=system), old.codes.get(system), new.codes.get(system))
        for system in old.codes | new.codes
    ]
    fields += [(tr("the label"), old.label, new.label), (tr("the reading"), old.reading, new.reading)]
    for name, before, after in [*fields, (tr("the note"), old.note, new.note)]:
        if before != after:
            yield f"{name}: {before or tr('(none)')} → {after or tr('(none)')}"
