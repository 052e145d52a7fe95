"""The Try page, and extraction for other programs."""

from msgspec import Struct

from medrules.corpus.writing import Context, Result, load_format
from medrules.dsl.fact_types import value_kinds
from medrules.explain.explanation import explain, steps_of
from medrules.explain.missing import why_not
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.web.workbench import Download, Visit

MAX_NOTE = 100_000


class Record(Struct):
    text: str
    id: str | int = ""


class Note(Struct):
    """`overlay` is unsaved text by path."""

    text: str
    overlay: dict[str, str] = {}


class ChosenText(Struct):
    text: str
    start: int
    end: int

    def require_valid(self) -> None:
        require_short(self.text)
        if not 0 <= self.start < self.end <= len(self.text):
            raise MedrulesError(tr("that span is not in the note"))


class ChosenFact(Struct):
    """`fact` is an index into the note's facts."""

    text: str
    fact: int


def require_short(text: str) -> None:
    if len(text) > MAX_NOTE:
        raise MedrulesError(
            tr("a note here has at most {most:,} characters; load longer text as a corpus", most=MAX_NOTE)
        )


def extract(visit: Visit, record: Record) -> Download:
    sources = visit.released()
    [found] = visit.extractor(sources).results([record.text])
    result = Result(Document(str(record.id), record.text), found.mentions, facts=found.facts)
    context = Context(sources.ruleset, fact_types=value_kinds(sources.rules))
    return Download(load_format("jsonl").render(result, context), "application/json")


def read(visit: Visit, note: Note) -> object:
    """With an overlay, `saved` is what the files give without it."""
    require_short(note.text)
    [found] = visit.extractor(visit.drafted(note.overlay)).results([note.text])
    saved = visit.extractor(visit.saved)(note.text) if note.overlay else None
    return {"mentions": found.mentions, "facts": found.facts, "saved": saved}


def why(visit: Visit, span: ChosenText) -> object:
    """The steps behind the mention at a span, or else why there is none."""
    span.require_valid()
    extractor = visit.extractor(visit.saved)
    views = [
        view for view in explain(extractor, span.text) if view.start < span.end and span.start < view.end
    ]
    place = span.start, span.end
    exact = [
        explained
        for view in views
        for explained in view.mentions
        if (explained.mention.start, explained.mention.end) == place
    ]
    return {
        "tokens": [word for view in views for word in view.tokens],
        "steps": exact[0].steps if exact else [],
        "missed": None if exact else why_not(extractor, span.text, *place),
    }


def why_fact(visit: Visit, chosen: ChosenFact) -> object:
    require_short(chosen.text)
    views = explain(visit.extractor(visit.saved), chosen.text)
    facts = [(view, fact) for view in views for fact in view.facts]
    if not 0 <= chosen.fact < len(facts):
        raise MedrulesError(tr("that fact is not in the note"))
    view, fact = facts[chosen.fact]
    return {"fact": fact, "steps": steps_of(view, fact), "tokens": view.tokens}
