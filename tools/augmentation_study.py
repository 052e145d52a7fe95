"""Tables 4 and 7 of the NTCIR-16 paper: no augmentation against each method, over three 8:2 splits.

python tools/augmentation_study.py DATA [--methods synonym shuffle mention mlm] [--cache FILE]

DATA is the folder of public data (docs/internals/development.md).
The 100 reports are split by document, and only then
is the training part augmented. The tagger is the CRF. Only totals are printed.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import mean, stdev

from tagger_score import CHECK, PROFILE, TRAIN, Figures, figures, project_with_master

from medrules.corpus.labels import MEDTXT_TAGS
from medrules.engine import Extractor
from medrules.evaluate.scores import MICRO
from medrules.learn.augment import masked
from medrules.learn.augment.options import Fill, Options
from medrules.learn.augment.run import METHODS, Prepare, augment
from medrules.learn.labelled import read_labelled
from medrules.learn.tagging.extractor import TaggedExtractor
from medrules.learn.tagging.training import train
from medrules.model.documents import Document
from medrules.project.sources import load_sources

SPLITS = 3
BASELINE = "none"


def splits(documents: Sequence[Document]) -> Iterator[tuple[list[Document], list[Document]]]:
    for seed in range(SPLITS):
        shuffled = Random(seed).sample(documents, len(documents))
        yield shuffled[len(shuffled) // 5 :], shuffled[: len(shuffled) // 5]


@contextmanager
def remembering(model: str, path: Path | None, dtype: str) -> Iterator[Fill]:
    """A model's answer depends on one sentence alone, so splits and runs can share it."""
    known = json.loads(path.read_text(encoding="utf-8")) if path and path.exists() else {}

    @cache
    def load() -> Fill:
        from medrules.learn.augment.fill import load_filler

        return load_filler(model, dtype)

    def fill(around: tuple[str, ...]) -> list[list[str]]:
        key = "\0".join([model, *around])
        if key not in known:
            known[key] = load()(around)
        return list(known[key])

    try:
        yield fill
    finally:
        if path:
            path.write_text(json.dumps(known, ensure_ascii=False), encoding="utf-8")


def spread(values: Sequence[float], sign: str = "") -> str:
    return f"{mean(values):{sign}.3f} ± {stdev(values):.3f}"


def print_tables(results: dict[str, list[Figures]]) -> None:
    print("| Augmentation | Precision | Recall | F1 | F1 less that of none |\n" + "|---" * 5 + "|")
    for name, runs in results.items():
        gains = [run[MICRO][2] - base[MICRO][2] for run, base in zip(runs, results[BASELINE], strict=True)]
        cells = [spread([run[MICRO][column] for run in runs]) for column in range(3)]
        print(f"| {name} | {' | '.join(cells)} | {spread(gains, '+') if name != BASELINE else ''} |")
    print(f"\n| Tag | {' | '.join(results)} |\n" + "|---" * (len(results) + 1) + "|")
    for label, tag in sorted(MEDTXT_TAGS.items(), key=lambda pair: pair[1]):
        print(
            f"| {tag} | {' | '.join(spread([run[label][2] for run in runs]) for runs in results.values())} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--methods", nargs="*", choices=METHODS, default=list(METHODS))
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--model", default="FacebookAI/xlm-roberta-base")
    parser.add_argument("--cache", type=Path, help="keep the language model's answers here between runs")
    parser.add_argument("--dtype", default="float32", help="bfloat16 is faster on processors that have it")
    args = parser.parse_args()
    documents = read_labelled([args.data / TRAIN, args.data / CHECK])
    results: dict[str, list[Figures]] = defaultdict(list)
    with project_with_master(args.data) as project, remembering(args.model, args.cache, args.dtype) as fill:
        sources = load_sources(project, PROFILE)
        extractor = Extractor(sources)
        methods: dict[str, Prepare] = {**METHODS, "mlm": partial(masked.replacing, fill=fill)}
        for seed, (training, test) in enumerate(splits(documents)):
            options = Options(seed, args.copies, args.data / "wordnet")
            for name in (BASELINE, *args.methods):
                copies = augment(
                    training, extractor, {name: methods[name]} if name in methods else {}, options
                )
                tagger = TaggedExtractor(sources, train([*training, *copies], sources))
                results[name].append(figures(tagger, test))
                print(
                    f"split {seed + 1}, {name}: {results[name][-1][MICRO][2]:.3f}",
                    file=sys.stderr,
                    flush=True,
                )
    print_tables(results)


if __name__ == "__main__":
    main()
