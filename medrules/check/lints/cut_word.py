from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from medrules.check.affected import affected
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.dsl.syntax import Word
from medrules.engine import Sentence
from medrules.messages import deferred, tr
from medrules.text.tokens import Token

# Shorter words turn up inside others by chance.
_LONG_ENOUGH = 3


def find(profile: CheckedProfile) -> Findings:
    words = profile.speller
    cues: dict[str, list[Word]] = defaultdict(list)
    for clause in profile.active_clauses.values():
        by_token = (
            profile.sources.profile.boundaries != "characters" or clause.contests[0].place == "predicate"
        )
        if clause.is_cue and by_token and affected(profile, clause):
            for part, _ in words.alternatives(clause.pattern):
                if isinstance(part, Word) and len(key := words.key(part.text)) >= _LONG_ENOUGH:
                    cues[key].append(part)
    if not cues:
        return
    extractor = profile.extractor
    texts = {text: profile.key(text) for _, text, _ in profile.sampler.examples}
    with_cues = (text for text, folded in texts.items() if any(key in folded for key in cues))
    examples = list(extractor.sentences("\n\n".join(with_cues)))
    for key, places in cues.items():
        seen = [
            whole for sentence in examples if key in sentence.text for whole in _completions(sentence, key)
        ]
        if not seen and (last := _bare_end(next(extractor.sentences(key), None))):
            guesses = (
                key[:-cut] + ending
                for ending in _endings(profile, last)
                for cut in range(1, len(ending))
                if key.endswith(ending[:cut]) and cut < len(key)
            )
            seen = [
                whole
                for sentence in extractor.sentences("\n\n".join(guesses))
                for whole in _completions(sentence, key)
            ]
        if seen and all(seen):
            for word in places:
                message = tr(
                    "{word} ends inside a word, so it does not match in {seen}",
                    word=quote(word.text),
                    seen=quote(seen[0]),
                )
                yield LINT.finding(
                    message,
                    word.at,
                    tr("write {seen}, which matches in every inflection", seen=quote(seen[0])),
                )


def _endings(profile: CheckedProfile, last: Token) -> list[str]:
    """A stem's own rule may have no example, so it is completed with the inflected words of the others.

    Only those count that are commoner than the stem's last token, which may be a whole word after all.
    """
    commoner = takewhile(lambda token: token != last, profile.sampler.vocabulary)
    return sorted({token.surface for token in commoner if token.base == token.surface})


def _completions(sentence: Sentence, key: str) -> Iterator[str]:
    """For each place where `key` starts a token: the inflected word that it cuts, or "" if it cuts none."""
    for first, start in enumerate(sentence.bounds[:-2]):
        if sentence.tokens[first].surface and sentence.text.startswith(key, start):
            end = start + len(key)
            last = next(at for at in range(first, len(sentence.tokens)) if sentence.bounds[at + 1] >= end)
            if sentence.bounds[last + 1] == end:
                yield ""
            elif base := sentence.tokens[last].base:
                yield sentence.text[start : sentence.bounds[last]] + base


def _bare_end(sentence: Sentence | None) -> Token | None:
    """The last token of a word that, read alone, may be a bare stem: uninflected, after an inflected one."""
    tokens = [token for token in sentence.tokens if token.surface] if sentence else []
    return tokens[-1] if len(tokens) > 1 and not tokens[-1].base and tokens[-2].base else None


_RULES = 'modality doubt:\n    suspicion when "否定できな{}"\n    example "[肺炎](suspicion)は否定できない"\n'
LINT = Lint(
    "MR202",
    "cut-word",
    "warning",
    deferred(
        "A cue is a stem, as tools that match substrings need. Here a match ends at a token's edge, and a "
        "word in its dictionary form matches every inflection. The evidence is the words of the profile's "
        "examples."
    ),
    ExampleProject(_RULES.format("")),
    ExampleProject(_RULES.format("い")),
    find,
    reads="rules",
)
