"""Wordings that the rules often extract and cannot code, each with the concept that it is spelt most like."""

from collections.abc import Iterable, Iterator

from medrules.engine import Extractor
from medrules.messages import in_each_language
from medrules.propose.instance import Instance
from medrules.propose.model import ConceptRef, Suggestion, TermChange
from medrules.propose.variants import Spellings

_FEWEST = 2
_LEAST_SIMILARITY = 0.6
# A likeness is weaker evidence than a known way of spelling, so the confidence stays below that of a slip.
_TRUST = 0.6
# Each costs a search of all the terms.
_MOST_SEARCHED = 2_000


def suggest_concepts(extractor: Extractor, instances: Iterable[Instance]) -> Iterator[Suggestion]:
    frequent = [
        instance
        for instance in instances
        if instance.extracted >= max(_FEWEST, instance.missed, instance.partial)
        and not instance.coded
        and instance.key not in extractor.terms
    ]
    if not frequent:
        return
    meaning = Spellings(extractor).meaning
    for instance in sorted(frequent, key=lambda instance: -instance.extracted)[:_MOST_SEARCHED]:
        for other in extractor.alternatives(instance.written):
            # A term that says more than the wording is a narrower disease: 腫瘤 is not 皮膚腫瘤.
            is_fit = instance.key not in other.term and meaning(other.term) == meaning(instance.key)
            if is_fit and other.codes and other.similarity >= _LEAST_SIMILARITY:
                change = TermChange(
                    term=instance.written, action="variant", concept=ConceptRef(other.id, other.name)
                )
                reason = in_each_language(
                    "has no code, and is spelt most like {term}, which may be another disease",
                    term=other.term,
                )
                yield Suggestion(
                    change, _TRUST * other.similarity, "uncoded", reason, "improves", instance.count
                )
                break
