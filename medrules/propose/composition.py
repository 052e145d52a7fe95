"""Composition similarity: how far a candidate is built like the terms that are known to be right."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

import ahocorasick
from Levenshtein import distance

from medrules.model.results import DISEASE
from medrules.project.sources import Sources
from medrules.propose.instance import Instance


class _Likeness(dict[tuple[Sequence[str], Sequence[str]], float]):
    """1 less the Levenshtein distance over the longer length, remembered."""

    def __missing__(self, pair: tuple[Sequence[str], Sequence[str]]) -> float:
        if len(self) > 200_000:
            self.clear()
        self[pair] = likeness = 1 - distance(*pair) / max(map(len, pair))
        return likeness


class Composition:
    """The paper's measure, between two terms of the corpus."""

    def __init__(self) -> None:
        self._likeness = _Likeness()

    def __call__(self, one: Instance, other: Instance) -> float:
        """The mean likeness of all the parts of speech, of the ending's surface, and of the ending's tag."""
        likeness = self._likeness
        tags = likeness[one.tags, other.tags]
        return (tags + likeness[one.ending, other.ending] + (one.tags[-1] == other.tags[-1])) / 3


def labelled_keys(sources: Sources) -> dict[str, str]:
    """The label of every folded term, also of those that the profile does not extract, such as drugs."""
    labels: dict[str, str] = {}
    for lexicon in sources.lexicons:
        keys = sources.keys(lexicon)
        for key, row in zip(keys.keys, keys.rows, strict=True):
            if (label := lexicon.concepts[row].label) == DISEASE or key not in labels:
                labels[key] = label
    return labels


def endings_of(instance: Instance) -> tuple[str, str, str]:
    """The tokenizer cuts medical words unevenly, so the last characters count as well as the last word."""
    return instance.ending, instance.key[-2:], instance.key[-1:]


class LexiconEndings:
    """The same question put to the whole lexicon, most of whose terms are not in the corpus.

    For each ending: how many findings end in it, how many hold it anywhere, and how many terms of other
    labels, such as drugs, end in it.
    """

    def __init__(self, labels: Mapping[str, str], instances: Iterable[Instance]) -> None:
        self._ends: Counter[str] = Counter()
        self._holds: Counter[str] = Counter()
        self._others: Counter[str] = Counter()
        wanted = ahocorasick.Automaton()
        for ending in {ending for instance in instances for ending in endings_of(instance)}:
            wanted.add_word(ending, ending)
        wanted.make_automaton()
        for key, label in labels.items() if len(wanted) else ():
            for last, ending in wanted.iter(key):
                if label == DISEASE:
                    self._holds[ending] += 1
                    self._ends[ending] += last == len(key) - 1
                elif last == len(key) - 1:
                    self._others[ending] += 1

    def strength(self, ending: str) -> float:
        """From 0 to 1: near 1 if many findings end so, and the ending is seldom anything else."""
        ends = self._ends[ending]
        return ends / (ends + 2) * sqrt(ends / (self._holds[ending] + self._others[ending] + 1))

    def against(self, ending: str) -> int:
        """How often the lexicons have the ending other than at the end of a finding."""
        return self._holds[ending] - self._ends[ending] + self._others[ending]
