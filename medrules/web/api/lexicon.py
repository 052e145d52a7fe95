"""The Lexicon page: search, one concept, edits and exports."""

from collections.abc import Sequence

from msgspec import Struct

from medrules.exchange import curate
from medrules.exchange import search as lookup
from medrules.exchange.exports import EXPORTERS
from medrules.exchange.exports.run import Selection, export_lexicons
from medrules.lexicon.codes import parse_code
from medrules.lexicon.model import Concept
from medrules.model.diagnostics import MedrulesError
from medrules.web import files
from medrules.web.api.state import Nothing
from medrules.web.workbench import Download, Visit

_HITS = 60


class Query(Struct):
    query: str
    mode: lookup.Mode = "any"
    label: str = ""


class Term(Struct):
    term: str


class Exclusion(Term):
    undo: bool = False


class Fields(Term):
    """Each of `codes` is as on the command line: J189, or SYSTEM=CODE."""

    variant_of: str = ""
    variants: list[str] = []
    codes: list[str] = []
    label: str = ""
    reading: str = ""
    note: str = ""


class EntryEdit(Struct):
    """`old` is the entry as it was shown. With no `new`, it is removed."""

    path: str
    old: Concept
    new: Fields | None = None


class ExportRequest(Struct):
    kind: str
    selection: Selection = Selection()


def overview(visit: Visit, _: Nothing) -> object:
    """Only what costs nothing to count: merging 400,000 terms for exact figures takes seconds."""
    sources = visit.saved
    sizes = [
        {"path": lexicon.path, "concepts": len(lexicon.concepts), "terms": len(sources.keys(lexicon).keys)}
        for lexicon in sources.lexicons
        if lexicon.concepts
    ]
    terms = len(lookup.open_catalogue(sources).terms)
    return {"terms": terms, "lexicons": sizes, "exports": list(EXPORTERS), "local": curate.LOCAL}


def search(visit: Visit, asked: Query) -> object:
    hits = lookup.search(lookup.open_catalogue(visit.saved), asked.query, asked.mode, _HITS + 1, asked.label)
    return {"hits": hits[:_HITS], "more": len(hits) > _HITS}


def show(visit: Visit, asked: Term) -> lookup.Detail:
    return lookup.show(lookup.open_catalogue(visit.saved), asked.term)


def add(visit: Visit, new: Fields) -> list[curate.Edit]:
    files.locate(visit.project, visit.profile, curate.LOCAL)
    return curate.add_term(
        visit.project,
        new.term,
        variant_of=new.variant_of or None,
        variants=new.variants,
        codes=_codes(new.codes),
        label=new.label or None,
        reading=new.reading,
        note=new.note,
        profile=visit.profile,
        loader=visit.workbench.loader,
    )


def edit(visit: Visit, asked: EntryEdit) -> list[curate.Edit]:
    files.locate(visit.project, visit.profile, asked.path)
    new = _changed(asked.old, asked.new) if asked.new else None
    return curate.edit_entry(
        visit.project, asked.path, asked.old, new, profile=visit.profile, loader=visit.workbench.loader
    )


def exclude(visit: Visit, asked: Exclusion) -> list[curate.Edit]:
    files.locate(visit.project, visit.profile, curate.LOCAL)
    return curate.exclude_term(
        visit.project, asked.term, undo=asked.undo, profile=visit.profile, loader=visit.workbench.loader
    )


def export(visit: Visit, asked: ExportRequest) -> Download:
    data, report = export_lexicons(visit.saved, asked.kind, asked.selection)
    remarks = [*(f"left out {reason}" for reason in report.left_out), *report.notes]
    return Download(data, report={"concepts": report.concepts, "terms": report.terms, "remarks": remarks})


def _changed(old: Concept, fields: Fields) -> Concept:
    label, variants, codes = fields.label or old.label, tuple(fields.variants), _codes(fields.codes)
    return Concept(old.id, fields.term, label, variants, codes, fields.reading, old.source, fields.note)


def _codes(typed: Sequence[str]) -> dict[str, str]:
    codes = dict(map(parse_code, typed))
    if len(codes) < len(typed):
        raise MedrulesError("a concept has one code of each system; write a second as icd10-2=CODE")
    return codes
