"""A three-way merge of the last release, the curator's file and the new release. The curator wins."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from medrules.exchange.imports.baseline import Baseline, Content, content_of
from medrules.lexicon.model import Concept, Lexicon
from medrules.messages import tr


class EntryChange(Struct, frozen=True, omit_defaults=True, gc=False):
    """What happened to one entry, or to a word of the list `id`. `what` is a field or a code system."""

    id: str
    name: str
    what: str = ""
    old: str = ""
    new: str = ""


class Changes(Struct, frozen=True):
    """How the new release differs from the last. An entry is `recoded` when its first code differs."""

    added: list[EntryChange] = []
    removed: list[EntryChange] = []
    recoded: list[EntryChange] = []
    renamed: list[EntryChange] = []
    changed: list[EntryChange] = []


@dataclass
class Merge:
    """The edits that bring the curator's file up to date, and the curator's own edits that they respect."""

    add: list[Concept] = field(default_factory=list)
    change: list[tuple[Concept, Concept | None]] = field(default_factory=list)
    lists: dict[str, tuple[list[str], set[str]]] = field(default_factory=dict)
    kept: list[EntryChange] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    removed_words: dict[str, list[str]] = field(default_factory=dict)


def compare(old: Content, new: Content) -> Changes:
    changes = Changes()
    before = {concept.id: concept for concept in old.concepts}
    for concept in new.concepts:
        earlier = before.pop(concept.id, None)
        if earlier is None:
            changes.added.append(EntryChange(concept.id, concept.name))
        elif earlier != concept:
            firsts = [*earlier.codes][:1] + [*concept.codes][:1]
            for change in _differences(earlier, concept):
                kind = changes.renamed if change.what == "name" else changes.changed
                (changes.recoded if change.what in firsts else kind).append(change)
    changes.removed.extend(EntryChange(concept.id, concept.name) for concept in before.values())
    for name in {**old.lists, **new.lists}:
        was, now = old.lists.get(name, []), new.lists.get(name, [])
        changes.added.extend(EntryChange(name, word) for word in _without(now, was))
        changes.removed.extend(EntryChange(name, word) for word in _without(was, now))
    return changes


def merge(baseline: Baseline, current: Lexicon, new: Content) -> Merge:
    base = {concept.id: concept for concept in baseline.content.concepts}
    curated: dict[str, Concept] = {}
    for concept in current.concepts:
        # A curator who copies a line may leave its id; the imported entry is the one that kept its name.
        if concept.id not in curated or (concept.id in base and concept.name == base[concept.id].name):
            curated[concept.id] = concept
    present = {surface for concept in current.concepts for surface in concept.surfaces}
    imported = (surface for concept in base.values() for surface in concept.surfaces)
    removed = {surface for surface in (*baseline.removed, *imported) if surface not in present}
    result = Merge(removed=sorted(removed))
    for concept in new.concepts:
        earlier, mine = base.pop(concept.id, None), curated.get(concept.id)
        if mine is None and (earlier or concept.name in removed):
            result.kept.append(EntryChange(concept.id, concept.name, tr("deleted by you")))
            continue
        if removed and not removed.isdisjoint(concept.variants):
            concept = replace(
                concept, variants=tuple(term for term in concept.variants if term not in removed)
            )
            earlier = earlier and replace(earlier, variants=tuple(_without(earlier.variants, removed)))
        if mine is None:
            result.add.append(concept)
        elif (plain := replace(mine, line=0)) != concept:
            merged = _merge_entry(earlier or Concept(concept.id, "", current.label), plain, concept)
            result.kept += _differences(concept, merged)
            if merged != plain:
                result.change.append((mine, merged))
    for earlier in base.values():
        mine = curated.get(earlier.id)
        if mine and _has_additions(mine, earlier):
            result.kept.append(
                EntryChange(mine.id, mine.name, tr("edited by you, and no longer in the release"))
            )
        elif mine:
            result.change.append((mine, None))
    _merge_lists(result, baseline, current, new)
    return result


def _merge_lists(result: Merge, baseline: Baseline, current: Lexicon, new: Content) -> None:
    mine = content_of(replace(current, concepts=[])).lists
    for name in {**baseline.content.lists, **new.lists}:
        was, now, edited = (lists.get(name, []) for lists in (baseline.content.lists, new.lists, mine))
        deleted = sorted({*baseline.removed_words.get(name, []), *was}.difference(edited))
        result.kept += [EntryChange(name, word, tr("deleted by you")) for word in deleted]
        if deleted:
            result.removed_words[name] = deleted
        add, drop = _without(now, {*edited, *deleted}), set(_without(was, now)).intersection(edited)
        if add or drop:
            result.lists[name] = add, drop


def _merge_entry(base: Concept, mine: Concept, new: Concept) -> Concept:
    def pick(was: str, edited: str, now: str) -> str:
        return now if edited == was else edited

    texts = {
        name: pick(getattr(base, name), getattr(mine, name), getattr(new, name))
        for name in ("name", "label", "reading", "source", "note")
    }
    codes = {
        system: code
        for system in {**new.codes, **mine.codes}
        if (code := pick(*(entry.codes.get(system, "") for entry in (base, mine, new))))
    }
    dropped = set(_without(base.variants, mine.variants))
    variants = [*_without(new.variants, dropped), *_without(mine.variants, {*base.variants, *new.variants})]
    unchanged = set(variants) == set(mine.variants)
    return replace(mine, codes=codes, variants=mine.variants if unchanged else tuple(variants), **texts)


def _has_additions(mine: Concept, base: Concept) -> bool:
    """Taking variants out of an entry is no reason to keep it when the release drops it."""
    return replace(mine, line=0, variants=base.variants) != base or bool(
        _without(mine.variants, base.variants)
    )


def _differences(old: Concept, new: Concept) -> list[EntryChange]:
    pairs = [
        (name, getattr(old, name), getattr(new, name))
        for name in ("name", "label", "reading", "source", "note")
    ]
    pairs += [
        (system, old.codes.get(system, ""), new.codes.get(system, ""))
        for system in {**new.codes, **old.codes}
    ]
    lost, gained = _without(old.variants, new.variants), _without(new.variants, old.variants)
    pairs.append(("variants", ", ".join(lost), ", ".join(gained)))
    return [EntryChange(new.id, new.name, what, was, now) for what, was, now in pairs if was != now]


def _without(words: Sequence[str], others: Collection[str]) -> list[str]:
    unwanted = others if isinstance(others, set) else set(others)
    return [word for word in words if word not in unwanted]
