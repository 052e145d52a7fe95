import re
from collections import Counter
from collections.abc import Iterable, Iterator

from medrules.check.affected import affected
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.dsl.syntax import Word
from medrules.engine import Sentence
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location
from medrules.model.results import DISEASE

_MOST_WORDS = 300
_NEIGHBOURS = 12


def find(profile: CheckedProfile) -> Findings:
    if profile.sources.profile.boundaries == "words":
        yield from _terms(profile)
        yield from _cues(profile)


def _terms(profile: CheckedProfile) -> Iterator[Diagnostic]:
    extracted = (surface for surface in profile.surfaces if surface.concept.label in profile.sources.labels)
    surfaces = [surface for surface in extracted if not surface.is_starter][:_MOST_WORDS]
    frames = _frames(profile) if surfaces else []
    for surface in surfaces:
        for sentence, start, end in _trials(profile, surface.key, frames):
            candidates = profile.extractor.find(sentence).candidates
            if not any(found.start <= start and end <= found.end for found in candidates):
                yield _finding(surface.text, profile.place_of(surface), sentence)
                break


def _cues(profile: CheckedProfile) -> Iterator[Diagnostic]:
    """A pack's own cues were tried by its makers, in many more frames."""
    words: dict[str, Word] = {}
    for clause in profile.active_clauses.values():
        plain = clause.is_cue and not clause.contexts and clause.contests[0].place in ("predicate", "next")
        for part, _ in (
            profile.speller.alternatives(clause.pattern) if plain and affected(profile, clause) else ()
        ):
            if isinstance(part, Word) and not profile.sources.project.pack_of(part.at.path):
                words.setdefault(profile.key(part.text), part)
    if not words:
        return
    term = profile.key(profile.sampler.term(DISEASE))
    frames = [(term + gap, "") for gap in ("", *profile.sampler.particles)]
    for key, word in list(words.items())[:_MOST_WORDS]:
        for sentence, start, end in _trials(profile, key, frames):
            if start not in sentence.bounds or end not in sentence.bounds:
                yield _finding(word.text, word.at, sentence)
                break


def _frames(profile: CheckedProfile) -> list[tuple[str, str]]:
    """What most often stands before and after a mention in the examples, such as a particle."""
    ending = profile.sources.normaliser.edges.ending.pattern
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for _, text, marks in profile.sampler.examples:
        for mark in marks:
            before.update(re.findall(f"(?<!{ending}){ending}{{1,2}}$", text[: mark.start]))
            after.update(re.findall(f"^{ending}{{1,3}}(?!{ending})", text[mark.end :]))
    lead = profile.key(profile.sampler.term(DISEASE))
    return [
        *(("", right) for right, _ in after.most_common(_NEIGHBOURS)),
        *((lead + left, "") for left, _ in before.most_common(_NEIGHBOURS // 2)),
    ]


def _trials(
    profile: CheckedProfile, key: str, frames: Iterable[tuple[str, str]]
) -> Iterator[tuple[Sentence, int, int]]:
    """The word in each frame, with its place there. A frame that folding changes is no trial of it."""
    for left, right in frames:
        for sentence in profile.extractor.sentences(left + key + right):
            if sentence.text == left + key + right:
                yield sentence, len(left), len(left) + len(key)


def _finding(word: str, at: Location, sentence: Sentence) -> Diagnostic:
    tokens = "/".join(token.surface for token in sentence.tokens if token.surface)
    message = tr(
        "{word} is not seen in {sentence}, which the tokenizer cuts as {tokens}",
        word=quote(word),
        sentence=quote(sentence.text),
        tokens=tokens,
    )
    return LINT.finding(message, at, tr("use a longer word, or add a `cut` clause to a layout rule"))


_RULES = 'modality absent:\n    negation when "なし"\n    example "[肺炎](negation)や発熱なし"\n'
_LEXICON = "concepts:\n  - {{id: a, name: {}}}\n"
_SETTINGS = 'boundaries = "words"\n[lint]\nignore = ["short-term"]\n'
LINT = Lint(
    "MR207",
    "lost-word",
    "warning",
    deferred(
        "The tokenizer joins a term or a cue of yours to a word beside it, and medrules cannot mend that by "
        "itself. The words beside it are taken from the profile's examples."
    ),
    ExampleProject(_RULES, _LEXICON.format("こり"), _SETTINGS),
    ExampleProject(_RULES, _LEXICON.format("肩こり"), _SETTINGS),
    find,
)
