"""How often a wording that is no name in the master gets the code that coders gave it.

python tools/code_accuracy.py DATA [--part train|check]

DATA is the folder of public data. Only totals are printed, never a wording.
"""

import argparse
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from master_recall import master_rows

import medrules
from medrules.exchange.imports.update import import_dictionary
from medrules.model.results import MATCHES
from medrules.project.config import find_project
from medrules.project.scaffold import create_project

FRAME = "{}を認めた。"
DISEASES, MODIFIERS = "ssk/b_20240601.zip", "ssk/z_20250601.zip"


class NgramSearch:
    """The baseline: the nearest name by the cosine of TF-IDF vectors of two and three characters."""

    def __init__(self, codes: dict[str, str]) -> None:
        self._codes = list(codes.values())
        counts = [_ngrams(name) for name in codes]
        frequency = Counter(gram for grams in counts for gram in grams)
        self._weights = {gram: 1 + math.log(len(codes) / names) for gram, names in frequency.items()}
        self._names: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, grams in enumerate(counts):
            length = math.hypot(*(count * self._weights[gram] for gram, count in grams.items()))
            for gram, count in grams.items():
                self._names[gram].append((number, count * self._weights[gram] / length))

    def code(self, wording: str) -> str:
        scores: dict[int, float] = defaultdict(float)
        for gram, count in _ngrams(wording).items():
            for number, weight in self._names.get(gram, ()):
                scores[number] += count * self._weights[gram] * weight
        return self._codes[max(scores, key=scores.__getitem__)] if scores else ""


def _ngrams(word: str) -> Counter[str]:
    text = f" {unicodedata.normalize('NFKC', word).lower()} "
    return Counter(text[at : at + size] for size in (2, 3) for at in range(len(text) - size + 1))


def answer(mentions: Sequence[medrules.Mention]) -> tuple[str, str]:
    """The kind of match and the code of the longest mention that has one, the last among equals."""
    coded = [
        (len(mention.text), mention.start, mention.concept.match, code)
        for mention in mentions
        if mention.concept and (code := mention.concept.codes.get("icd10"))
    ]
    return max(coded)[2:] if coded else ("", "")


def figures(answers: Sequence[tuple[str, str]], total: int) -> list[float]:
    """From pairs of a code given and the right one: coverage, then share right and precision, twice."""
    given = [(code, wanted) for code, wanted in answers if code]
    rights = [sum(code[:size] == wanted[:size] for code, wanted in given) for size in (3, None)]
    return [len(given) / total, *(right / of for right in rights for of in (total, len(given) or 1))]


def scores(data: Path, part: str) -> dict[str, list[float]]:
    lines = (data / f"wording-{part}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    wordings, wanted = zip(*(line.split("\t")[:2] for line in lines), strict=True)
    with TemporaryDirectory() as folder:
        create_project(Path(folder))
        import_dictionary(find_project(folder), [data / DISEASES], "ssk-disease")
        import_dictionary(find_project(folder), [data / MODIFIERS], "ssk-modifier")
        extractor = medrules.load(folder)
    matches, codes = zip(*map(answer, extractor.pipe(map(FRAME.format, wordings))), strict=True)
    pairs = list(zip(codes, wanted, strict=True))
    table = {
        match: [pair for pair, kind in zip(pairs, matches, strict=True) if kind == match] for match in MATCHES
    }
    search = NgramSearch({row.cells[5]: row.cells[15] for row in master_rows(data / DISEASES)})
    table |= {"all": pairs, "n-gram search": list(zip(map(search.code, wordings), wanted, strict=True))}
    return {title: figures(answers, len(wordings)) for title, answers in table.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("train", "check"), default="check")
    args = parser.parse_args()
    titles = "coverage", "right, 3", "precision, 3", "right, whole", "precision, whole"
    print(" " * 14 + "".join(f"{title:>18}" for title in titles))
    for title, row in scores(args.data, args.part).items():
        print(f"{title:14}" + "".join(f"{figure:18.1%}" for figure in row))


if __name__ == "__main__":
    main()
