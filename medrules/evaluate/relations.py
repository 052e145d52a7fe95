"""Facts against labelled relations. A relation is found when one fact has a slot on each of its two spans."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from msgspec import Struct

from medrules.dsl.fact_types import fact_types
from medrules.engine import Extractor
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Annotation, Document, Relation
from medrules.model.results import Fact, Slot
from medrules.text.excerpts import one_line
from medrules.text.tables import table


class RelationScore(Struct, frozen=True):
    """For the relations of one name between two labels. `gold` counts those that lie within a sentence.

    `slots` are the type and the two slots that stood for them most often. `predicted` counts the facts that
    have both, and `right` those among them that a relation of this name confirms.
    """

    relation: str
    labels: tuple[str, str]
    gold: int
    found: int
    slots: tuple[str, ...]
    predicted: int
    right: int
    missed: list[str]


def score_relations(documents: Sequence[Document], extractor: Extractor) -> list[RelationScore]:
    if not fact_types(extractor.sources.rules):
        raise MedrulesError(
            joined(
                tr("profile {name} has no fact rules", name=extractor.sources.name),
                advice("try {option}", "--profile full"),
            )
        )
    if not any(document.relations for document in documents):
        raise MedrulesError(
            tr("the gold has no relations: facts are scored against the R lines of brat files")
        )
    facts = [found.facts for found in extractor.results(document.text for document in documents)]
    groups: dict[tuple[str, str, str], list[tuple[Document, Relation, list[Fact]]]] = defaultdict(list)
    for document, found in zip(documents, facts, strict=True):
        sentences = extractor.sentence_spans(document.text)
        for relation in document.relations:
            name, *spans = relation
            low, high = min(span.start for span in spans), max(span.end for span in spans)
            if any(start <= low and high <= end for start, end in sentences):
                groups[name, relation.first.label, relation.second.label].append((document, relation, found))
    scores = []
    for (name, first, second), members in sorted(groups.items()):
        ways = [{way for fact in found for way in _ways(fact, relation)} for _, relation, found in members]
        counted = Counter(way for some in ways for way in sorted(some))
        usual = counted.most_common(1)[0][0] if counted else ()
        confirmed = [
            any(usual in _ways(fact, relation) for relation in document.relations if relation.name == name)
            for document, found in zip(documents, facts, strict=True)
            for fact in found
            if usual and fact.type == usual[0] and fact.slots.keys() >= set(usual[1:])
        ]
        missed = [_shown(*member[:2]) for member, some in zip(members, ways, strict=True) if not some]
        counts = len(members), len(members) - len(missed)
        scores.append(
            RelationScore(name, (first, second), *counts, usual, len(confirmed), sum(confirmed), missed)
        )
    return scores


def _ways(fact: Fact, relation: Relation) -> Iterator[tuple[str, ...]]:
    for (first, one), (second, other) in permutations(fact.slots.items(), 2):
        if _overlaps(one, relation.first) and _overlaps(other, relation.second):
            yield fact.type, first, second


def _overlaps(slot: Slot, span: Annotation) -> bool:
    return slot.start is not None and slot.end is not None and slot.start < span.end and span.start < slot.end


def _shown(document: Document, relation: Relation) -> str:
    first, second = (document.text[span.start : span.end] for span in relation[1:])
    return one_line(
        tr(
            "{id}:{start}: missed {relation}: {first} → {second}",
            id=document.id,
            start=relation.first.start,
            relation=relation.name,
            first=first,
            second=second,
        )
    )


def relation_lines(scores: Sequence[RelationScore], *, errors: bool) -> Iterator[str]:
    rows: list[list[object]] = [["relation", "between", "gold", "found", "R", "P", "slots"]]
    for score in scores:
        precision = f"{score.right / score.predicted:.3f}" if score.predicted else "-"
        names = one_line(score.relation), one_line(" → ".join(score.labels))
        recall = f"{score.found / score.gold:.3f}"
        rows.append([*names, score.gold, score.found, recall, precision, " ".join(score.slots)])
    yield from table(rows)
    yield (
        "\n"
        + tr("Only relations within a sentence are counted.")
        + ("" if errors else tr(" --errors lists those missed."))
    )
    for score in scores if errors else ():
        yield from score.missed
