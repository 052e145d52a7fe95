"""Proposals from a reader's corrections: missed terms, false hits, wrong codes, cue words and headings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from medrules.engine import Extractor
from medrules.evaluate.details import code_of
from medrules.lexicon.codes import ICD10
from medrules.messages import deferred, in_each_language
from medrules.model.documents import Document
from medrules.model.results import DISEASE, Mention
from medrules.propose.bootstrap import TOP, Result
from medrules.propose.cues import suggest_cues
from medrules.propose.describe import describe
from medrules.propose.model import ConceptRef, Suggestion, TermChange
from medrules.propose.passages import Corpus, Passage, read_passages
from medrules.study.judgements import JudgedNote
from medrules.text.excerpts import clusters

_NO_FINDING = deferred("places where it was judged to be no finding: {count}")
_FINDING = deferred("places where it was judged to be a finding: {count}")
_CODED = deferred("places where it was judged to be {code}: {count}")


def propose_corrections(extractor: Extractor, notes: Sequence[JudgedNote], top: int = TOP) -> Result:
    passages: list[Passage] = []
    documents = (Document(f"note {note.draw.unit}", note.text) for note in notes)
    for _ in read_passages(extractor, documents, passages):
        pass
    corpus = Corpus(passages, extractor.sources.normaliser)
    found = [
        [mention for mention in mentions if mention.label == DISEASE]
        for mentions in extractor.pipe(note.text for note in notes)
    ]
    suggestions = [*_terms(extractor, notes, found), *suggest_cues(extractor, notes, found)]
    return Result(describe(extractor, corpus, suggestions, top), [], corpus)


def _terms(
    extractor: Extractor, notes: Sequence[JudgedNote], found: list[list[Mention]]
) -> Iterator[Suggestion]:
    key = extractor.sources.normaliser.key
    changes: Counter[tuple[TermChange, str]] = Counter()
    confirmed: set[str] = set()
    for note, mentions in zip(notes, found, strict=True):
        for spans, ours in clusters(note.spans, mentions):
            confirmed.update(key(mention.text) for mention in ours if spans)
            for mention in () if spans else ours:
                changes[TermChange(term=mention.text, action="exclude"), _NO_FINDING] += 1
            for span in spans:
                is_miscoded = span.code and not any(code_of(each).startswith(span.code) for each in ours)
                if not ours or is_miscoded:
                    term = note.text[span.start : span.end]
                    if concept := _concept(extractor, term, span.code):
                        changes[TermChange(term=term, action="variant", concept=concept), span.code] += 1
                    elif not ours:
                        changes[TermChange(term=term, action="add"), _FINDING] += 1
    for (change, verdict), count in changes.items():
        if change.action != "exclude" or key(change.term) not in confirmed:
            wording = verdict if verdict in (_NO_FINDING, _FINDING) else _CODED
            reason = in_each_language(wording, count=count, code=verdict)
            yield Suggestion(change, count / (count + 0.5), "gold", reason, count=count)


def _concept(extractor: Extractor, term: str, code: str) -> ConceptRef | None:
    """Of the concepts with that code, the one whose name is most like the term."""
    coded = [
        concept
        for lexicon in (extractor.sources.lexicons if code else ())
        for concept in lexicon.concepts
        if concept.label == DISEASE and concept.codes.get(ICD10) == code
    ]
    best = min(
        coded, key=lambda concept: (-len(set(concept.name) & set(term)), len(concept.name)), default=None
    )
    return ConceptRef(best.id, best.name) if best else None
