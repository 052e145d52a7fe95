"""Take 30 cue words out of the shipped lists, and count those that corrections bring back.

python tools/cue_study.py GOLD.xml CASES.tsv...

The words are drawn from those that stand in the labelled text, as no other could come back.
"""

import csv
import sys
import tempfile
from collections.abc import Iterator
from itertools import dropwhile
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
from medrules.propose.corrections import propose_corrections
from medrules.propose.cues import cue_lists
from medrules.study.judged import as_judged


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


def main(gold: str, *cases: str) -> None:
    documents = [*read_gold([gold]), *(document for path in cases for document in case_documents(path))]
    everything = "\n".join(document.text for document in documents)
    with tempfile.TemporaryDirectory() as folder:
        create_project(Path(folder))
        whole = medrules.load(folder)
        sources = whole.sources
        listed = [(name, word) for name in cue_lists(sources) for word in sources.lists[name]]
        words = sorted({word.text for _, word in listed if len(word.text) > 1 and word.text in everything})
        removed = set(Random(0).sample(words, 30))
        change = Change(sources.project)
        for name, word in listed:
            if word.text in removed:
                entries.drop_word(change, word.at.path, name, word.text)
        change.commit()
        poorer: Extractor = medrules.load(folder)
        needed = {
            word
            for document in documents
            for word in removed
            if word in document.text
            for old, new in zip(whole(document.text), poorer(document.text), strict=False)
            if old.start == new.start
            and old.modality != new.modality
            and word in document.text[max(old.start - 20, 0) : old.end + 20]
        }
        proposals = propose_corrections(poorer, list(as_judged(documents)), top=2000).proposals
    cues = {proposal.term: proposal.word_list for proposal in proposals if proposal.action == "cue"}
    back = removed & set(cues)
    home = {word.text for name, word in listed if word.text in back and cues[word.text] == name}
    print(f"removed: {' '.join(sorted(removed))}\nnear a changed modality: {len(needed)}")
    print(f"came back: {len(back)}, of which {len(home)} in their own list")
    print(f"other cue proposals: {len(cues) - len(back)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
