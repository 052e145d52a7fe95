"""Adding, removing and excluding one term."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from medrules.edits import entries, history
from medrules.edits.change import Change, Conflict
from medrules.edits.validation import require_valid
from medrules.exchange.catalogue import Catalogue, Entry
from medrules.exchange.search import find_key, open_catalogue
from medrules.lexicon.edit import EXCLUDED_PHRASES, EXCLUDED_TERMS
from medrules.lexicon.model import Concept
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.model.results import DISEASE
from medrules.project.config import Project
from medrules.project.loader import Loader
from medrules.project.lock import project_lock
from medrules.project.sources import Sources, load_sources

LOCAL = "lexicons/local.yaml"


class Edit(Struct, frozen=True, omit_defaults=True):
    """What was done to a file. The last edit of a change has the `warnings` that the change brings."""

    path: str
    what: str
    warnings: tuple[Diagnostic, ...] = ()


class Curation:
    """Edits of a profile's lexicons, which gather in `change`. Nothing is written here."""

    def __init__(self, sources: Sources) -> None:
        self.change = Change(sources.project)
        self.catalogue = open_catalogue(sources)
        self.done: list[Edit] = []

    def add(self, given: Concept, variant_of: str = "", path: str = LOCAL, *, recode: bool = True) -> None:
        """See `add_term`. Without `recode`, a concept that exists keeps the codes that it has."""
        given, catalogue, key = self.cleaned(given), self.catalogue, self.catalogue.key
        lexicon = entries.loaded_lexicon(catalogue.sources, path)
        if self.change.project.pack_of(lexicon.path):
            raise MedrulesError(
                tr(
                    "{path} is part of a pack, which is never edited: add the term to {local}",
                    path=path,
                    local=LOCAL,
                )
            )
        known = _parent(catalogue, given, variant_of) if variant_of else _same_concept(catalogue, given)
        entry = replace(given, label=given.label or lexicon.label or DISEASE)
        replaced = []
        if known:
            have = {key(surface) for surface in (known.name, *known.terms)}
            words = tuple(word for word in given.surfaces if key(word) not in have)
            # Where no entry has a code the first gives the id, so a new id would replace the concept's.
            id_ = "" if known.codes else known.id
            entry = replace(entry, id=id_, name=known.name, label=known.label, variants=words)
            replaced = [
                f"{name}={code}" for name, code in known.codes.items() if entry.codes.get(name, code) != code
            ]
        named = {"name": entry.name, "codes": ", ".join(replaced)}
        if replaced and not recode:
            raise MedrulesError(
                tr("{name} is a concept already, with {codes}: to change its code, edit the concept", **named)
            )
        self.require_free(lexicon.path, entry, entry.variants if known else entry.surfaces)
        curated = known and catalogue.terms.concept(key(given.name), entry.label, "exact")
        if entry.variants or entry.codes or entry.reading or entry.note or not curated:
            for old, new in self.put(lexicon.path, entry):
                self.done.append(_described(lexicon.path, old or (entry if known else None), new))
        if replaced:
            self.done.append(Edit(lexicon.path, tr("{name} no longer has {codes}", **named)))
        self.include(given.surfaces, [EXCLUDED_TERMS])

    def remove(self, term: str, path: str | None = None) -> None:
        catalogue = self.catalogue
        key = find_key(catalogue, term)
        by_id = key != catalogue.key(term)
        found = [(file, old) for file, old in catalogue.terms.entries(key) if old.id == term or not by_id]
        sources = catalogue.sources
        for lexicon in [entries.loaded_lexicon(sources, path)] if path else sources.lexicons:
            edits = [
                (old, None if by_id else entries.without_term(old, term, catalogue.key))
                for file, old in found
                if file is lexicon
            ]
            entries.replace_entries(self.change, lexicon.path, edits)
            self.done += [
                Edit(lexicon.path, tr("removed the variant {term} of {old}", term=term, old=old.name))
                if new
                else _described(lexicon.path, old, None)
                for old, new in edits
            ]
        if not self.done:
            raise MedrulesError(tr("{path} does not have {term}", path=path, term=term))

    def remove_entry(self, path: str, shown: Concept) -> None:
        """Take one entry out of `path`, if it is still as it was `shown`."""
        concepts = entries.loaded_lexicon(self.catalogue.sources, path).concepts
        # Lines added above the entry are no conflict.
        same = (old for old in concepts if old.id == shown.id and old == replace(shown, line=old.line))
        if (old := next(same, None)) is None:
            raise Conflict(path)
        entries.replace_entries(self.change, path, [(old, None)])
        self.done.append(_described(path, old, None))

    def exclude(self, term: str, path: str = LOCAL) -> None:
        term = entries.clean_term(term)
        if self.catalogue.key(term) not in self.catalogue.excluded:
            path = entries.loaded_lexicon(self.catalogue.sources, path).path
            entries.put_words(self.change, path, EXCLUDED_TERMS, [term])
            what = tr("added {term} to {excluded_terms}", term=term, excluded_terms=EXCLUDED_TERMS)
            self.done.append(Edit(path, what))

    def include(
        self, terms: Sequence[str], lists: Sequence[str] = (EXCLUDED_TERMS, EXCLUDED_PHRASES)
    ) -> None:
        """Lift the exclusions of `terms`."""
        sources, key = self.catalogue.sources, self.catalogue.key
        keys = set(map(key, terms))
        for name in lists:
            for word in (word for word in sources.lists.get(name, []) if key(word.text) in keys):
                in_lexicon = any(lexicon.path == word.at.path for lexicon in sources.lexicons)
                if not (in_lexicon or self.change.project.pack_of(word.at.path)):
                    raise MedrulesError(
                        tr("{word} is excluded in a rule file; remove it at {at}", word=word.text, at=word.at)
                    )
                if entries.drop_word(self.change, word.at.path, name, word.text):
                    what = tr("removed {word} from {excluded_terms}", word=word.text, excluded_terms=name)
                    self.done.append(Edit(word.at.path, what))

    def put(self, path: str, entry: Concept) -> list[entries.EntryEdit]:
        sources = self.catalogue.sources
        ids = {concept.id for file in sources.lexicons for concept in file.concepts}
        path = entries.loaded_lexicon(sources, path).path
        return entries.put_entries(self.change, path, [entry], self.catalogue.key, ids)

    def cleaned(self, entry: Concept) -> Concept:
        name, *variants = map(entries.clean_term, entry.surfaces)
        if entry.label:
            entries.require_label(self.change.project, entry.label)
        return replace(entry, name=name, variants=tuple(variants), codes=entries.clean_codes(entry.codes))

    def require_free(self, path: str, entry: Concept, words: Sequence[str]) -> None:
        """Within one file no entry overrules another."""
        key = self.catalogue.key
        for word in words:
            for file, other in self.catalogue.terms.entries(key(word)):
                is_other = (key(other.name), other.label) != (key(entry.name), entry.label)
                if file.path == path and is_other:
                    raise MedrulesError(
                        tr(
                            "{word} belongs to {other} at {path}:{line}; remove it there first",
                            word=word,
                            other=other.name,
                            path=file.path,
                            line=other.line,
                        )
                    )

    def validated(self) -> list[Edit]:
        """What was done. A change that `check` would fail raises."""
        overriding = tr(", by an override in {paths}", paths=tr(" and ").join(self.change.paths))
        done = [
            replace(edit, what=edit.what + overriding) if self.change.project.pack_of(edit.path) else edit
            for edit in self.done
        ]
        warnings = require_valid(self.change, self.catalogue.saved)
        return [*done[:-1], replace(done[-1], warnings=tuple(warnings))] if done else []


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
    given = Concept("", term, label or "", tuple(variants), dict(codes or {}), reading, note=note)
    with _curating(project, profile, loader) as work:
        work.add(given, variant_of or "", path)
        return _commit(work, "add", term)


def remove_term(
    project: Project, term: str, *, path: str | None = None, profile: str = "default"
) -> list[Edit]:
    """Take `term` out of every lexicon, or only `path`. A name takes its entry with it.

    Imported lexicons are edited like any other: an update does not bring back what the curator deleted. From
    a pack's lexicon the term goes by an override.
    """
    with _curating(project, profile) as work:
        work.remove(term, path)
        return _commit(work, "remove", term)


def exclude_term(
    project: Project, term: str, *, undo: bool = False, path: str = LOCAL, profile: str = "default"
) -> list[Edit]:
    """Reject `term` whatever finds it, a lexicon or a rule."""
    with _curating(project, profile) as work:
        if undo:
            work.include([term])
        else:
            work.exclude(term, path)
        return _commit(work, "include" if undo else "exclude", term)


@contextmanager
def _curating(project: Project, profile: str, loader: Loader | None = None) -> Iterator[Curation]:
    with project_lock(project):
        yield Curation(load_sources(project.reopened(), profile, loader=loader))


def _commit(work: Curation, action: history.Action, term: str) -> list[Edit]:
    done = work.validated()
    history.commit(work.change, action, term.strip())
    return done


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
