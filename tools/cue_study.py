"""Take 30 cue words out of the shipped lists, and count those that corrections bring back.

python tools/cue_study.py GOLD.xml CASES.tsv...

The words are drawn at random from those without which a labelled modality goes wrong. No correction speaks
of any other word, so no other could come back.
"""

import argparse
import csv
import tempfile
from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from random import Random

import medrules
from medrules.corpus.gold import read_gold
from medrules.edits import entries
from medrules.edits.change import Change
from medrules.engine import Extractor
from medrules.model.documents import Annotation, Document
from medrules.model.results import DISEASE, MODALITIES
from medrules.project.scaffold import create_project
from medrules.project.sources import Sources
from medrules.propose import approved
from medrules.propose.corrections import propose_corrections
from medrules.propose.cue_search import cue_lists
from medrules.propose.passages import stem
from medrules.study.judged import as_judged
from medrules.study.judgements import JudgedNote, JudgedSpan

REMOVED = 30


def case_documents(path: str) -> Iterator[Document]:
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(
            dropwhile(lambda line: "\t" not in line, file), delimiter="\t", quoting=csv.QUOTE_NONE
        ):
            text = row["text"].replace("\\n", "\n").replace("\\t", "\t")
            answers = (answer.strip().rpartition("=") for answer in row["expected"].split())
            spans = [
                Annotation(text.index(term), text.index(term) + len(term), DISEASE, value)
                for term, _, value in answers
                if value in MODALITIES and term in text
            ]
            yield Document("", text, tuple(sorted(spans)))


def drop(change: Change, sources: Sources, words: Collection[str]) -> None:
    for name in cue_lists(sources):
        for word in sources.lists[name]:
            if word.text in words:
                entries.drop_word(change, word.at.path, name, word.text)


def right_answers(extractor: Extractor, notes: Sequence[JudgedNote]) -> set[tuple[int, JudgedSpan]]:
    return {
        (note.draw.unit, span)
        for note, mentions in zip(notes, extractor.pipe(note.text for note in notes), strict=True)
        for span in note.spans
        if {each.modality for each in mentions if each.start < span.end and span.start < each.end}
        == {span.modality}
    }


def is_needed(whole: Extractor, word: str, notes: Sequence[JudgedNote]) -> bool:
    """Whether a labelled modality goes wrong when this word alone is taken out."""
    holding = [note for note in notes if stem(word) in note.text]
    change = Change(whole.sources.project)
    drop(change, whole.sources, [word])
    return bool(
        right_answers(whole, holding) - right_answers(Extractor(change.applied_to(whole.sources)), holding)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gold")
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    documents = [*read_gold([args.gold]), *(each for path in args.cases for each in case_documents(path))]
    notes, everything = list(as_judged(documents)), "\n".join(document.text for document in documents)
    with tempfile.TemporaryDirectory() as folder:
        create_project(Path(folder))
        whole = medrules.load(folder)
        listed = {
            (word.text, name) for name in cue_lists(whole.sources) for word in whole.sources.lists[name]
        }
        words = sorted({word for word, _ in listed if word in everything})
        Random(args.seed).shuffle(words)
        removed = list(islice((word for word in words if is_needed(whole, word, notes)), REMOVED))
        change = Change(whole.sources.project)
        drop(change, whole.sources, removed)
        change.commit()
        poorer = medrules.load(folder)
        cues = [
            each for each in propose_corrections(poorer, notes, top=5000).proposals if each.action == "cue"
        ]
        back = [each for each in cues if each.term in removed]
        mended = Extractor(approved.applied(poorer.sources, [each.change for each in back]))
        lost = right_answers(whole, notes) - right_answers(poorer, notes)
        regained = lost & right_answers(mended, notes)
    home = sum((each.term, each.word_list) in listed for each in back)
    best = sum(each in back for each in cues[:REMOVED])
    print(f"removed {len(removed)}, the needed ones among {words.index(removed[-1]) + 1} drawn")
    print(f"came back: {len(back)}, {home} in their own list, {best} among the {REMOVED} best of {len(cues)}")
    print(f"they mend {len(regained)} of the {len(lost)} modalities that went wrong")
    print("not back:", *(word for word in removed if word not in {each.term for each in back}))


if __name__ == "__main__":
    main()
