"""The user's choices, each for one case, and the corrections that they come to."""

import dataclasses
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus.labels import MEDTXT_TAGS, label_named, modality_named
from medrules.corpus.rows import header_key
from medrules.corpus.tables import read_rows
from medrules.engine import Extractor, Given
from medrules.learn.audit.cases import Case, Place
from medrules.learn.labelled import WrittenAnnotation, outermost
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.model.documents import Annotation, Document
from medrules.model.results import AXES, DISEASE

YES = ("y", "yes", "accept", "true", "1", "○", "〇", "◯", "はい")
NO = ("", "n", "no", "reject", "skip", "false", "0", "×", "いいえ")
BARE = "none"
# Characters read on each side of a new span to decide its certainty: enough for its section's heading.
_AROUND = 1000


@dataclasses.dataclass(frozen=True)
class Correction:
    id: str
    place: Place
    now: tuple[Annotation, ...]
    fix: tuple[Annotation, ...]


class Corrector:
    """Turns answers into corrections, with all the attributes that their tags need."""

    def __init__(self, documents: Sequence[Document], extractor: Extractor) -> None:
        self._documents, self._extractor = documents, extractor
        self._forms: dict[str, Counter[WrittenAnnotation]] = defaultdict(Counter)
        for document in documents:
            for span in document.gold or ():
                self._forms[span.label][_form(span)] += 1

    def completed(self, case: Case) -> Case:
        """The case with its fix as it would be written."""
        accepted = self.correction(case, YES[0])
        return dataclasses.replace(case, fix=accepted.fix) if accepted else case

    def correction(self, case: Case, answer: str) -> Correction | None:
        """`answer` is yes, no, a label of the corpus, a certainty, or `none` to leave the place bare."""
        word = unicodedata.normalize("NFKC", answer).strip().lower()
        if word in NO:
            return None
        if word in YES and case.kind == "certainty":
            return Correction(case.id, case.place, case.now, case.fix)
        labels = {label.lower(): label for label in self._forms}
        label, modality = labels.get(label_named(word).lower()), modality_named(word)
        if word in YES or word == BARE or label:
            named = [Annotation(case.place.start, case.place.end, label)] if label else []
            fix = [self._complete(span, case) for span in (case.fix if word in YES else named)]
        elif modality in AXES["certainty"] and [span.label for span in case.fix] == [DISEASE]:
            fix = [replace(self._complete(case.fix[0], case), modality=modality)]
        else:
            choices = ", ".join(sorted(self._forms))
            raise MedrulesError(
                tr(
                    "the answer for {id} must be yes, no, {bare}, a certainty for a disease, or a label "
                    "({choices})",
                    id=case.id,
                    bare=BARE,
                    choices=choices,
                )
            )
        return Correction(case.id, case.place, case.now, tuple(fix))

    def _complete(self, span: Annotation, case: Case) -> Annotation:
        """Attributes come from the span that it replaces, else from the same words elsewhere."""
        overlapping = [
            other
            for other in case.now
            if other.label == span.label and other.start < span.end and span.start < other.end
        ]
        if overlapping and (overlapping[-1].start, overlapping[-1].end) == (span.start, span.end):
            return overlapping[-1]
        elsewhere = [
            other
            for place in case.others
            for other in self._documents[place.document].gold or ()
            if other.label == span.label and place.start <= other.start and other.end <= place.end
        ]
        model = (overlapping[::-1] or elsewhere or [self._forms[span.label].most_common(1)[0][0]])[0]
        mark = replace(_form(model), start=span.start, end=span.end)
        if span.label == DISEASE and not overlapping and mark.modality:
            return replace(mark, modality=self._certainty(span, case))
        return mark

    def _certainty(self, span: Annotation, case: Case) -> str:
        document = self._documents[case.place.document]
        low, high = max(span.start - _AROUND, 0), span.end + _AROUND
        near = (other for other in document.gold or () if low <= other.start < high and other not in case.now)
        gold = [
            replace(other, start=other.start - low, end=other.end - low) for other in outermost([span, *near])
        ]
        given = Given(gold, "gold", grow=False)
        mentions = self._extractor.analyse(document.text[low:high], given, trace=False).mentions
        return next(
            (mention.attributes.certainty for mention in mentions if low + mention.start == span.start),
            "positive",
        )


def _form(span: Annotation) -> WrittenAnnotation:
    if not isinstance(span, WrittenAnnotation):
        return WrittenAnnotation(0, 0, span.label, span.modality, tag=MEDTXT_TAGS.get(span.label, span.label))
    return replace(span.for_other_words(), start=0, end=0)


def corrections_for(
    answers: Iterable[tuple[str, str, Location | None]], cases: Sequence[Case], corrector: Corrector
) -> list[Correction]:
    """Each answer is a case's id, the word, and where it was written if that was in a file."""
    by_id = {case.id: case for case in cases}
    chosen: dict[str, Correction | None] = {}
    for name, word, at in answers:
        try:
            if (key := unicodedata.normalize("NFKC", name).strip().lower()) not in by_id:
                raise MedrulesError(
                    tr("there is no case {name}: audit the same files with the same profile", name=name)
                )
            correction = corrector.correction(by_id[key], word)
            if chosen.setdefault(key, correction) != correction:
                raise MedrulesError(tr("case {key} has two different answers", key=key))
        except MedrulesError as error:
            if at is None:
                raise
            raise MedrulesError(
                tr("cannot use {path}", path=at.path), [Diagnostic("decision", error.message, at)]
            ) from None
    corrections = sorted(filter(None, chosen.values()), key=lambda correction: correction.place)
    for one, other in pairwise(corrections):
        if one.place.overlaps(other.place):
            raise MedrulesError(
                tr(
                    "cases {id} and {other} change the same words: accept one of them",
                    id=one.id,
                    other=other.id,
                )
            )
    return corrections


def read_decisions(path: Path) -> Iterator[tuple[str, str, Location]]:
    """The rows of a sheet of cases whose decision is filled in."""
    rows = read_rows(path)
    for header in rows:
        names = [header_key(cell) for cell in header.cells]
        if "id" in names and "decision" in names:
            break
    else:
        raise MedrulesError(tr("{path} has no row that names the columns id and decision", path=path))
    if names.count("id") > 1 or names.count("decision") > 1:
        raise MedrulesError(tr("{path} has more than one column named id or decision", path=path))
    for row in rows:
        cells = dict(zip(names, row.cells, strict=False))
        if cells.get("decision", "").strip() and row.cells != header.cells:
            yield cells.get("id", ""), cells["decision"], Location(str(path), row.line)
