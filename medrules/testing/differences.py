"""What an edit changes on a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import tee

from msgspec import Struct

from medrules.engine import Extractor
from medrules.evaluate.details import judgements
from medrules.evaluate.scores import MICRO, Score, agree, has_family, score, scored_labels
from medrules.model.documents import Annotation, Document
from medrules.model.results import Mention
from medrules.testing.blame import Blame
from medrules.testing.causes import Cause, find_edits
from medrules.testing.fact_diff import FactChange, fact_diff
from medrules.testing.mention_diff import mention_diff
from medrules.text.excerpts import Excerpt, excerpt


class Difference(Struct):
    """`kind` is one of KINDS. On gold, `verdict` is fix, regression or neutral."""

    kind: str
    document: str
    where: Excerpt
    before: list[Mention]
    after: list[Mention]
    verdict: str | None = None


class Group(Struct, frozen=True):
    """`edits` is empty for changes that no one edit explains."""

    edits: tuple[Cause, ...]
    changes: list[Difference]


class Differences(Struct, frozen=True):
    """`counts` is by kind and by verdict. `scores` has, on gold, the micro score before and after."""

    documents: int
    edits: int
    groups: list[Group]
    counts: dict[str, int]
    scores: dict[str, tuple[Score, Score]]
    facts: list[FactChange] = []


def compare(before: Extractor, after: Extractor, documents: Iterable[Document]) -> Differences:
    edits = find_edits(before.sources, after.sources)
    blame = Blame(before.sources, after.sources, edits)
    groups: dict[tuple[Cause, ...], list[Difference]] = defaultdict(list)
    labelled: list[tuple[Document, list[Mention], list[Mention], list[Difference]]] = []
    originals, *copies = tee(documents, 3)
    olds, news = (
        extractor.results(document.text for document in copy)
        for extractor, copy in zip((before, after), copies, strict=True)
    )
    total = 0
    facts = []
    for document, earlier, later in zip(originals, olds, news, strict=True):
        old, new = earlier.mentions, later.mentions
        total += 1
        changes = [
            Difference(kind, document.id, excerpt(document.text, [*was, *now]), was, now)
            for kind, was, now in mention_diff(old, new)
        ]
        differing = list(fact_diff(earlier.facts, later.facts))
        if changes or differing:
            traces = before.analyse(document.text), after.analyse(document.text)
            for change in changes:
                groups[blame(traces, change.where.start, change.where.end)].append(change)
            for lost, gained in differing:
                where = excerpt(document.text, [*lost, *gained])
                facts.append(
                    FactChange(document.id, where, lost, gained, blame(traces, where.start, where.end))
                )
        if document.gold is not None:
            labelled.append((document, old, new, changes))

    scores = {}
    if gold := [document for document, *_ in labelled]:
        labels = scored_labels(gold, list(dict.fromkeys(before.sources.labels + after.sources.labels)))
        family = has_family(gold)
        for document, _, _, changes in labelled:
            for change in changes:
                change.verdict = _verdict(change, document.gold or (), labels, family)
        olds_scored = score(gold, (old for _, old, _, _ in labelled), labels)
        news_scored = score(gold, (new for _, _, new, _ in labelled), labels)
        was_score, now_score = (side.by_label[MICRO] | side.details for side in (olds_scored, news_scored))
        scores = {measure: (was_score[measure], now_score[measure]) for measure in was_score}
    counts = Counter(
        tally
        for group in groups.values()
        for change in group
        for tally in (change.kind, change.verdict)
        if tally
    )
    ordered = [Group(*pair) for pair in sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0]))]
    return Differences(total, len(edits), ordered, dict(counts), scores, facts)


def _verdict(change: Difference, gold: Iterable[Annotation], labels: list[str], family: bool) -> str:
    near = [span for span in gold if span.start < change.where.end and change.where.start < span.end]

    def merit(mentions: list[Mention]) -> list[int]:
        scored = [mention for mention in mentions if mention.label in labels]
        measures = ("exact+modality", "exact", "overlap+modality", "overlap")
        recalled = [
            sum(any(agree(mention, span, by, family) for mention in scored) for span in near)
            for by in measures
        ]
        return [
            *recalled,
            -sum(not any(agree(mention, span, "overlap", family) for span in near) for mention in scored),
            sum(judged.is_right for span in near for judged in judgements(span, scored)),
        ]

    old, new = merit(change.before), merit(change.after)
    return "fix" if new > old else "regression" if new < old else "neutral"
