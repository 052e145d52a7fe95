"""The named patterns that say how `propose` treats a word."""

from collections.abc import Callable

from medrules.engine import Extractor
from medrules.project.config import bundled_root

_RULES = "rules/common/proposals.rules"


def word_test(extractor: Extractor, name: str) -> Callable[[str], bool]:
    """Whether a whole word matches the pattern. A project that has none of that name gets the shipped one."""
    sources = extractor.sources
    named = sources.patterns.get(name)
    if named is None:
        shipped = sources.loader.rule_file(bundled_root(), _RULES, {}).content
        named = next(pattern for pattern in shipped.patterns if pattern.name == name)

    def matches(word: str) -> bool:
        # A full stop would cut the word into sentences.
        whole = (sentence for sentence in extractor.sentences(word) if len(sentence.text) == len(word))
        return any(extractor.matcher.matches(named.pattern, sentence.tokens[1:-2]) for sentence in whole)

    return matches
