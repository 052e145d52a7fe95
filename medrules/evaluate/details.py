"""Whether mentions have the codes and the time that the gold gives."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from medrules.lexicon.codes import ICD10, normal_code
from medrules.model.documents import Annotation
from medrules.model.results import UNCODED, Mention

TIME = "time"
_CATEGORY = f"{ICD10} category"


class Judgement(NamedTuple):
    measure: str
    is_answered: bool
    is_right: bool


def code_of(mention: Mention, system: str = ICD10) -> str:
    code = mention.concept.codes.get(system) if mention.concept else None
    return normal_code(system, code) if code else UNCODED


def judgements(span: Annotation, mentions: Sequence[Mention]) -> Iterator[Judgement]:
    """One for each thing that the gold says of `span`, on the mention that overlaps it most."""

    def shared(mention: Mention) -> int:
        return min(mention.end, span.end) - max(mention.start, span.start)

    overlapping = [mention for mention in mentions if mention.label == span.label and shared(mention) > 0]
    mention = max(overlapping, key=shared, default=None)
    for system, written in span.codes:
        # NTCIR pads a code of three characters with `_`.
        wanted = UNCODED if written.lower() == UNCODED else normal_code(system, written.rstrip("_"))
        given = code_of(mention, system) if mention else ""
        is_answered = bool(given) and (given != UNCODED or wanted == UNCODED)
        if system == ICD10:
            yield Judgement(system, is_answered, given.startswith(wanted))
            yield Judgement(_CATEGORY, is_answered, given[:3] == wanted[:3])
        else:
            yield Judgement(system, is_answered, given == wanted)
    if span.time:
        yield Judgement(TIME, bool(mention), mention is not None and mention.attributes.time == span.time)
