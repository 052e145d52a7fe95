"""Corpora of any size for the benchmark: charts, and prose in which no sentence occurs twice.

The public reports are too few for that. Their clauses are recombined, with numbers redrawn and labelled
terms exchanged for others of the same label or for names from the disease master. That keeps the density of
mentions and cues, and leaves a cache of sentences nothing to gain.
"""

import csv
import gzip
import io
import random
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from medrules.corpus.gold import read_gold
from medrules.corpus.reading import read_documents
from medrules.corpus.writing import pieces
from medrules.model.documents import Document
from medrules.model.results import DISEASE
from medrules.project.config import bundled_root, find_project
from medrules.project.sources import load_sources

MASTER = "ssk/b_20240601.zip"
_SENTENCES_IN_DOCUMENT = 12
_NOTES_OF_A_PATIENT = 10
_LINES_IN_NOTE = 16
_CLAUSE = re.compile(r"[^、，。．\n]*(?:[、，。．\n]|$)")

# Stretches of text, each with its label if it is a term.
Clause = list[tuple[str, str | None]]


def master_names(data: Path) -> list[str]:
    with zipfile.ZipFile(data / MASTER) as archive:
        text = archive.read(archive.namelist()[0]).decode("cp932")
    return [row[5] for row in csv.reader(io.StringIO(text)) if len(row) > 5][1:]


def _sentences(document: Document) -> Iterator[list[Clause]]:
    sentence: list[Clause] = [[]]
    for text, span in pieces(document.text, document.gold or ()):
        if span:
            sentence[-1].append((text.replace("\n", ""), span.label))
            continue
        for part in filter(None, _CLAUSE.findall(text)):
            if part != "\n":
                sentence[-1].append((part.replace("\n", "。"), None))
            if part[-1] in "、，":
                sentence.append([])
            elif part[-1] in "。．\n" and sentence[-1]:
                yield sentence
                sentence = [[]]


def with_wide_vocabulary(data: Path, texts: Iterable[str], seed: int = 0) -> Iterator[str]:
    """The texts with one of WordNet's words after every other comma or の, as a test of memory."""
    with gzip.open(data / "wordnet/wn-data-jpn.tab.gz", "rt", encoding="utf-8") as rows:
        words = [row.split("\t")[2].strip() for row in rows if "\tjpn:lemma\t" in row and "+" not in row]
    chance = random.Random(seed)
    for text in texts:
        yield re.sub("[、，の]", lambda it: it[0] + chance.choice(words) * (chance.random() < 0.5), text)


def documents(data: Path, characters: int, seed: int = 0) -> Iterator[str]:
    """Documents of one line each, until they add up to `characters`."""
    reports = [*read_gold([data / "medtxt-cr-train.xml"]), *read_documents([data / "radiology-raw.csv"])]
    sentences = [sentence for report in reports for sentence in _sentences(report)]
    openings = [clause for sentence in sentences for clause in sentence[:-1]]
    terms = defaultdict(list)
    for report in reports:
        for span in report.gold or ():
            terms[span.label].append(report.text[span.start : span.end].replace("\n", ""))
    master = master_names(data)
    chance = random.Random(seed)

    def fill(text: str, label: str | None) -> str:
        if label and chance.random() < 0.5:
            text = chance.choice(master if label == DISEASE and chance.random() < 0.3 else terms[label])
        return re.sub(
            "[1-9]|([１-９])", lambda it: chr(ord("１" if it[1] else "1") + chance.randrange(9)), text
        )

    seen: set[int] = set()

    def fresh() -> str:
        clauses = chance.choice(sentences)
        attempt = 0
        while hash(text := "".join(fill(*piece) for clause in clauses for piece in clause)) in seen:
            attempt += 1
            # Exchange the first clause, and if that is not enough, put one more before it.
            clauses = [chance.choice(openings), *clauses[len(clauses) > 1 and attempt % 3 != 0 :]]
        seen.add(hash(text))
        return text

    while characters > 0:
        document = "".join(fresh() for _ in range(_SENTENCES_IN_DOCUMENT))
        characters -= len(document)
        yield document


def charts(characters: int, seed: int = 0) -> Iterator[str]:
    """Notes of short lines. Half repeat one of the same patient's, and no other line occurs twice."""
    lines = (Path(__file__).with_name("data") / "chart-lines.txt").read_text(encoding="utf-8").splitlines()
    frames = [line for line in lines if not line.startswith("# ")]
    slots = {"n": list("123456789"), **_starter_names()}
    chance = random.Random(seed)
    seen: set[int] = set()

    def fresh() -> str:
        while True:
            line = re.sub(r"\{(.)\}", lambda slot: chance.choice(slots[slot[1]]), chance.choice(frames))
            if hash(line) not in seen:
                seen.add(hash(line))
                return line

    while characters > 0:
        earlier: list[str] = []
        for _ in range(_NOTES_OF_A_PATIENT):
            # A patient's first note is all new, so the others copy a little more than half.
            share = _NOTES_OF_A_PATIENT / (_NOTES_OF_A_PATIENT - 1) / 2 if earlier else 0
            new = [fresh() for _ in range(_LINES_IN_NOTE) if chance.random() >= share]
            note = new + chance.sample(earlier, _LINES_IN_NOTE - len(new))
            chance.shuffle(note)
            earlier += new
            characters -= len(text := "\n".join(note))
            yield text


def _starter_names() -> dict[str, list[str]]:
    slot_of = {"symptoms": "s", "signs": "s", "drugs": "m", "test-items": "t", "anatomy": "a"}
    names: dict[str, list[str]] = defaultdict(list)
    for lexicon in load_sources(find_project(bundled_root())).lexicons:
        path = Path(lexicon.path)
        if slot := slot_of.get(path.stem, "d" if path.parent.name == "terms" else ""):
            names[slot] += [concept.name for concept in lexicon.concepts]
    return names
