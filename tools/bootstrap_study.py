"""Measure `medrules propose` on the 100 MedTxt reports. Only aggregate figures are printed.

    python tools/bootstrap_study.py DATA [--only precision misses table5 curator] [--plot FILE.svg]

DATA is the folder of public data (docs/internals/development.md).
The profile is ntcir10 with the disease master, and
`default` with it for the misses.
"""

import argparse
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmark_corpus import MASTER

import medrules
from medrules.corpus.gold import read_gold
from medrules.engine import Extractor
from medrules.exchange.imports.corpus import CORPUS_PATH, corpus_text
from medrules.model.documents import Document
from medrules.model.results import DISEASE
from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.project.sources import load_sources
from medrules.propose import approved, queue
from medrules.propose.bootstrap import Bootstrap, choose_template, propose
from medrules.propose.decisions import Answer, decide
from medrules.propose.espresso import Settings
from medrules.propose.gold import Labels
from medrules.propose.scan import scan

PARTS = ("precision", "misses", "table5", "curator")
PROFILE = "ntcir10"
BEST, MISSES = 50, 20
# With no curator, a proposal is taken if it is more likely right than wrong.
TAKEN = 0.5
RUNS = {
    "bs_1": ("template1", Settings()),
    "bs_2": ("template2", Settings()),
    "bs_2, no composition similarity": ("template2", Settings(composition=False)),
    "bs_2, no negative learning": ("template2", Settings(negatives=False)),
    "bs_2, neither": ("template2", Settings(composition=False, negatives=False)),
}
SITTINGS, SITTING = 8, 25


def start_project(folder: Path, data: Path) -> Path:
    create_project(folder)
    words = ["import", str(data / MASTER), "--as", "ssk-disease", "--project", str(folder)]
    subprocess.run([sys.executable, "-m", "medrules", *words], check=True, capture_output=True)
    return folder


def bare(documents: Sequence[Document]) -> list[Document]:
    return [Document(document.id, document.text) for document in documents]


def folds(documents: list[Document]) -> list[tuple[list[Document], list[Document]]]:
    return [(documents[::2], documents[1::2]), (documents[1::2], documents[::2])]


def findings(document: Document) -> set[tuple[int, int]]:
    return {(it.start, it.end) for it in document.gold or () if it.label == DISEASE}


def tally(extractor: Extractor, documents: Sequence[Document]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for document in documents:
        found, gold = {(it.start, it.end) for it in extractor(document.text)}, findings(document)
        counts.update(right=len(found & gold), found=len(found), gold=len(gold))
    return counts


def f1(counts: Counter[str]) -> float:
    return 200 * counts["right"] / (counts["found"] + counts["gold"])


def precision(project: Path, documents: Sequence[Document], settings: Settings | None = None) -> float:
    """Of the best proposed terms that hold no master name, the share that is a label's very text."""
    extractor = medrules.load(project, PROFILE)
    key, names = extractor.sources.normaliser.key, extractor.terms.keys()
    proposed = (it.term for it in propose(extractor, bare(documents), settings=settings).proposals)
    best = [term for term in proposed if not any(map(key(term).__contains__, names))][:BEST]
    gold = {it.text[start:end] for it in documents for start, end in findings(it)}
    return 100 * sum(term in gold for term in best) / BEST


def report_precision(project: Path, train: list[Document], check: list[Document]) -> None:
    print(f"\nExactly a labelled <d>, among the {BEST} best terms that hold no master name")
    both = train + check
    print(f"  all 100 reports                    {precision(project, both):3.0f}%")
    for name, settings in (
        ("one round", Settings(rounds=1)),
        ("no composition", Settings(composition=False)),
    ):
        print(f"    {name:33}{precision(project, both, settings):3.0f}%")
    chance = random.Random(0)
    halves = [precision(project, chance.sample(both, 50)) for _ in range(10)]
    print(f"  10 random halves                   {statistics.mean(halves):3.0f}% (lowest {min(halves):.0f}%)")
    print(f"  25 held-out reports                {precision(project, check):3.0f}%")
    print(f"  25 training reports, for scale     {precision(project, chance.sample(train, 25)):3.0f}%")


def right_misses(project: Path, documents: Sequence[Document]) -> list[bool]:
    """For each proposed miss, best first: whether most of its unextracted occurrences lie in a label."""
    extractor = medrules.load(project)
    found = list(extractor.pipe(document.text for document in documents))

    def is_right(term: str) -> bool:
        votes = [
            Labels(document.gold or ()).touches(*place.span())
            for document, mentions in zip(documents, found, strict=True)
            for place in re.finditer(re.escape(term), document.text)
            if not any(each.start < place.end() and place.start() < each.end for each in mentions)
        ]
        return 2 * sum(votes) > len(votes)

    proposals = propose(extractor, bare(documents), top=MISSES, least=0).proposals
    return [is_right(proposal.term) for proposal in proposals if proposal.helps == "fixes"]


def report_misses(project: Path, train: list[Document], check: list[Document]) -> None:
    print(f"\nIn a labelled <d>, among the {MISSES} best terms that `default` misses")
    thirds = [right for part in range(3) for right in right_misses(project, train[part::3])]
    print(f"  training reports, 25 at a time     {100 * statistics.mean(thirds):3.0f}%")
    print(f"  25 held-out reports                {100 * statistics.mean(right_misses(project, check)):3.0f}%")


def table5(project: Path, documents: list[Document]) -> dict[str, Counter[str]]:
    """The dictionary is the master and one fold's terms. Bootstrapping also reads the other fold, bare."""
    totals: dict[str, Counter[str]] = {name: Counter() for name in ("dic", *RUNS)}
    plain = load_sources(find_project(project), PROFILE)
    for train, test in folds(documents):
        sources = load_sources(plain.project, PROFILE, {CORPUS_PATH: corpus_text(train, plain.normaliser)})
        extractor = Extractor(sources)
        totals["dic"] += tally(extractor, test)
        for name, (template, settings) in RUNS.items():
            scanned = scan(extractor, choose_template(extractor, template), [*train, *bare(test)])
            run = Bootstrap(extractor, scanned, set(), settings)
            list(run.espresso.rounds())
            changes = [it.change for it in run.suggestions(TAKEN)]
            changes = [it for it in changes if settings.negatives or it.action != "exclude"]
            totals[name] += tally(Extractor(approved.applied(sources, changes)), test)
    return totals


def report_table5(project: Path, documents: list[Document]) -> None:
    print(f"\n{'Exact spans, 2-fold':35}     P      R      F   gain")
    totals = table5(project, documents)
    for name, it in totals.items():
        figures = 100 * it["right"] / it["found"], 100 * it["right"] / it["gold"], f1(it)
        print(f"  {name:33}", *(f"{value:6.2f}" for value in figures), f"{f1(it) - f1(totals['dic']):+6.2f}")


def is_finding(term: str, documents: Sequence[Document]) -> bool:
    """The simulated curator's answer: most of the term's occurrences lie in a label."""
    votes = []
    for document in documents:
        labels, at = Labels(document.gold or ()), -1
        while (at := document.text.find(term, at + 1)) >= 0:
            votes.append(labels.touches(at, at + len(term)))
    return 2 * sum(votes) > len(votes)


def curate(project: Path, own: list[Document], unseen: list[Document]) -> Iterator[list[Counter[str]]]:
    """Before each sitting and after the last: the counts on both sets, and the decisions so far."""
    decisions: Counter[str] = Counter()
    for sitting in range(SITTINGS + 1):
        extractor = medrules.load(project, PROFILE)
        yield [tally(extractor, own), tally(extractor, unseen), decisions.copy()]
        if sitting < SITTINGS:
            result = propose(extractor, bare(own), top=SITTING)
            queue.enqueue(extractor.sources.project, result.proposals, result.corpus)
            answers = [
                Answer(it.id, "accept" if is_finding(it.term, own) else "reject") for it in result.proposals
            ]
            outcome = decide(extractor.sources.project, answers, "simulated curator")
            decisions.update(decision.verdict for decision in outcome.made)


def report_curator(project: Path, documents: list[Document], plot: Path | None) -> None:
    runs = [
        list(curate(Path(shutil.copytree(project, project.with_name(f"fold{number}"))), *fold))
        for number, fold in enumerate(folds(documents))
    ]
    print("\nA curator simulated from gold, on 50 reports; both folds")
    print("  decisions  accepted  F1 there  F1 unseen")
    curves: dict[str, list[tuple[float, float]]] = {"the reviewed reports": [], "unseen reports": []}
    for first, second in zip(*runs, strict=True):
        own, unseen, decisions = (one + other for one, other in zip(first, second, strict=True))
        count = decisions.total() / 2
        print(f"  {count:9.0f} {decisions['accept'] / 2:9.0f} {f1(own):9.2f} {f1(unseen):10.2f}")
        for curve, counts in zip(curves.values(), (own, unseen), strict=True):
            curve.append((count, f1(counts)))
    if plot:
        draw(curves, plot)


def draw(curves: dict[str, list[tuple[float, float]]], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.2, 3.2), layout="constrained")
    axes = figure.add_subplot(xlabel="decisions", ylabel="exact-span F1")
    for name, points in curves.items():
        axes.plot(*zip(*points, strict=True), marker="o", label=name)
    axes.grid(axis="y", color="#ddd")
    axes.legend()
    # With a fixed salt and no date, the same figures give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "medrules"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--plot", type=Path, help="write the curator's curves to this SVG file")
    args = parser.parse_args()
    train, check = (read_gold([args.data / f"medtxt-cr-{name}.xml"]) for name in ("train", "check"))
    with tempfile.TemporaryDirectory() as folder:
        project = start_project(Path(folder, "project"), args.data)
        if "precision" in args.only:
            report_precision(project, train, check)
        if "misses" in args.only:
            report_misses(project, train, check)
        if "table5" in args.only:
            report_table5(project, train + check)
        if "curator" in args.only:
            report_curator(project, train + check, args.plot)


if __name__ == "__main__":
    main()
