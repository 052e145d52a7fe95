"""Keeping what a project did to the packs' concepts when newer packs rename, move or drop them."""

from msgspec.structs import replace

from medrules.check.surfaces import is_imported
from medrules.edits import entries, settings
from medrules.lexicon.model import Concept
from medrules.messages import deferred
from medrules.project.config import Layer
from medrules.project.sources import Sources, load_sources
from medrules.upgrade.names import Step


def removed_terms(sources: Sources) -> set[tuple[str, str]]:
    """The label and text of each of the packs' terms that the project itself takes out of the profile."""
    project = sources.project
    own, *packs = project.layers
    negations = {
        path
        for profile in own.settings.profiles.values()
        for path in profile.lexicons
        if path.startswith("!")
    }
    profiles = {
        name: replace(profile, lexicons=tuple(path for path in profile.lexicons if path not in negations))
        for name, profile in project.config.profiles.items()
    }
    layers = Layer(replace(own.settings, profiles={})), *packs
    plain = replace(project, config=replace(project.config, profiles=profiles), layers=layers)
    whole = load_sources(plain, sources.name, loader=sources.loader)
    return _terms(_pack_concepts(whole)) - _terms(_pack_concepts(sources))


def _terms(concepts: list[Concept]) -> set[tuple[str, str]]:
    return {(concept.label, surface) for concept in concepts for surface in concept.surfaces}


def _pack_concepts(sources: Sources) -> list[Concept]:
    lexicons = (lexicon for lexicon in sources.lexicons if sources.project.pack_of(lexicon.path))
    return [concept for lexicon in lexicons for concept in lexicon.concepts]


def keep_removed(step: Step, removed: set[tuple[str, str]]) -> None:
    """A term stays out, whichever concept and file it is in now."""
    keys = "profiles", step.before.name, "remove"
    concepts = _pack_concepts(step.sources) if removed else []
    gone = [concept for concept in concepts if (concept.label, concept.name) in removed]
    with step.stage.changing() as change:
        settings.extend(change, (*keys, "concepts"), (concept.id for concept in gone))
        for concept in concepts:
            variants = [variant for variant in concept.variants if (concept.label, variant) in removed]
            if variants and concept not in gone:
                settings.extend(change, (*keys, "variants", concept.id), variants)
        if change.paths:
            step.stage.note(
                deferred("terms that profile {name} took out have moved in the packs, and stay out"),
                name=step.before.name,
            )


def follow_namesakes(step: Step) -> None:
    """An entry that adds to a pack's concept does so by its name, which the pack may have changed."""
    sources, key = step.sources, step.before.normaliser.key
    now = _pack_concepts(sources)
    names = {(concept.label, key(concept.name)) for concept in now}
    vanished = {
        slot: concept
        for concept in _pack_concepts(step.before)
        if (slot := (concept.label, key(concept.name))) not in names
    }
    for lexicon in sources.lexicons if vanished else ():
        if sources.project.pack_of(lexicon.path) or is_imported(lexicon):
            continue
        edits: list[entries.EntryEdit] = []
        for entry in lexicon.concepts:
            if not (old := vanished.get((entry.label, key(entry.name)))):
                continue
            heirs = (concept for concept in now if concept.id == old.id or old.name in concept.variants)
            heir = next((concept for concept in heirs if concept.label == old.label), None)
            if heir and not entry.codes:
                edits.append(
                    (entry, replace(entry, id=heir.id if entry.id == old.id else entry.id, name=heir.name))
                )
                step.stage.note(
                    deferred("{old} is now {heir}, and so is your entry for it in {path}"),
                    old=old.name,
                    heir=heir.name,
                    path=lexicon.path,
                )
            else:
                variants = tuple(dict.fromkeys(entry.variants + old.variants))
                edits.append((entry, replace(entry, variants=variants, codes=old.codes | entry.codes)))
                step.stage.note(
                    deferred("{old} is gone from the packs, so its entry in {path} is now whole"),
                    old=old.name,
                    path=lexicon.path,
                )
        with step.stage.changing() as change:
            entries.replace_entries(change, lexicon.path, edits)
