"""Running the finders, and ranking what they find."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from medrules.engine import Extractor
from medrules.learn.audit import certainty, edges, spans
from medrules.learn.audit.cases import Case
from medrules.model.documents import Document
from medrules.project.cache import digest

FINDERS = (spans.find, edges.find, certainty.find)
MIN_SCORE = 0.2


def audit(documents: Sequence[Document], extractor: Extractor, min_score: float = MIN_SCORE) -> list[Case]:
    """The doubtful places, likeliest errors first. Each has one case on its span and one on its certainty."""
    found = [case for find in FINDERS for case in find(documents, extractor) if case.score >= min_score]
    taken: dict[tuple[int, bool], list[Case]] = defaultdict(list)
    ids: Counter[str] = Counter()
    cases = []
    for case in sorted(found, key=lambda case: (-round(case.score, 6), case.place)):
        rivals = taken[case.place.document, case.kind == "certainty"]
        if not any(case.place.overlaps(rival.place) for rival in rivals):
            rivals.append(case)
            name = _name(case, documents[case.place.document])
            ids[name] += 1
            cases.append(replace(case, id=name if ids[name] == 1 else f"{name}-{ids[name]}"))
    return cases


def _name(case: Case, document: Document) -> str:
    """Stays the same while the text and the correction do. The prefix keeps Excel from reading a number."""
    labels = [
        [(span.start, span.end, span.label, span.modality) for span in spans]
        for spans in (case.now, case.fix)
    ]
    return f"{case.kind[:2]}-{digest(document.text.encode(), msgspec.json.encode(labels))[:6]}"
