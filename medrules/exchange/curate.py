"""Adding, editing, removing and excluding one term."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits import entries
from medrules.edits.change import Change, Conflict
from medrules.edits.validation import require_valid
from medrules.exchange.catalogue import Catalogue, Entry
from medrules.exchange.search import find_key, open_catalogue
from medrules.lexicon.edit import EXCLUDED_TERMS
from medrules.lexicon.model import Concept, Lexicon
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.results import DISEASE
from medrules.project.config import Project
from medrules.project.loader import Loader
from medrules.project.lock import project_lock
from medrules.project.sources import load_sources

LOCAL = "lexicons/local.yaml"


class Edit(Struct, frozen=True, omit_defaults=True):
    """What was done to a file. The last edit of a change has the `warnings` that the change brings."""

    path: str
    what: str
    warnings: tuple[Diagnostic, ...] = ()


def add_term(
    project: Project,
    term: str,
    *,
    variant_of: str | None = None,
    variants: Sequence[str] = (),
    codes: Mapping[str, str] | None = None,
    label: str | None = None,
    reading: str = "",
    note: str = "",
    path: str = LOCAL,
    profile: str = "default",
    loader: Loader | None = None,
) -> list[Edit]:
    """Make `term` a concept, or a variant of one, and lift its exclusion. Nothing is written twice.

    If the concept is in another lexicon, `path` gets an entry with its name, which the engine merges with it.
    """
    given = _cleaned(project, Concept("", term, label or "", tuple(variants), dict(codes or {}), reading))
    with project_lock(project):
        change, catalogue = _open(project, profile, loader)
        sources, key = catalogue.sources, catalogue.key
        lexicon = entries.loaded_lexicon(sources, path)
        if change.project.pack_of(lexicon.path):
            raise MedrulesError(
                tr(
                    "{path} is part of a pack, which is never edited: add the term to {local}",
                    path=path,
                    local=LOCAL,
                )
            )
        known = _parent(catalogue, given, variant_of) if variant_of else _same_concept(catalogue, given)
        entry = replace(given, label=given.label or lexicon.label or DISEASE, note=note)
        if known:
            have = {key(surface) for surface in (known.name, *known.terms)}
            words = tuple(word for word in given.surfaces if key(word) not in have)
            # Where no entry has a code the first gives the id, so a new id would replace the concept's.
            id_ = "" if known.codes else known.id
            entry = replace(entry, id=id_, name=known.name, label=known.label, variants=words)
        _require_free(catalogue, lexicon, entry, entry.variants if known else entry.surfaces)
        done = []
        curated = known and catalogue.terms.concept(key(given.name), entry.label, "exact")
        if entry.variants or entry.codes or reading or note or not curated:
            ids = {concept.id for file in sources.lexicons for concept in file.concepts}
            edits = entries.put_entries(change, lexicon.path, [entry], key, ids)
            done = [_described(lexicon.path, *edit) for edit in edits]
        return _commit(change, catalogue, done + _lift_exclusions(change, catalogue, given.surfaces))


def edit_entry(
    project: Project,
    path: str,
    shown: Concept,
    new: Concept | None,
    *,
    profile: str = "default",
    loader: Loader | None = None,
) -> list[Edit]:
    """Replace an entry of `path` by `new`, or remove it, if it is still as it was `shown`."""
    new = new and _cleaned(project, new)
    with project_lock(project):
        change, catalogue = _open(project, profile, loader)
        concepts = entries.loaded_lexicon(catalogue.sources, path).concepts
        # Lines added above the entry are no conflict.
        same = (old for old in concepts if old.id == shown.id and old == replace(shown, line=old.line))
        if (old := next(same, None)) is None:
            raise Conflict(path)
        entries.replace_entries(change, path, [(old, new)])
        return _commit(change, catalogue, [_described(path, old, new)] if change.paths else [])


def remove_term(
    project: Project,
    term: str,
    *,
    path: str | None = None,
    profile: str = "default",
    loader: Loader | None = None,
) -> list[Edit]:
    """Take `term` out of every lexicon, or only `path`. A name takes its entry with it.

    Imported lexicons are edited like any other: an update does not bring back what the curator deleted. From
    a pack's lexicon the term goes by an override.
    """
    with project_lock(project):
        change, catalogue = _open(project, profile, loader)
        key = find_key(catalogue, term)
        by_id = key != catalogue.key(term)
        found = [(file, old) for file, old in catalogue.terms.entries(key) if old.id == term or not by_id]
        done = []
        for lexicon in (
            [entries.loaded_lexicon(catalogue.sources, path)] if path else catalogue.sources.lexicons
        ):
            edits = [
                (old, None if by_id else entries.without_term(old, term, catalogue.key))
                for file, old in found
                if file is lexicon
            ]
            entries.replace_entries(change, lexicon.path, edits)
            done += [
                Edit(lexicon.path, tr("removed the variant {term} of {old}", term=term, old=old.name))
                if new
                else _described(lexicon.path, old, None)
                for old, new in edits
            ]
        if not done:
            raise MedrulesError(tr("{path} does not have {term}", path=path, term=term))
        return _commit(change, catalogue, done)


def exclude_term(
    project: Project,
    term: str,
    *,
    undo: bool = False,
    path: str = LOCAL,
    profile: str = "default",
    loader: Loader | None = None,
) -> list[Edit]:
    """Reject `term` whatever finds it, a lexicon or a rule."""
    term = entries.clean_term(term)
    with project_lock(project):
        change, catalogue = _open(project, profile, loader)
        if undo:
            return _commit(change, catalogue, _lift_exclusions(change, catalogue, [term]))
        if catalogue.key(term) in catalogue.excluded:
            return []
        path = entries.loaded_lexicon(catalogue.sources, path).path
        entries.put_words(change, path, EXCLUDED_TERMS, [term])
        return _commit(
            change,
            catalogue,
            [Edit(path, tr("added {term} to {excluded_terms}", term=term, excluded_terms=EXCLUDED_TERMS))],
        )


def _open(project: Project, profile: str, loader: Loader | None) -> tuple[Change, Catalogue]:
    project = project.reopened()
    return Change(project), open_catalogue(load_sources(project, profile, loader=loader))


def _commit(change: Change, catalogue: Catalogue, done: list[Edit]) -> list[Edit]:
    overriding = tr(", by an override in {paths}", paths=tr(" and ").join(change.paths))
    done = [
        replace(edit, what=edit.what + overriding) if change.project.pack_of(edit.path) else edit
        for edit in done
    ]
    warnings = require_valid(change, catalogue.saved)
    change.commit()
    return [*done[:-1], replace(done[-1], warnings=tuple(warnings))] if done else []


def _cleaned(project: Project, entry: Concept) -> Concept:
    name, *variants = map(entries.clean_term, entry.surfaces)
    if entry.label:
        entries.require_label(project, entry.label)
    return replace(entry, name=name, variants=tuple(variants), codes=entries.clean_codes(entry.codes))


def _parent(catalogue: Catalogue, given: Concept, variant_of: str) -> Entry | None:
    known = catalogue.entry(find_key(catalogue, variant_of))
    if known and given.label not in ("", known.label):
        raise MedrulesError(
            tr("{known} has the label {label}, and so have its variants", known=known.name, label=known.label)
        )
    if known and (given.codes or given.reading):
        raise MedrulesError(
            joined(
                tr(
                    "a variant has its concept's codes and reading, so this would recode {known}",
                    known=known.name,
                ),
                advice("leave out {option} to make a concept of its own", "--variant-of"),
            )
        )
    return known


def _same_concept(catalogue: Catalogue, given: Concept) -> Entry | None:
    known = catalogue.entry(catalogue.key(given.name))
    if not known or given.label not in ("", known.label):
        return None
    # A code for a variant must not recode the concept that the variant belongs to.
    is_variant = catalogue.key(known.name) != catalogue.key(given.name)
    return None if is_variant and (given.codes or given.reading) else known


def _lift_exclusions(change: Change, catalogue: Catalogue, terms: Sequence[str]) -> list[Edit]:
    sources, keys = catalogue.sources, set(map(catalogue.key, terms))
    done = []
    for word in sources.lists.get(EXCLUDED_TERMS, []):
        if catalogue.key(word.text) not in keys:
            continue
        in_lexicon = any(lexicon.path == word.at.path for lexicon in sources.lexicons)
        if not (in_lexicon or change.project.pack_of(word.at.path)):
            raise MedrulesError(
                tr("{word} is excluded in a rule file; remove it at {at}", word=word.text, at=word.at)
            )
        if entries.drop_word(change, word.at.path, EXCLUDED_TERMS, word.text):
            done.append(
                Edit(
                    word.at.path,
                    tr("removed {word} from {excluded_terms}", word=word.text, excluded_terms=EXCLUDED_TERMS),
                )
            )
    return done


def _require_free(catalogue: Catalogue, lexicon: Lexicon, entry: Concept, words: Sequence[str]) -> None:
    """Within one file no entry overrules another."""
    key = catalogue.key
    for word in words:
        for file, other in catalogue.terms.entries(key(word)):
            if file is lexicon and (key(other.name), other.label) != (key(entry.name), entry.label):
                raise MedrulesError(
                    tr(
                        "{word} belongs to {other} at {path}:{line}; remove it there first",
                        word=word,
                        other=other.name,
                        path=file.path,
                        line=other.line,
                    )
                )


def _described(path: str, old: Concept | None, new: Concept | None) -> Edit:
    entry = new or old
    assert entry
    details = [f"{system}={code}" for system, code in entry.codes.items()]
    details += [tr("variants {variants}", variants=", ".join(entry.variants))] if entry.variants else []
    if not new:
        what = tr("removed {name}", name=entry.name)
    else:
        what = tr("changed {name}", name=entry.name) if old else tr("added {name}", name=entry.name)
    return Edit(path, what + (f" ({'; '.join(details)})" if details else ""))
