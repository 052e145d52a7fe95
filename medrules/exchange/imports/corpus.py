"""The labelled terms of gold files, added to those imported before."""

from collections import Counter
from collections.abc import Callable, Sequence

import msgspec

from medrules.corpus.gold import check_labels, read_gold
from medrules.corpus.source import ReadOptions
from medrules.edits.entries import make_id
from medrules.exchange.imports import lexicon_path
from medrules.exchange.imports.base import CorpusCounts, Dictionary, Request, commonest
from medrules.lexicon.model import Concept
from medrules.lexicon.render import render_lexicon
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic
from medrules.model.documents import Document
from medrules.model.folding import Folding
from medrules.project.cache import digest
from medrules.text.fold import Normaliser

NAME = "corpus"
CORPUS_PATH = lexicon_path(NAME)


def corpus_text(documents: Sequence[Document], normaliser: Normaliser | None = None) -> str:
    """The lexicon that importing only `documents` gives. Pass the profile's `sources.normaliser`."""
    dictionary = Dictionary(NAME, memory=CorpusCounts())
    _count(documents, dictionary, dictionary.memory.counts)
    concepts = _concepts(dictionary.memory, (normaliser or Normaliser(Folding())).key)
    return render_lexicon(concepts, source={"name": NAME})


def read(request: Request) -> Dictionary:
    memory = msgspec.convert(msgspec.to_builtins(request.memory), CorpusCounts)
    # A file's name may be a patient's, so none is recorded.
    dictionary = Dictionary("labelled text", source={"release": ""}, memory=memory)
    for path in request.paths:
        options = ReadOptions(encoding=request.options.encoding, labels=request.options.label_mapping)
        problems: list[Diagnostic] = []
        documents = read_gold([path], options, problems.append)
        problems += check_labels(documents, str(path), request.labels, request.labels)
        dictionary.notes += map(str, problems)
        fingerprint = digest(msgspec.json.encode([(document.text, document.gold) for document in documents]))[
            :16
        ]
        # Counting a file twice could change a term's most frequent label.
        _count(documents, dictionary, {} if fingerprint in memory.seen else memory.counts)
        if fingerprint not in memory.seen:
            memory.seen.append(fingerprint)
    for concept in _concepts(memory, request.key):
        if concept.label in request.labels:
            dictionary.concepts.append(concept)
        else:
            dictionary.skip(tr("terms with a label that the project does not have"), concept.label)
    return dictionary


def _count(documents: Sequence[Document], dictionary: Dictionary, counts: dict[str, dict[str, int]]) -> None:
    for number, document in enumerate(documents, 1):
        for span in document.gold or ():
            dictionary.rows += 1
            term = document.text[span.start : span.end].strip()
            if dictionary.accepts(term, tr("document {number}", number=number)):
                labels = counts.setdefault(term, {})
                labels[span.label] = labels.get(span.label, 0) + 1


def _concepts(memory: CorpusCounts, key: Callable[[str], str]) -> list[Concept]:
    """Spellings that fold alike are one term."""
    terms: dict[str, tuple[Counter[str], Counter[str]]] = {}
    for term, counts in memory.counts.items():
        spellings, labels = terms.setdefault(key(term), (Counter(), Counter()))
        spellings[term] += sum(counts.values())
        labels.update(counts)
    return [
        Concept(make_id(NAME, folded), commonest(spellings), commonest(labels))
        for folded, (spellings, labels) in sorted(terms.items())
    ]
