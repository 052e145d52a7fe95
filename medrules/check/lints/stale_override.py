from collections.abc import Callable, Iterator
from functools import cache

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.originals import Originals, fingerprint, originals_of
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Location
from medrules.project.config import CONFIG
from medrules.project.settings import Removals
from medrules.project.sources import Sources


def find(profile: CheckedProfile) -> Findings:
    sources = profile.loaded
    project = sources.project
    originals = cache(lambda: originals_of(sources))
    yield from _unrecorded(sources, originals)
    if profile.edited is not None and CONFIG not in profile.edited:
        return
    settings = project.layers[0].settings if project.layers else project.config
    for key, recorded in settings.originals.items():
        kind, _, name = key.partition(" ")
        if (at := _own_place(sources, kind, name)) is None:
            continue
        now = _fingerprints(originals(), kind, name)
        if now and now.isdisjoint(recorded):
            hint = tr(
                'compare the two; to keep yours, put "{now}" in its line of [originals] in {config}',
                now=min(now),
                config=CONFIG,
            )
            yield LINT.finding(
                tr("the pack has changed the {kind} {name} since you overrode it", kind=tr(kind), name=name),
                at,
                hint,
            )
        elif not now and not any(
            _fingerprints(originals_of(sources.reload(other)), kind, name)
            for other in project.config.profiles
        ):
            hint = tr(
                "delete the override or, to keep it as your own, its line of [originals] in {config}",
                config=CONFIG,
            )
            yield LINT.finding(
                tr("no pack has the {kind} {name} any longer, which you override", kind=tr(kind), name=name),
                at,
                hint,
            )
    removals = project.removals(sources.name, 1)
    for word, what in _idle(removals, originals()) if removals != Removals() else ():
        at = project.problem(LINT.name, "", word).at
        yield LINT.finding(
            tr("no pack has {what}, which you take out", what=what),
            at,
            tr("check the spelling, or delete this"),
        )


def _unrecorded(sources: Sources, originals: Callable[[], Originals]) -> Findings:
    """A rule may have got a pack's name by chance, or in the belief that the two add up."""
    project = sources.project
    for override in sources.overrides:
        key = f"rule {override.name}"
        if override.kind != "rule" or project.pack_of(override.at.path) or key in project.config.originals:
            continue
        for now in _fingerprints(originals(), "rule", override.name):
            hint = tr(
                "to add to that rule, rename yours; to replace it, start from a copy, "
                "and put {line} under [originals] in {config}",
                line=f'"{key}" = ["{now}"]',
                config=CONFIG,
            )
            message = tr("rule {name} replaces the whole of the pack's rule of that name", name=override.name)
            yield LINT.finding(message, override.at, hint, [override.original], severity="note")


def _own_place(sources: Sources, kind: str, name: str) -> Location | None:
    if kind == "rule" and name in sources.profile.disable:
        return sources.project.problem(LINT.name, "", name).at
    places = {
        deferred("rule"): (rule.at for rule in sources.rules if rule.name == name),
        deferred("pattern"): (pattern.at for pattern in sources.patterns.values() if pattern.name == name),
        deferred("concept"): (
            Location(lexicon.path, concept.line)
            for lexicon in sources.lexicons
            for concept in lexicon.concepts
            if concept.id == name
        ),
    }
    return next((at for at in places.get(kind, ()) if not sources.project.pack_of(at.path)), None)


def _fingerprints(originals: Originals, kind: str, name: str) -> set[str]:
    if kind == "concept":
        return {fingerprint(concept) for concept in originals.concepts if concept.id == name}
    block = (originals.rules if kind == "rule" else originals.patterns).get(name)
    return {fingerprint(block)} if block else set()


def _idle(removals: Removals, originals: Originals) -> Iterator[tuple[str, str]]:
    variants: dict[str, set[str]] = {}
    for concept in originals.concepts:
        for name in (concept.id, concept.name):
            variants.setdefault(name, set()).update(concept.variants)
    yield from (
        (name, tr("the concept {name}", name=name)) for name in removals.concepts if name not in variants
    )
    for name, words in removals.variants.items():
        yield from (
            (word, tr("the variant {word} of {name}", word=word, name=name))
            for word in words
            if word not in variants.get(name, ())
        )
    for name, words in removals.words.items():
        listed = originals.lists.get(name, ())
        yield from (
            (word, tr("the word {word} in the list {name}", word=word, name=name))
            for word in words
            if word not in listed
        )


_RULE = 'modality absent:\n    negation when "なし"\n'
LINT = Lint(
    "MR603",
    "stale-override",
    "warning",
    deferred(
        "A pack has changed or dropped a rule, a pattern or a concept since you replaced it or switched it "
        "off, or it does not have a word or a term that you take out. A rule that replaces a pack's gets a "
        "note until `[originals]` records what it replaced."
    ),
    ExampleProject(_RULE, settings='[originals]\n"rule absent" = ["0123456789"]\n'),
    ExampleProject(_RULE),
    find,
)
