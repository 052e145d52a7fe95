"""The steps that every change of a lexicon is made of: entries and list words, put in and taken out."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from medrules.edits import overrides
from medrules.edits.change import Change
from medrules.lexicon.codes import ICD10, base_system, is_icd10, normal_code
from medrules.lexicon.edit import edit_concepts, edit_list
from medrules.lexicon.model import Concept, Lexicon
from medrules.lexicon.reader import MAX_TERM_LENGTH, parse_lexicon
from medrules.messages import joined, tr
from medrules.model.diagnostics import MedrulesError, suggest_label
from medrules.project.cache import digest
from medrules.project.config import CONFIG, Project
from medrules.project.sources import Sources

_DAMAGED = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffd]")

# An entry as it was, or None if it is new, and as it is, or None if it is gone.
EntryEdit = tuple[Concept | None, Concept | None]


def clean_term(term: str) -> str:
    term = term.strip()
    if not 0 < len(term) <= MAX_TERM_LENGTH:
        raise MedrulesError(tr("a term must have 1 to {most} characters", most=MAX_TERM_LENGTH))
    if _DAMAGED.search(term):
        raise MedrulesError(tr("a term is one line of text, with no control or damaged characters"))
    return term


def clean_codes(codes: Mapping[str, str]) -> dict[str, str]:
    for system, code in codes.items():
        if base_system(system) == ICD10 and not is_icd10(code):
            raise MedrulesError(
                tr("{code} is not an ICD-10 code; for another system, write SYSTEM={code}", code=code)
            )
    return {system: normal_code(system, code) for system, code in codes.items()}


def require_label(project: Project, label: str) -> None:
    if label not in project.config.labels:
        raise MedrulesError(
            joined(tr("unknown label {label}", label=label), suggest_label(label, project.config.labels))
        )


def loaded_lexicon(sources: Sources, path: str) -> Lexicon:
    """An edit of a lexicon that the profile does not load would have no effect."""
    for lexicon in sources.lexicons:
        if lexicon.path == path.replace("\\", "/"):
            return lexicon
    raise MedrulesError(
        tr(
            "profile {name} does not load {path}: list it in {config}",
            name=sources.name,
            path=path,
            config=CONFIG,
        )
    )


def make_id(prefix: str, name: str) -> str:
    """An id that is the same on every branch and in every release, as it is made from the name."""
    plain = f"{prefix}:{name}"
    return plain if len(plain) <= MAX_TERM_LENGTH else f"{prefix}:{digest(name.encode())[:16]}"


def id_prefix(lexicon: Lexicon) -> str:
    return lexicon.source.get("name") or "local"


def read_lexicon(change: Change, path: str) -> Lexicon:
    return parse_lexicon(change.text(path), path)


def put_entries(
    change: Change,
    path: str,
    entries: Iterable[Concept],
    key: Callable[[str], str] = str,
    taken_ids: Collection[str] = (),
) -> list[EntryEdit]:
    """Add each entry to the lexicon, or to its namesake there. Doing so again changes nothing.

    Terms are the same if their `key` is. A new entry that has no id gets one that is not in `taken_ids`.
    """
    lexicon = read_lexicon(change, path)
    prefix = id_prefix(lexicon)
    taken = {*taken_ids, *(concept.id for concept in lexicon.concepts)}
    old = {(key(concept.name), concept.label): concept for concept in reversed(lexicon.concepts)}
    new = dict(old)
    for entry in entries:
        slot = key(entry.name), entry.label
        if slot not in new:
            new[slot] = replace(entry, id=entry.id or _free_id(prefix, entry.name, taken), variants=())
            taken.add(new[slot].id)
        new[slot] = _extended(new[slot], entry, key)
    edits: list[EntryEdit] = [(old.get(slot), entry) for slot, entry in new.items() if entry != old.get(slot)]
    replace_entries(change, path, edits)
    return edits


def replace_entries(change: Change, path: str, edits: Sequence[EntryEdit]) -> None:
    """Each old entry is as read from the file, with its line."""
    if change.project.pack_of(path):
        overrides.override_entries(change, path, edits)
    elif edits:
        added = [new for old, new in edits if new and not old]
        change.edit(path, partial(edit_concepts, add=added, change=[(old, new) for old, new in edits if old]))


def without_term(entry: Concept, term: str, key: Callable[[str], str] = str) -> Concept | None:
    """A name takes its entry with it."""
    if key(entry.name) == key(term):
        return None
    return replace(entry, variants=tuple(variant for variant in entry.variants if key(variant) != key(term)))


def put_words(change: Change, path: str, list_name: str, words: Sequence[str]) -> None:
    if words:
        change.edit(change.project.own_path(path), partial(edit_list, name=list_name, add=words))


def drop_word(change: Change, path: str, list_name: str, word: str) -> bool:
    if change.project.pack_of(path):
        return overrides.remove_words(change, path, list_name, [word])
    return change.edit(path, partial(edit_list, name=list_name, remove=[word]))


def _free_id(prefix: str, name: str, taken: Collection[str]) -> str:
    ids = (make_id(prefix, f"{name}-{number}" if number > 1 else name) for number in count(1))
    return next(id_ for id_ in ids if id_ not in taken)


def _extended(entry: Concept, more: Concept, key: Callable[[str], str]) -> Concept:
    listed = set(map(key, entry.surfaces))
    variants = {key(variant): variant for variant in more.variants if key(variant) not in listed}
    return replace(
        entry,
        variants=(*entry.variants, *variants.values()),
        codes={**entry.codes, **more.codes},
        reading=more.reading or entry.reading,
        note=more.note or entry.note,
    )
