"""Train a tagger on 75 MedTxt reports with `medtxt` and the master, and score it on the other 25.

python tools/tagger_score.py DATA [--corpus-terms] [-- OPTIONS OF medrules train]
python tools/tagger_score.py DATA --model MODEL
python tools/tagger_score.py DATA --time

DATA is the folder of public data (docs/internals/development.md). Only totals are printed.
"""

import argparse
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_corpus import MASTER

from medrules.cli.main import main as medrules
from medrules.corpus.gold import read_gold
from medrules.engine import Extractor
from medrules.evaluate.scores import MICRO, score
from medrules.exchange.imports.update import import_dictionary
from medrules.learn.tagging.extractor import load_tagger
from medrules.model.documents import Document
from medrules.project.config import Project, find_project
from medrules.project.scaffold import create_project
from medrules.project.sources import load_sources

PROFILE = "medtxt"
TRAIN, CHECK = "medtxt-cr-train.xml", "medtxt-cr-check.xml"
Figures = dict[str, tuple[float, float, float]]


@contextmanager
def project_with_master(data: Path) -> Iterator[Project]:
    with TemporaryDirectory() as folder:
        create_project(Path(folder))
        import_dictionary(find_project(folder), [data / MASTER], "ssk-disease")
        yield find_project(folder)


def figures(extractor: Extractor, documents: Sequence[Document]) -> Figures:
    """Exact precision, recall and F1, for each label and for MICRO."""
    scores = score(documents, (extractor(it.text) for it in documents), extractor.sources.labels)
    exact = {label: measures["exact"] for label, measures in scores.by_label.items()}
    return {label: (it.precision, it.recall, it.f1) for label, it in exact.items()}


def main() -> None:
    words, options = sys.argv[1:], []
    if "--" in words:
        words, options = words[: words.index("--")], words[words.index("--") + 1 :]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus-terms", action="store_true", help="import the training gold's terms first")
    parser.add_argument("--model", type=Path, help="score this model in place of training one")
    parser.add_argument("--time", action="store_true", help="only time training, on all 100 reports")
    args = parser.parse_args(words)
    gold = [args.data / TRAIN, *[args.data / CHECK] * args.time]
    with project_with_master(args.data) as project:
        if args.corpus_terms:
            import_dictionary(project, gold, "corpus", profile=PROFILE)
        model = args.model or project.root / "model"
        if not args.model:
            started = time.process_time()
            where = ["-o", str(model), "--project", str(project.root), "--profile", PROFILE]
            if status := medrules(["train", *map(str, gold), *where, *options]):
                sys.exit(status)
            print(f"training took {time.process_time() - started:.0f} s of CPU")
        if args.time:
            return
        documents = read_gold([args.data / CHECK])
        print("| Spans from | Precision | Recall | F1 | F1 of `<d>` |\n|---|---|---|---|---|")
        rules = Extractor(load_sources(project, PROFILE))
        for name, extractor in (("the rules", rules), ("the model", load_tagger(model, project.root))):
            found = figures(extractor, documents)
            print(f"| {name} | {' | '.join(f'{it:.3f}' for it in (*found[MICRO], found['disease'][2]))} |")


if __name__ == "__main__":
    main()
