"""Overrides: what a project holds in place of an edit of a pack's file.

Each function takes the path of the pack's file. What is added goes into the project's file of the same name,
which the same profiles read just before it. What is taken out goes into those profiles in medrules.toml.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from medrules.check.originals import fingerprint
from medrules.dsl.blocks import Block
from medrules.edits import settings
from medrules.edits.change import Change
from medrules.lexicon.edit import edit_concepts
from medrules.lexicon.model import Concept
from medrules.lexicon.reader import parse_lexicon
from medrules.lexicon.render import render_lexicon
from medrules.project.config import Project


def record_original(change: Change, original: Block | Concept) -> None:
    """So that `check` can tell when a later pack changes or drops it."""
    key = f"concept {original.id}" if isinstance(original, Concept) else f"{original.kind} {original.name}"
    settings.extend(change, ("originals", key), [fingerprint(original)])


def readers(project: Project, path: str) -> list[str]:
    """The profiles that read a file, without those that only inherit it."""
    profiles = {name: project.profile(name) for name in project.config.profiles}
    reading = [
        name
        for name, profile in profiles.items()
        if any(
            path in project.files(patterns) for patterns in (profile.rules, profile.lexicons, profile.cases)
        )
    ]
    return [name for name in reading if project.config.profiles[name].extends not in reading]


def take_out(change: Change, path: str, keys: Sequence[str], values: Iterable[str]) -> bool:
    """Add `values` to a list in each profile that reads `path`. Returns whether that changed anything."""
    listed = list(values)
    names = readers(change.project, path) if listed else []
    return sum(settings.extend(change, ("profiles", name, *keys), listed) for name in names) > 0


def remove_words(change: Change, path: str, list_name: str, words: Iterable[str]) -> bool:
    return take_out(change, path, ("remove", "words", list_name), words)


def own_lexicon(change: Change, path: str) -> str:
    """The project's lexicon of the same name, begun if need be with the same label and source."""
    own_path = change.project.own_path(path)
    if not change.text(own_path):
        original = parse_lexicon(change.text(path), path)
        source = {"name": original.source["name"]} if "name" in original.source else None
        comment = "Your additions to the pack's lexicon of this name."
        change.set_text(
            own_path, render_lexicon(label=original.label or "disease", source=source, comment=comment)
        )
    return own_path


def override_entries(
    change: Change, path: str, edits: Iterable[tuple[Concept | None, Concept | None]]
) -> None:
    """Each edit has an entry as it was, or None if it is new, and as it is, or None if it is gone.

    An entry of which only the variants change stays in the pack, and so goes on getting its corrections.
    """
    added, removed, replaced = [], [], []
    for old, new in edits:
        if old and new and replace(new, variants=old.variants, line=old.line) == old:
            gone = (variant for variant in old.variants if variant not in new.variants)
            take_out(change, path, ("remove", "variants", old.id), gone)
            if more := tuple(variant for variant in new.variants if variant not in old.variants):
                added.append(Concept(old.id, old.name, old.label, more))
            continue
        removed += [old.id] if old else []
        added += [new] if new else []
        replaced += [old.id] if old and new else []
    take_out(change, path, ("remove", "concepts"), removed)
    for original in parse_lexicon(change.text(path), path).concepts if replaced else ():
        if original.id in replaced:
            record_original(change, original)
    if added:
        _put(change, own_lexicon(change, path), added)


def _put(change: Change, path: str, entries: list[Concept]) -> None:
    """An entry that the project has already keeps its variants."""
    earlier = {concept.id: concept for concept in parse_lexicon(change.text(path), path).concepts}
    merged = []
    for entry in entries:
        if old := earlier.get(entry.id):
            only_variants = entry == Concept(entry.id, entry.name, entry.label, entry.variants)
            variants = tuple(dict.fromkeys(old.variants + entry.variants))
            merged.append((old, replace(old if only_variants else entry, variants=variants)))
    new = [entry for entry in entries if entry.id not in earlier]
    change.edit(path, partial(edit_concepts, add=new, change=merged))
