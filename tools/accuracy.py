"""Reproduce the figures of docs/measurements/accuracy.md.

python tools/accuracy.py DATA [--ginza]

DATA is the folder of public data. Only scores are printed for the check reports, never their text.
The labels in tools/data are model-labelled.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import medrules
from medrules.corpus.gold import read_gold
from medrules.corpus.reading import read_documents
from medrules.corpus.tables import read_rows
from medrules.evaluate.scores import MICRO, Scores, score
from medrules.exchange.imports.update import import_dictionary
from medrules.learn.cross_validation import cross_validate, with_terms_of
from medrules.model.documents import Annotation, Document
from medrules.model.results import DISEASE
from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.testing.cases import run_cases

OWN = Path(__file__).with_name("data")


def scored(extractor: medrules.Extractor, documents: Sequence[Document]) -> Scores:
    return score(documents, extractor.pipe(it.text for it in documents), extractor.sources.labels)


def row(title: str, scores: Scores) -> None:
    own = scores.by_label[DISEASE]
    figures = [own[it].f1 for it in ("exact", "exact+modality", "overlap")]
    figures += [scores.by_label[MICRO]["exact"].f1, scores.findings.f1]
    print(f"{title:58}" + "".join(f"{figure:11.3f}" for figure in figures), flush=True)


def radiology(data: Path) -> list[Document]:
    spans = defaultdict(list)
    for _, (report, start, end, modality), *_ in list(read_rows(OWN / "radiology-labels.tsv"))[1:]:
        spans[report].append(Annotation(int(start), int(end), DISEASE, modality or None))
    reports = read_documents([data / "radiology-raw.csv"])
    return [Document(it.id, it.text, tuple(spans[it.id])) for it in reports if it.id in spans]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ginza", action="store_true", help="also run ntcir10-ginza; needs the extra")
    args = parser.parse_args()
    train, check = (read_gold([args.data / f"medtxt-cr-{part}.xml"]) for part in ("train", "check"))
    with TemporaryDirectory() as folder:
        create_project(Path(folder))
        default, medtxt = medrules.load(folder), medrules.load(folder, "medtxt")
        for path in (
            *sorted(Path(folder, "packs/medrules/rules/cases").glob("*.tsv")),
            OWN / "held-out-sentences.tsv",
        ):
            right = [not outcome.problem for outcome in run_cases(default, path, path.name)]
            print(f"{path.name}: {sum(right):,} of {len(right):,} ({sum(right) / len(right):.1%})")

        print(
            f"\n{'F1':58}"
            + "".join(f"{it:>11}" for it in ("exact", "certainty", "overlap", "all tags", "findings"))
        )
        for name, extractor in (("default", default), ("medtxt", medtxt)):
            row(f"{name}, nothing imported: training reports", scored(extractor, train))
            row(f"{name}, nothing imported: check reports", scored(extractor, check))
        row("medtxt, nothing imported: radiology reports", scored(medtxt, radiology(args.data)))
        row("medtxt, nothing imported: nursing notes", scored(medtxt, read_gold([OWN / "nursing-notes.xml"])))

        import_dictionary(find_project(folder), [args.data / "ssk/b_20240601.zip"], "ssk-disease")
        for name in ("medtxt", "ntcir10", *["ntcir10-ginza"] * args.ginza):
            sources = medrules.load(folder, name).sources
            folded = score(train, cross_validate(sources, train, 5), sources.labels)
            row(f"{name}, master and gold terms: training, 5-fold", folded)
            extractor = with_terms_of(sources, train)
            scores = scored(extractor, check)
            row(f"{name}, master and gold terms: check reports", scores)
            started = time.process_time()
            scored(extractor, check)
            speed = sum(len(it.text) for it in check) / (time.process_time() - started)
            labels = ", ".join(f"{label} {it['exact'].f1:.2f}" for label, it in scores.by_label.items())
            print(f"    {labels}; {speed:,.0f} characters a second with scoring")


if __name__ == "__main__":
    main()
