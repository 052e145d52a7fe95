from collections import Counter, defaultdict

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import Surface, surfaces_of
from medrules.lexicon.model import CORPUS
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Witness


def find(profile: CheckedProfile) -> Findings:
    for group in _sharing_a_key(profile):
        curated = [surface for surface in group if surface.lexicon.path not in profile.imported]
        first_of_file: dict[str, Surface] = {}
        for surface in group:
            neighbour = first_of_file.setdefault(surface.lexicon.path, surface)
            is_curated = surface.lexicon.path not in profile.imported
            if is_curated and _differ(profile, curated[0], surface):
                yield _conflict(profile, curated[0], surface)
            elif profile.examines(surface.lexicon.path) and _differ(profile, neighbour, surface):
                yield _conflict(profile, neighbour, surface)
        # That a dictionary files a starter term under another name is nobody's mistake.
        local = next((surface for surface in curated if not surface.is_starter), None)
        imported = next((surface for surface in group if surface.lexicon.path in profile.imported), None)
        if local and imported and _differ(profile, local, imported):
            yield _conflict(profile, *sorted((local, imported), key=group.index))


def _sharing_a_key(profile: CheckedProfile) -> list[list[Surface]]:
    lexicons = [lexicon for lexicon in profile.sources.lexicons if lexicon.source.get("name") != CORPUS]
    examined = {key for lexicon in profile.lexicons for key in profile.sources.keys(lexicon).keys if key}
    counts = Counter(
        key
        for lexicon in lexicons
        for key in filter(examined.__contains__, profile.sources.keys(lexicon).keys)
    )
    repeated = {key for key, count in counts.items() if count > 1}
    groups: dict[str, list[Surface]] = defaultdict(list)
    for lexicon in lexicons:
        for surface in surfaces_of(profile.sources, lexicon, repeated):
            groups[surface.key].append(surface)
    return list(groups.values())


def _differ(profile: CheckedProfile, first: Surface, second: Surface) -> bool:
    """Entries of different files that have one name and label are one concept."""
    if first.lexicon is second.lexicon:
        return first.concept is not second.concept
    names = {profile.key(surface.concept.name.strip()) for surface in (first, second)}
    return len(names) > 1 or first.concept.label != second.concept.label


def _conflict(profile: CheckedProfile, first: Surface, second: Surface) -> Diagnostic:
    labels = profile.sources.labels
    winner, loser = (second, first) if first.concept.label not in labels else (first, second)
    a, b = first.concept, second.concept
    # Point at the entry that the curator can change.
    blamed, other = sorted(
        (second, first),
        key=lambda surface: (surface.lexicon.path in profile.imported, surface.is_starter),
    )
    message = quote(blamed.text)
    if first.text != second.text:
        message = tr("{term}, which is {other} after folding,", term=message, other=quote(other.text))
    if a.label != b.label:
        message = tr("{term} is listed as {label} and as {other}", term=message, label=a.label, other=b.label)
        hint = tr("keep one entry; a `match` rule with a context can give the other label")
    else:
        first_concept, second_concept = f"{a.name} ({a.id})", f"{b.name} ({b.id})"
        message = tr(
            "{term} is listed under two concepts, {first} and {second}",
            term=message,
            first=first_concept,
            second=second_concept,
        )
        hint = tr(
            "keep it under one; to add to a concept of another file, give your entry that concept's name"
        )
    imported = [surface.lexicon.path in profile.imported for surface in (first, second)]
    return LINT.finding(
        message,
        profile.place_of(blamed),
        hint,
        [profile.place_of(other)],
        severity="warning" if any(imported) else "error",
        witness=None if all(imported) else _witness(profile, winner, loser),
    )


def _witness(profile: CheckedProfile, winner: Surface, loser: Surface) -> Witness | None:
    text = loser.text.strip()
    for mention in profile.extractor(text):
        if mention.text == text and mention.label == winner.concept.label and mention.concept:
            gives = f"[{text}]({mention.label}, id={mention.concept.id})"
            otherwise = f"[{text}]({loser.concept.label}, id={loser.concept.id})"
            if gives != otherwise:
                return Witness(text, gives, otherwise, profile.place_of(winner))
    return None


LINT = Lint(
    "MR301",
    "term-conflict",
    "error",
    deferred(
        "One surface stands under two concepts or two labels, as written or after folding, so one of them is "
        "never found. Entries of different files that have one name and label are a single concept, and no "
        "conflict. Where one of your entries disagrees with an imported dictionary, this is a warning."
    ),
    ExampleProject(
        lexicon="concepts:\n  - {id: a, name: 胃癌}\n  - {id: b, name: 胃腫瘍, variants: [胃がん]}\n"
    ),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 胃癌}\n  - {id: b, name: 胃腫瘍}\n"),
    find,
)
