"""Choosing the concepts to export, and writing them."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from medrules.exchange.catalogue import Catalogue, Entry
from medrules.exchange.exports import EXPORTERS
from medrules.exchange.exports.base import BASE_URI, Export
from medrules.exchange.spellings import Speller
from medrules.exchange.tally import Reason, Tally
from medrules.lexicon.codes import parse_range
from medrules.lexicon.model import Lexicon
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.project.sources import Sources


class Selection(Struct, frozen=True):
    """A concept must meet one value of each filter that is given. No `labels` means the profile's."""

    labels: tuple[str, ...] = ()
    lexicons: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()


class ExportReport(Struct, frozen=True):
    """`concepts` and `terms` were selected; `records` were written, spellings included."""

    kind: str
    concepts: int
    terms: int
    records: int
    left_out: list[Reason]
    notes: list[str]


def export_lexicons(
    sources: Sources, kind: str, selection: Selection | None = None, base_uri: str = BASE_URI
) -> tuple[bytes, ExportReport]:
    """The file for the target `kind`. The same project always gives the same bytes."""
    if kind not in EXPORTERS:
        raise MedrulesError(tr("cannot export as {kind}: {hint}", kind=kind, hint=suggest(kind, EXPORTERS)))
    if not re.fullmatch(r"[A-Za-z][\w+.-]*:[^\x00-\x20<>\"{}|\\^`]+", base_uri):
        raise MedrulesError(
            advice("{option} takes an absolute URI, such as https://example.org/terms/", "--base-uri")
        )
    left_out = Tally()
    entries = list(_select(sources, selection or Selection(), left_out))
    if not entries:
        raise MedrulesError(tr("no concept of profile {sources} meets the filters", sources=sources.name))
    base_uri += "" if base_uri[-1] in "/#:" else "/"
    export = Export(sources, entries, Speller(sources), base_uri, left_out)
    module, function = EXPORTERS[kind]
    data: bytes = getattr(import_module(f"{__package__}.{module}"), function)(export)
    terms = sum(len(entry.terms) for entry in entries)
    return data, ExportReport(kind, len(entries), terms, export.records, left_out.reasons(), export.notes)


def _select(sources: Sources, selection: Selection, left_out: Tally) -> Iterator[Entry]:
    ranges = [parse_range(text) for text in selection.codes]
    chosen = [lexicon for name in selection.lexicons for lexicon in _named(sources, name)]
    labels = set(selection.labels or {concept.label for lexicon in chosen for concept in lexicon.concepts})
    catalogue = Catalogue(sources, sorted(labels))
    keys = dict.fromkeys(key for lexicon in chosen for key in sources.keys(lexicon).keys) if chosen else None

    def wanted(entry: Entry) -> bool:
        in_range = not ranges or any(code_range.holds(entry.codes) for code_range in ranges)
        return in_range and (not labels or entry.label in labels)

    for key in sorted(catalogue.excluded):
        if (keys is None or key in keys) and (entry := catalogue.entry(key)) and wanted(entry):
            left_out.add(tr("terms that are in excluded-terms"), key)
    for entry in filter(wanted, catalogue.entries(keys)):
        if keys is None:
            yield entry
        else:
            yield replace(entry, terms=tuple(term for term in entry.terms if catalogue.key(term) in keys))


def _named(sources: Sources, name: str) -> list[Lexicon]:
    def names(lexicon: Lexicon) -> list[str]:
        path = PurePosixPath(lexicon.path)
        return [path.stem, lexicon.source.get("name") or path.stem, path.name, *map(str, (path, path.parent))]

    wanted = str(PurePosixPath(name.replace("\\", "/")))
    if found := [lexicon for lexicon in sources.lexicons if wanted in names(lexicon)]:
        return found
    hint = suggest(name, {name for lexicon in sources.lexicons for name in names(lexicon)[:2]})
    raise MedrulesError(
        joined(tr("profile {profile} has no lexicon {name}", profile=sources.name, name=name), hint)
    )
