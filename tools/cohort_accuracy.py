"""How right the lists of patients are, on notes whose patients' conditions are known.

python tools/cohort_accuracy.py DATA [NOTES.csv]

DATA is the folder of public data, for the disease master. The answers are in NOTES-truth.csv, with the
columns patient, condition, codes, has and first_date. Only totals are printed, never a note.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark_corpus import MASTER

import medrules
from medrules.corpus.source import ReadOptions
from medrules.engine import Extractor
from medrules.exchange.imports.update import import_dictionary
from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.study.cohort import cohort_rows
from medrules.study.conditions import INCLUDED, REVIEW, condition_of_codes
from medrules.study.evidence import Selector
from medrules.study.notes import NoteColumns, Notes

HELD_OUT = Path(__file__).parent / "data" / "held-out-patients.csv"


def tally(extractor: Extractor, path: Path) -> Counter[str]:
    with path.with_stem(f"{path.stem}-truth").open(encoding="utf-8-sig", newline="") as file:
        truth = list(csv.DictReader(file))
    conditions = list(map(condition_of_codes, sorted({answer["codes"] for answer in truth})))
    notes = Notes([str(path)], ReadOptions(), NoteColumns(), extractor, report=lambda _: None)
    listed = cohort_rows(notes, Selector(conditions, extractor.sources))
    rows = {(row.patient, row.condition): row for row in listed}
    counts = Counter(notes=notes.read, undated=notes.undated, pairs=len(truth))
    for answer in truth:
        row, has = rows[answer["patient"], answer["codes"]], answer["has"] == "1"
        is_hit = has and row.status == INCLUDED
        counts.update(
            true=int(has),
            included=int(row.status == INCLUDED),
            hits=int(is_hit),
            dated=int(is_hit and str(row.first_date) == answer["first_date"]),
            review=int(row.status == REVIEW),
            true_in_review=int(has and row.status == REVIEW),
        )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("notes", type=Path, nargs="?", default=HELD_OUT)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        create_project(Path(folder))
        import_dictionary(find_project(Path(folder)), [args.data / MASTER], "ssk-disease")
        counts = tally(medrules.load(folder), args.notes)
    print("{notes} notes, {undated} with no date; {pairs} pairs of patient and condition".format_map(counts))
    print(f"F1           {2 * counts['hits'] / (counts['included'] + counts['true']):.3f}")
    for name, part, whole in (
        ("precision", "hits", "included"),
        ("recall", "hits", "true"),
        ("first dates", "dated", "hits"),
    ):
        print(f"{name:12} {counts[part] / max(counts[whole], 1):.3f}  {counts[part]} of {counts[whole]}")
    print("{review} listed for review, of which {true_in_review} have the condition".format_map(counts))


if __name__ == "__main__":
    main()
