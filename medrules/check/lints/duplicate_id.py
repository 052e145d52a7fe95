from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.surfaces import is_starter
from medrules.lexicon.model import Concept, Lexicon
from medrules.messages import deferred, tr


def find(profile: CheckedProfile) -> Findings:
    ids = {concept.id for lexicon in profile.lexicons for concept in lexicon.concepts}
    key = profile.key
    first: dict[str, tuple[Lexicon, Concept]] = {}
    for lexicon in profile.sources.lexicons:
        for concept in lexicon.concepts:
            if concept.id not in ids:
                continue
            earlier = first.setdefault(concept.id, (lexicon, concept))
            if earlier[1] is concept or (
                earlier[0] is not lexicon and key(earlier[1].name) == key(concept.name)
            ):
                continue
            pair = sorted([(lexicon, concept), earlier], key=lambda entry: _is_given(profile, *entry))
            at, other = (profile.place(file, entry, entry.id) for file, entry in pair)
            names = tr(" and ").join(quote(entry.name) for _, entry in pair)
            yield LINT.finding(
                tr("{names} have the same id, {id}", names=names, id=concept.id),
                at,
                tr("give each its own"),
                [other],
            )


def _is_given(profile: CheckedProfile, lexicon: Lexicon, concept: Concept) -> bool:
    return lexicon.path in profile.imported or is_starter(lexicon, concept)


LINT = Lint(
    "MR303",
    "duplicate-id",
    "error",
    deferred(
        "Two concepts have one id, so results and exports cannot tell them apart. An entry may repeat the id "
        "and the name of an entry in another file, to add to it."
    ),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛}\n  - {id: a, name: 腹痛}\n"),
    ExampleProject(lexicon="concepts:\n  - {id: a, name: 頭痛}\n  - {id: b, name: 腹痛}\n"),
    find,
)
