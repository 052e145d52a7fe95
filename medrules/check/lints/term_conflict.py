from collections import Counter, defaultdict
from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.marking import quote
from medrules.check.subject import Subject, is_starter
from medrules.check.words import Surface, place_of, surfaces_of
from medrules.lexicon.model import CORPUS
from medrules.model.diagnostics import Diagnostic, Witness


def find(subject: Subject) -> Iterator[Diagnostic]:
    for group in _sharing_a_key(subject):
        own = [it for it in group if it.lexicon.path not in subject.imported]
        first_of_file: dict[str, Surface] = {}
        for surface in group:
            neighbour = first_of_file.setdefault(surface.lexicon.path, surface)
            is_own = surface.lexicon.path not in subject.imported
            if is_own and _differ(subject, own[0], surface):
                yield _conflict(subject, own[0], surface)
            elif subject.examines(surface.lexicon.path) and _differ(subject, neighbour, surface):
                yield _conflict(subject, neighbour, surface)
        # That a dictionary files a starter term under another name is nobody's mistake.
        mine = next((it for it in own if not is_starter(it.lexicon, it.concept)), None)
        theirs = next((it for it in group if it.lexicon.path in subject.imported), None)
        if mine and theirs and _differ(subject, mine, theirs):
            yield _conflict(subject, *sorted((mine, theirs), key=group.index))


def _sharing_a_key(subject: Subject) -> list[list[Surface]]:
    lexicons = [it for it in subject.sources.lexicons if it.source.get("name") != CORPUS]
    mine = {key for lexicon in subject.lexicons for key in subject.keys(lexicon).keys if key}
    counts = Counter(key for it in lexicons for key in filter(mine.__contains__, subject.keys(it).keys))
    repeated = {key for key, count in counts.items() if count > 1}
    groups: dict[str, list[Surface]] = defaultdict(list)
    for lexicon in lexicons:
        for surface in surfaces_of(subject, lexicon, repeated):
            groups[surface.key].append(surface)
    return list(groups.values())


def _differ(subject: Subject, first: Surface, second: Surface) -> bool:
    """Entries of different files that have one name and label are one concept."""
    if first.lexicon is second.lexicon:
        return first.concept is not second.concept
    names = {subject.sources.normaliser.key(it.concept.name.strip()) for it in (first, second)}
    return len(names) > 1 or first.concept.label != second.concept.label


def _conflict(subject: Subject, first: Surface, second: Surface) -> Diagnostic:
    labels = subject.sources.labels
    winner, loser = (second, first) if first.concept.label not in labels else (first, second)
    a, b = first.concept, second.concept
    # Point at the entry that the curator can change.
    blamed, other = sorted(
        (second, first),
        key=lambda it: (it.lexicon.path in subject.imported, is_starter(it.lexicon, it.concept)),
    )
    message = quote(blamed.text)
    if first.text != second.text:
        message += f", which is {quote(other.text)} after folding,"
    if a.label != b.label:
        message += f" is listed as {a.label} and as {b.label}"
        hint = "keep one entry; a `match` rule with a context can give the other label"
    else:
        message += f" is listed under two concepts, {a.name} ({a.id}) and {b.name} ({b.id})"
        hint = "keep it under one; to add to a concept of another file, give your entry that concept's name"
    imported = [it.lexicon.path in subject.imported for it in (first, second)]
    return LINT.finding(
        message,
        place_of(subject, blamed),
        hint,
        [place_of(subject, other)],
        severity="warning" if any(imported) else "error",
        witness=None if all(imported) else _witness(subject, winner, loser),
    )


def _witness(subject: Subject, winner: Surface, loser: Surface) -> Witness | None:
    text = loser.text.strip()
    for mention in subject.extractor(text):
        if mention.text == text and mention.label == winner.concept.label and mention.concept:
            gives = f"[{text}]({mention.label}, id={mention.concept.id})"
            otherwise = f"[{text}]({loser.concept.label}, id={loser.concept.id})"
            if gives != otherwise:
                return Witness(text, gives, otherwise, place_of(subject, winner))
    return None


LINT = Lint(
    "MR301",
    "term-conflict",
    "error",
    "One surface stands under two concepts or two labels, as written or after folding, so one of them is "
    "never found. Entries of different files that have one name and label are a single concept, and no "
    "conflict. Where one of your entries disagrees with an imported dictionary, this is a warning.",
    Files(lexicon="concepts:\n  - {id: a, name: 胃癌}\n  - {id: b, name: 胃腫瘍, variants: [胃がん]}\n"),
    Files(lexicon="concepts:\n  - {id: a, name: 胃癌}\n  - {id: b, name: 胃腫瘍}\n"),
    find,
)
