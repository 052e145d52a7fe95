"""Near spellings of entries.

One character often makes another disease, so a difference counts as spelling only if the `variant-*` word
lists allow it, or it is one slip in a long loanword.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from Levenshtein import editops

from medrules.engine import Extractor
from medrules.messages import in_each_language
from medrules.model.results import DISEASE, ConceptMatch
from medrules.propose.instance import Instance
from medrules.propose.model import ConceptRef, Help, Suggestion, TermChange
from medrules.propose.shapes import word_test

_LOANWORD = re.compile("[ァ-ヶー]{6,}|[a-z]{8,}")
_VOWELS = "aeiouy"
_NUMBER = re.compile(r"[0-9]+|(?<![a-z])[a-z]{1,4}(?![a-z])")
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_SAME, _SLIP = 0.9, 0.6


class Spellings:
    """Finds the entry that a folded term is another spelling of."""

    def __init__(self, extractor: Extractor) -> None:
        def words(name: str) -> list[str]:
            return extractor.matcher.words(f"variant-{name}")

        self._terms = extractor.terms
        self._is_too_short = word_test(extractor, "variant-too-short")
        slash = extractor.sources.normaliser.key("/")
        groups = [group.translate(_KATAKANA).split(slash) for group in words("spellings")]
        self._usual = {spelling: group[0] for group in groups for spelling in group if spelling}
        self._unusual = _any_of(self._usual)
        self._marks = _any_of(words("marks"))
        self._infixes = re.compile(
            f"(?<=..)(?:{_any_of(word.translate(_KATAKANA) for word in words('infixes')).pattern})(?=..)"
        )
        self._opposites = _any_of(word.translate(_KATAKANA) for word in words("opposites"))
        self._by_plain: defaultdict[str, list[str]] = defaultdict(list)
        self._by_frame: defaultdict[str, list[str]] = defaultdict(list)
        for key in self._terms.keys():  # noqa: SIM118
            plain = self._plain(key)
            self._by_plain[plain].append(key)
            if (frame := _LOANWORD.sub("*", plain)) != plain:
                self._by_frame[frame].append(plain)

    def __call__(self, key: str) -> tuple[ConceptMatch, str, float] | None:
        """The concept, its nearest surface and a confidence; None if there is none, or more than one."""
        for others, confidence in self.near(key):
            concepts = ((self._terms.concept(other, DISEASE, "exact"), other) for other in others)
            if found := {
                concept.name: (concept, other, confidence) for concept, other in concepts if concept
            }:
                return next(iter(found.values())) if len(found) == 1 else None
        return None

    def near(self, key: str) -> Iterator[tuple[list[str], float]]:
        """The lexicons' terms that differ only in spelling, then those one slip away, with a confidence."""
        plain = self._plain(key)
        if plain and not self._is_too_short(plain):
            for spellings, confidence in (([plain], _SAME), (self._slips(plain), _SLIP)):
                others = (other for spelling in spellings for other in self._by_plain.get(spelling, ()))
                yield [other for other in others if self.meaning(other) == self.meaning(key)], confidence

    def _plain(self, key: str) -> str:
        text = self._unusual.sub(lambda found: self._usual[found[0]], key.translate(_KATAKANA))
        return self._infixes.sub("", self._marks.sub("", text))

    def _slips(self, plain: str) -> list[str]:
        alike = self._by_frame.get(_LOANWORD.sub("*", plain), ())
        return [other for other in alike if _is_slip(plain, other)]

    def meaning(self, key: str) -> tuple[list[str], list[str]]:
        """What two spellings of one term must agree on: numbers, short Latin words, and opposites."""
        return _NUMBER.findall(key), self._opposites.findall(key.translate(_KATAKANA))


def _is_slip(one: str, other: str) -> bool:
    """One letter left out, voiced or turned into another vowel, well inside a loanword.

    Any other letter may make another word: エチル and メチル, Stanford A and Stanford B.
    """
    one, other = sorted((one, other), key=len, reverse=True)
    edits = editops(one, other)
    if len(edits) != 1:
        return False
    kind, at, _ = edits[0]
    if not any(word.start() + 3 <= at < word.end() - 1 for word in _LOANWORD.finditer(one)):
        return False
    # A doubled i may be a Roman numeral.
    if kind == "delete":
        return one[at] != "i" or "ii" not in one
    old, new = (unicodedata.normalize("NFD", text[at])[0] for text in (one, other))
    return old == new or (old in _VOWELS and new in _VOWELS)


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, words), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)")


def suggest_variants(extractor: Extractor, instances: Iterable[Instance]) -> Iterator[Suggestion]:
    spellings = Spellings(extractor)
    for instance in instances:
        if instance.key in extractor.terms or instance.coded == instance.count:
            continue
        if found := spellings(instance.key):
            concept, surface, confidence = found
            change = TermChange(
                term=instance.written, action="variant", concept=ConceptRef(concept.id, concept.name)
            )
            helps: Help = "fixes" if instance.missed else "improves"
            yield Suggestion(
                change,
                confidence,
                "spelling",
                in_each_language("another spelling of {surface}", surface=surface),
                helps,
                instance.count,
            )
