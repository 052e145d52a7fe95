"""The Lexicon page: search, one concept, edits and exports."""

from collections.abc import Sequence

from msgspec import Struct

from medrules.edits.history import Action
from medrules.exchange import search as lookup
from medrules.exchange.amend import amend
from medrules.exchange.catalogue import Catalogue, Entry
from medrules.exchange.curate import Curation
from medrules.exchange.exports import EXPORTERS
from medrules.exchange.exports.run import Selection, export_lexicons
from medrules.lexicon.codes import parse_code
from medrules.lexicon.edit import EXCLUDED_PHRASES, EXCLUDED_TERMS
from medrules.lexicon.model import Concept
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.web.api import changes, upgrades
from medrules.web.api.paging import SIZE, Page, page_of
from medrules.web.api.state import Nothing
from medrules.web.drafts import Draft
from medrules.web.workbench import Download, Visit


class Query(Page):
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


class Amendment(Term):
    """`shown` is the concept of `term` as the form began with it."""

    shown: Entry
    new: Fields


class Removal(Struct):
    path: str
    entry: Concept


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
    catalogue = lookup.open_catalogue(sources)
    return {
        "terms": len(catalogue.terms),
        "lexicons": sizes,
        "exclusions": _exclusions(catalogue),
        "exports": list(EXPORTERS),
        "imports": upgrades.KINDS,
    }


def _exclusions(catalogue: Catalogue) -> list[object]:
    return [
        {
            "word": word.text,
            "at": word.at,
            "is_phrase": name == EXCLUDED_PHRASES,
            "is_term": catalogue.key(word.text) in catalogue.terms,
        }
        for name in (EXCLUDED_TERMS, EXCLUDED_PHRASES)
        for word in catalogue.sources.lists.get(name, [])
    ]


def search(visit: Visit, asked: Query) -> object:
    """There is no total, as every hit has to be merged before it counts."""
    end = asked.first + SIZE
    hits = lookup.search(lookup.open_catalogue(visit.saved), asked.query, asked.mode, end + 1, asked.label)
    shown, paging = page_of(hits[:end], asked)
    is_code = bool(lookup.typed_codes(asked.query, asked.mode))
    return {
        "hits": shown,
        "first": paging["first"],
        "size": SIZE,
        "more": len(hits) > end,
        "is_code": is_code,
    }


def show(visit: Visit, asked: Term) -> lookup.Detail:
    return lookup.show(lookup.open_catalogue(visit.saved), asked.term)


def add(visit: Visit, new: Fields) -> object:
    work = Curation(visit.saved)
    work.add(_concept(new), new.variant_of, recode=False)
    return _offer(visit, work, "add", new.term, tr("{term} is in the lexicons already", term=new.term))


def edit(visit: Visit, asked: Amendment) -> object:
    work = Curation(visit.saved)
    amend(work, asked.term, asked.shown, _concept(asked.new))
    return _offer(visit, work, "edit", asked.shown.name)


def remove(visit: Visit, asked: Removal) -> object:
    work = Curation(visit.saved)
    work.remove_entry(asked.path, asked.entry)
    return _offer(visit, work, "remove", asked.entry.name)


def exclude(visit: Visit, asked: Exclusion) -> object:
    work = Curation(visit.saved)
    if asked.undo:
        work.include([asked.term])
    else:
        work.exclude(asked.term)
    return _offer(visit, work, "include" if asked.undo else "exclude", asked.term)


def _offer(visit: Visit, work: Curation, action: Action, term: str, otherwise: str = "") -> object:
    for path in work.change.paths:
        visit.project.writable(path)
    done = work.validated()
    said = [edit.what for edit in done] or [otherwise] * bool(otherwise)
    warnings = [warning for edit in done for warning in edit.warnings]
    return changes.offer(visit, Draft(work.change, action, term.strip(), said, warnings))


def export(visit: Visit, asked: ExportRequest) -> Download:
    data, report = export_lexicons(visit.saved, asked.kind, asked.selection)
    remarks = [*(tr("left out {reason}", reason=reason) for reason in report.left_out), *report.notes]
    return Download(data, report={"concepts": report.concepts, "terms": report.terms, "remarks": remarks})


def _concept(fields: Fields) -> Concept:
    variants, codes = tuple(fields.variants), _codes(fields.codes)
    return Concept("", fields.term, fields.label, variants, codes, fields.reading, note=fields.note)


def _codes(typed: Sequence[str]) -> dict[str, str]:
    codes = dict(map(parse_code, typed))
    if len(codes) < len(typed):
        raise MedrulesError(tr("a concept has one code of each system; write a second as icd10-2=CODE"))
    return codes
