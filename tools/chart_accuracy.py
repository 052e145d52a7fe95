"""Score `default` on model-labelled chart excerpts and patients' speech.

python tools/chart_accuracy.py DATA [CASES.tsv ...]

DATA is the folder of public data, whose disease master is imported first. With no files named, the held-out
batches in tools/data are scored. Only scores are printed, so that those batches stay unread.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmark_corpus import MASTER

import medrules
from medrules.exchange.imports.update import import_dictionary
from medrules.project.config import find_project
from medrules.project.scaffold import create_project

HELD_OUT = [Path(__file__).with_name("data") / f"held-out-{name}.tsv" for name in ("charts", "speech")]


@dataclass(frozen=True)
class Case:
    kind: str
    text: str
    labels: list[str]


@dataclass(frozen=True)
class Answer:
    """`given` has the modality of each mention on the labelled term, or `none`."""

    kind: str
    allowed: set[str]
    given: set[str]


def read_cases(path: Path) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        kind, *cells = line.split("\t")
        if len(cells) >= 2 and kind != "kind":
            yield Case(kind, cells[0].replace("\\n", "\n").replace("\\t", "\t"), cells[1].split())


def answers(extractor: medrules.Extractor, path: Path) -> Iterator[Answer]:
    for case in read_cases(path):
        mentions = extractor(case.text)
        for term, _, values in (label.rpartition("=") for label in case.labels):
            start = case.text.index(term)
            given = {
                mention.modality
                for mention in mentions
                if mention.start < start + len(term) and start < mention.end
            }
            yield Answer(case.kind, set(values.split("|")), given or {"none"})


def report(name: str, found: list[Answer]) -> None:
    right = defaultdict(list)
    for answer in found:
        right[answer.kind].append(answer.given <= answer.allowed)
    overall = mean(each for kind in right.values() for each in kind)
    print(f"{name}: {overall:.1%} of {len(found):,} findings are right")
    print("    " + ", ".join(f"{kind} {mean(each):.0%}" for kind, each in right.items()))
    for label, title in (("positive", "present"), ("negation", "denied")):
        called = ["positive" in answer.given for answer in found if answer.allowed == {label}]
        print(f"    {mean(called):.1%} of {len(called):,} {title} findings are called present")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", type=Path, nargs="*", default=HELD_OUT)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        create_project(Path(folder))
        import_dictionary(find_project(folder), [args.data / MASTER], "ssk-disease")
        extractor = medrules.load(folder)
    for path in args.cases:
        report(path.name, list(answers(extractor, path)))


if __name__ == "__main__":
    main()
