from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.marking import quote
from medrules.check.subject import Subject, is_starter
from medrules.lexicon.model import Concept, Lexicon
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    ids = {concept.id for lexicon in subject.lexicons for concept in lexicon.concepts}
    key = subject.sources.normaliser.key
    first: dict[str, tuple[Lexicon, Concept]] = {}
    for lexicon in subject.sources.lexicons:
        for concept in lexicon.concepts:
            if concept.id not in ids:
                continue
            earlier = first.setdefault(concept.id, (lexicon, concept))
            if earlier[1] is concept or (
                earlier[0] is not lexicon and key(earlier[1].name) == key(concept.name)
            ):
                continue
            pair = sorted([(lexicon, concept), earlier], key=lambda it: _is_given(subject, *it))
            at, other = (subject.place(file, entry, entry.id) for file, entry in pair)
            names = " and ".join(quote(entry.name) for _, entry in pair)
            yield LINT.finding(f"{names} have the same id, {concept.id}", at, "give each its own", [other])


def _is_given(subject: Subject, lexicon: Lexicon, concept: Concept) -> bool:
    return lexicon.path in subject.imported or is_starter(lexicon, concept)


LINT = Lint(
    "MR303",
    "duplicate-id",
    "error",
    "Two concepts have one id, so results and exports cannot tell them apart. An entry may repeat the id "
    "and the name of an entry in another file, to add to it.",
    Files(lexicon="concepts:\n  - {id: a, name: 頭痛}\n  - {id: a, name: 腹痛}\n"),
    Files(lexicon="concepts:\n  - {id: a, name: 頭痛}\n  - {id: b, name: 腹痛}\n"),
    find,
)
