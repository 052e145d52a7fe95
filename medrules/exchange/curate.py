"""Adding, removing and excluding one term."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from medrules.exchange.catalogue import Catalogue
from medrules.exchange.imports.base import make_id
from medrules.exchange.search import find_key, open_catalogue
from medrules.exchange.spellings import CONTROL
from medrules.files.atomic import write_atomically
from medrules.lexicon.codes import ICD10, base_system, is_icd10, normal_code
from medrules.lexicon.edit import EXCLUDED_TERMS, edit_concepts, edit_list, edited_bytes
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.model.results import DISEASE
from medrules.project.config import CONFIG, Project
from medrules.project.lock import project_lock
from medrules.project.sources import load_sources

LOCAL = "lexicons/local.yaml"


class Edit(Struct, frozen=True):
    path: str
    what: str


class _Plan:
    """Edits to several files, none of which is written until all have worked."""

    def __init__(self, project: Project, profile: str) -> None:
        self.catalogue: Catalogue = open_catalogue(load_sources(project, profile))
        self.edits: list[Edit] = []
        self._project = project
        self._files: dict[str, bytes] = {}

    def edit(self, path: str, change: Callable[[str], str], *what: str) -> None:
        data = self._files[path] if path in self._files else (self._project.root / path).read_bytes()
        if (edited := edited_bytes(data, path, change)) != data:
            self._project.writable(path)
            self._files[path] = edited
            self.edits += [Edit(path, it) for it in what]

    def lexicon(self, path: str) -> Lexicon:
        sources = self.catalogue.sources
        for lexicon in sources.lexicons:
            if lexicon.path == path.replace("\\", "/"):
                return lexicon
        raise MedrulesError(
            f"profile {sources.name} does not load {path}: "
            f"name one of its lexicons with --file, or list it in {CONFIG}"
        )

    def commit(self) -> list[Edit]:
        for path, data in self._files.items():
            write_atomically(self._project.writable(path), data)
        return self.edits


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
) -> list[Edit]:
    """Make `term` a concept, or a variant of one, and lift its exclusion. Nothing is written twice.

    If the concept is in another lexicon, `path` gets an entry with its name, which the engine merges with it.
    """
    term, *variants = clean_terms([term, *variants])
    if label and label not in project.config.labels:
        raise MedrulesError(f"unknown label {label}; {suggest(label, project.config.labels)}")
    for system, code in (codes or {}).items():
        if base_system(system) == ICD10 and not is_icd10(code):
            raise MedrulesError(f"{code} is not an ICD-10 code; for another system, write SYSTEM={code}")
    with project_lock(project):
        plan = _Plan(project, profile)
        catalogue, lexicon, key = plan.catalogue, plan.lexicon(path), plan.catalogue.key
        known = catalogue.entry(find_key(catalogue, variant_of) if variant_of else key(term))
        if known and variant_of and label not in (None, known.label):
            raise MedrulesError(f"{known.name} has the label {known.label}, and so have its variants")
        if known and variant_of and (codes or reading):
            raise MedrulesError(
                f"a variant has its concept's codes and reading, so this would recode {known.name}: "
                "leave out --variant-of to make a concept of its own"
            )
        label = label or (known.label if known else lexicon.label or DISEASE)
        # A code for a variant must not recode the concept that the variant belongs to.
        apart = known and not variant_of and key(known.name) != key(term) and (codes or reading)
        if apart or (known and known.label != label):
            known = None
        name = known.name if known else term
        have = {key(it) for it in known.terms} if known else set()
        words = {key(it): it for it in (term, *variants) if key(it) not in {*have, key(name)}}
        new_codes = {system: normal_code(system, code) for system, code in (codes or {}).items()}
        old = next((it for it in lexicon.concepts if key(it.name) == key(name) and it.label == label), None)
        _require_free(catalogue, lexicon, old, words if known else {**words, key(term): term})
        base = old or Concept(_free_id(catalogue, lexicon, name), name, label)
        listed = {key(it) for it in base.variants}
        new = replace(
            base,
            variants=(*base.variants, *(it for folded, it in words.items() if folded not in listed)),
            codes={**base.codes, **new_codes},
            reading=reading or base.reading,
            note=note or base.note,
        )
        if old and new != old:
            plan.edit(lexicon.path, partial(edit_concepts, change=[(old, new)]), f"changed {_summary(new)}")
        elif not old and (new != base or not known or not _is_curated(catalogue, term, label)):
            plan.edit(lexicon.path, partial(edit_concepts, add=[new]), f"added {_summary(new)}")
        _lift_exclusions(plan, {key(it) for it in (term, *variants)})
        return plan.commit()


def remove_term(
    project: Project, term: str, *, path: str | None = None, profile: str = "default"
) -> list[Edit]:
    """Take `term` out of every lexicon, or only `path`. A name takes its entry with it.

    Imported lexicons are edited like any other: an update does not bring back what the curator deleted.
    """
    with project_lock(project):
        plan = _Plan(project, profile)
        catalogue = plan.catalogue
        key = find_key(catalogue, term)
        found = catalogue.terms.entries(key)
        by_id = key != catalogue.key(term)
        for lexicon in [plan.lexicon(path)] if path else catalogue.sources.lexicons:
            changes: list[tuple[Concept, Concept | None]] = []
            what = []
            for concept in (it for file, it in found if file is lexicon and (it.id == term or not by_id)):
                if catalogue.key(concept.name) == key:
                    changes.append((concept, None))
                    what.append(f"removed {_summary(concept)}")
                else:
                    others = tuple(it for it in concept.variants if catalogue.key(it) != key)
                    changes.append((concept, replace(concept, variants=others)))
                    what.append(f"removed the variant {term} of {concept.name}")
            if changes:
                plan.edit(lexicon.path, partial(edit_concepts, change=changes), *what)
        if not plan.edits:
            raise MedrulesError(f"{path} does not have {term}")
        return plan.commit()


def exclude_term(
    project: Project, term: str, *, undo: bool = False, path: str = LOCAL, profile: str = "default"
) -> list[Edit]:
    """Reject `term` whatever finds it, a lexicon or a rule."""
    (term,) = clean_terms([term])
    with project_lock(project):
        plan = _Plan(project, profile)
        key = plan.catalogue.key(term)
        if undo:
            _lift_exclusions(plan, {key})
        elif key not in plan.catalogue.excluded:
            change = partial(edit_list, name=EXCLUDED_TERMS, add=[term])
            plan.edit(plan.lexicon(path).path, change, f"added {term} to {EXCLUDED_TERMS}")
        return plan.commit()


def _lift_exclusions(plan: _Plan, keys: set[str]) -> None:
    sources = plan.catalogue.sources
    for word in sources.lists.get(EXCLUDED_TERMS, []):
        if plan.catalogue.key(word.text) not in keys:
            continue
        if not any(lexicon.path == word.at.path for lexicon in sources.lexicons):
            raise MedrulesError(f"{word.text} is excluded in a rule file; remove it at {word.at}")
        change = partial(edit_list, name=EXCLUDED_TERMS, remove=[word.text])
        plan.edit(word.at.path, change, f"removed {word.text} from {EXCLUDED_TERMS}")


def _require_free(
    catalogue: Catalogue, lexicon: Lexicon, own: Concept | None, words: Mapping[str, str]
) -> None:
    for key, word in words.items():
        for file, concept in catalogue.terms.entries(key):
            if file is lexicon and concept is not own:
                raise MedrulesError(
                    f"{word} belongs to {concept.name} at {file.path}:{concept.line}; remove it there first"
                )


def _is_curated(catalogue: Catalogue, term: str, label: str) -> bool:
    return catalogue.terms.concept(catalogue.key(term), label, "exact") is not None


def _free_id(catalogue: Catalogue, lexicon: Lexicon, name: str) -> str:
    taken = {concept.id for file in catalogue.sources.lexicons for concept in file.concepts}
    prefix = lexicon.source.get("name") or "local"
    ids = (make_id(prefix, f"{name}-{number}" if number > 1 else name) for number in range(1, len(taken) + 2))
    return next(it for it in ids if it not in taken)


def clean_terms(terms: Sequence[str]) -> list[str]:
    cleaned = [term.strip() for term in terms]
    if not all(cleaned) or any(CONTROL.search(term) for term in cleaned):
        raise MedrulesError("a term is one line of text, with no control characters")
    return cleaned


def _summary(concept: Concept) -> str:
    details = [f"{system}={code}" for system, code in concept.codes.items()]
    details += [f"variants {', '.join(concept.variants)}"] if concept.variants else []
    return concept.name + (f" ({'; '.join(details)})" if details else "")
