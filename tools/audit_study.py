"""How many planted label errors `audit` finds, and how high they rank.

python tools/audit_study.py GOLD.xml [--share 0.03] [--seeds 5]

Errors are planted on spans of the eight tags, drawn at random, a quarter of each kind. The corpus's own
doubtful labels stay in, and compete for the top ranks. Only totals are printed.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

from msgspec.structs import replace

from medrules.corpus.labels import MEDTXT_TAGS
from medrules.engine import Extractor
from medrules.learn.audit.cases import Case, Place
from medrules.learn.audit.run import audit
from medrules.learn.labelled import read_labelled
from medrules.model.documents import Annotation, Document
from medrules.project.config import bundled_root, find_project
from medrules.project.sources import load_sources

KINDS = ("tag", "boundary", "bare", "certainty")
CERTAINTIES = ("positive", "negation", "suspicion")


@dataclass(frozen=True)
class Planted:
    """`repeated` says that the same words are labelled somewhere else too."""

    kind: str
    place: Place
    right: Annotation
    repeated: bool

    def is_found_by(self, case: Case) -> bool:
        return self.place.overlaps(case.place) and (case.kind == "certainty") == (self.kind == "certainty")

    def is_undone_by(self, case: Case) -> bool:
        size = 4 if self.kind == "certainty" else 3
        return _fields(self.right)[:size] in [_fields(it)[:size] for it in case.fix]


def _fields(it: Annotation) -> tuple[object, ...]:
    return it.start, it.end, it.label, it.modality


def spoilt(
    kind: str, it: Annotation, document: Document, edges: list[int], random: Random
) -> list[Annotation] | None:
    """What stands in place of `it`; None if it cannot take this kind of error."""
    if kind == "bare":
        return []
    if kind == "tag":
        return [
            Annotation(it.start, it.end, random.choice([name for name in MEDTXT_TAGS if name != it.label]))
        ]
    if kind == "certainty":
        if it.label != "disease" or it.modality not in CERTAINTIES:
            return None
        return [replace(it, modality=random.choice([name for name in CERTAINTIES if name != it.modality]))]
    if it.start not in edges or it.end not in edges:
        return None
    first, last = edges.index(it.start), edges.index(it.end)
    first, last = random.choice([(first - 1, last), (first + 1, last), (first, last - 1), (first, last + 1)])
    if not 0 <= first < last < len(edges):
        return None
    start, end = edges[first], edges[last]
    crosses = any(other != it and other.start < end and start < other.end for other in document.gold or ())
    return None if crosses or "\n" in document.text[start:end] else [replace(it, start=start, end=end)]


def plant(
    documents: Sequence[Document], extractor: Extractor, share: float, seed: int
) -> tuple[list[Document], list[Planted]]:
    random, documents = Random(seed), list(documents)
    edges = [
        sorted(
            {
                edge
                for s in extractor.sentences(it.text)
                for at in range(1, len(s.tokens) - 2)
                for edge in s.token_span(at, at + 1)
            }
        )
        for it in documents
    ]
    spans = [(at, it) for at, own in enumerate(documents) for it in own.gold or () if it.label in MEDTXT_TAGS]
    words = Counter(documents[at].text[it.start : it.end] for at, it in spans)
    planted: list[Planted] = []
    for at, it in random.sample(spans, len(spans)):
        if len(planted) >= len(KINDS) * round(share * len(spans) / len(KINDS)):
            break
        kind, document = KINDS[len(planted) % len(KINDS)], documents[at]
        if (wrong := spoilt(kind, it, document, edges[at], random)) is not None:
            gold = sorted(
                [*(own for own in document.gold or () if own != it), *wrong], key=lambda own: own.start
            )
            documents[at] = replace(document, gold=tuple(gold))
            planted.append(
                Planted(kind, Place(at, it.start, it.end), it, words[document.text[it.start : it.end]] > 1)
            )
    return documents, planted


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", nargs="+")
    parser.add_argument("--share", type=float, default=0.03)
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args(argv)
    extractor = Extractor(load_sources(find_project(bundled_root()), "medtxt"))
    documents = read_labelled(args.gold)
    # For each planted error: its case's rank, or 0, and whether the offered fix undoes it.
    results: dict[str, list[tuple[int, bool]]] = defaultdict(list)
    listed = []
    for seed in range(args.seeds):
        changed, planted = plant(documents, extractor, args.share, seed)
        cases = audit(changed, extractor)
        listed.append(len(cases))
        for it in planted:
            hits = [
                (rank, it.is_undone_by(case)) for rank, case in enumerate(cases, 1) if it.is_found_by(case)
            ]
            for row in (it.kind, "all", "repeated" if it.repeated else "unique"):
                results[row].append(hits[0] if hits else (0, False))
    each = len(results["all"]) // args.seeds
    print(f"cases: {len(audit(documents, extractor))}, and {median(listed):.0f} with {each} errors planted")
    print(
        f"| Errors | Planted | Found | With the right fix | In the top {each} | Median rank |\n"
        + "|---" * 6
        + "|"
    )
    for row in (*KINDS, "all", "repeated", "unique"):
        ranks, total = [rank for rank, _ in results[row] if rank], len(results[row]) or 1
        counts = len(ranks), sum(right for _, right in results[row]), sum(rank <= each for rank in ranks)
        shares = " | ".join(f"{count / total:.0%}" for count in counts)
        print(f"| {row} | {len(results[row])} | {shares} | {median(ranks or [0]):.0f} |")


if __name__ == "__main__":
    main()
