"""The Try page, and extraction for other programs."""

from msgspec import Struct

from medrules.corpus.writing import Context, Result, load_format
from medrules.dsl.fact_types import value_kinds
from medrules.explain.explanation import explain
from medrules.explain.missing import why_not
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.history import provenance_of, remember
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


def require_short(text: str) -> None:
    if len(text) > MAX_NOTE:
        raise MedrulesError(f"a note here has at most {MAX_NOTE:,} characters; load longer text as a corpus")


def extract(visit: Visit, record: Record) -> Download:
    """Unlike the pages, a program gets no result from rules that are partly broken."""
    sources = visit.saved
    if sources.diagnostics:
        raise MedrulesError(f"profile {sources.name} cannot run until it is mended", sources.diagnostics)
    [found] = visit.extractor(sources).results([record.text])
    result = Result(Document(str(record.id), record.text), found.mentions, facts=found.facts)
    visit.workbench.recent.get(
        "kept", sources.ruleset, lambda: remember(sources, provenance_of(sources, sources.ruleset))
    )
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
    require_short(span.text)
    if not 0 <= span.start < span.end <= len(span.text):
        raise MedrulesError("that span is not in the note")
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
        "sentence": span.text[views[0].start : views[-1].end].strip() if views else "",
        "tokens": [word for view in views for word in view.tokens],
        "steps": exact[0].steps if exact else [],
        "missed": None if exact else why_not(extractor, span.text, *place),
    }
