"""`medrules lexicon`."""

import sys
from collections.abc import Callable, Mapping, Sequence

import click
from click import argument, option

from medrules.cli.options import Function, Group, at_most_one, command, format_option
from medrules.cli.output import report, show
from medrules.cli.scope import Scope
from medrules.engine import Extractor
from medrules.exchange import curate, search
from medrules.lexicon.codes import by_system
from medrules.lexicon.render import render_concept
from medrules.messages import tr
from medrules.text.display import printable
from medrules.text.tables import table


@click.group(cls=Group)
def run() -> None:
    """Search, show and edit terms."""


def _action(name: str) -> Callable[[Function], None]:
    return lambda function: run.add_command(command(format_option()(function)), name)


@_action("search")
@argument("term")
@option("--exact", is_flag=True, help="only this term, in any spelling that folds alike")
@option("--fuzzy", is_flag=True, help="terms that are spelt nearly like it")
@option("--code", is_flag=True, help="TERM is a code or a range: J18, I20-I25, ssk=8848176")
@option("--label", default="", help="default: every label")
@option("--limit", "most", metavar="N", default=20, help="default: 20; 0 for all")
def _search(
    scope: Scope, term: str, exact: bool, fuzzy: bool, code: bool, label: str, most: int, form: str
) -> int:
    """Find concepts. TERM is a term or a part of one, a reading, an id or a code."""
    at_most_one({"--exact": exact, "--fuzzy": fuzzy, "--code": code})
    mode: search.Mode = "exact" if exact else "fuzzy" if fuzzy else "code" if code else "any"
    limit = most if most > 0 else None
    hits = search.search(search.open_catalogue(scope.sources()), term, mode, limit and limit + 1, label)
    rows = [
        [
            hit.term,
            hit.match + " (excluded)" * hit.excluded,
            hit.concept.name,
            hit.concept.label,
            _codes(dict([*hit.concept.codes.items()][:1])),
            hit.concept.id,
        ]
        for hit in hits[:limit]
    ]
    show(
        form,
        hits[:limit],
        table([["term", "match", "concept", "label", "code", "id"], *rows]) if rows else (),
    )
    if not hits or len(hits) > len(rows):
        print(tr("There are more; --limit 0 shows all") if hits else tr("Nothing found"), file=sys.stderr)
    return 0 if hits else 1


@_action("show")
@argument("term")
def _show(scope: Scope, term: str, form: str) -> int:
    """Show a concept with its sources. TERM is a term or an id."""
    detail = search.show(search.open_catalogue(scope.sources()), term)
    concept = detail.concept
    fields = {
        "name": concept.name,
        "id": concept.id,
        "label": concept.label,
        "reading": concept.reading,
        "codes": _codes(concept.codes),
        "terms": ", ".join(concept.terms),
        "note": concept.note,
        "excluded": ", ".join(detail.excluded_at),
    }
    lines = table([[name, value] for name, value in fields.items() if value])
    for title, places in (
        (tr("Sources, the winner first"), detail.sources),
        (tr("Other entries with its terms"), detail.others),
    ):
        lines += [f"{title}:"] if places else []
        for place in places:
            lines.append(f"  {place.path}:{place.line}" + (place.source and f" ({place.source})"))
            lines.append(f"    {render_concept(place.entry, concept.label)}")
    show(form, detail, lines)
    return 0


@_action("stats")
def _stats(scope: Scope, form: str) -> int:
    """Count entries, terms and codes."""
    found = search.statistics(search.open_catalogue(scope.sources()))
    files = [
        [
            lexicon.path,
            lexicon.source,
            *(f"{count:,}" for count in (lexicon.entries, lexicon.terms, lexicon.coded, lexicon.list_words)),
        ]
        for lexicon in found.lexicons
    ]
    labels = [[label, f"{count:,}", f"{found.terms[label]:,}"] for label, count in found.concepts.items()]
    lines = [
        *table(
            [
                [tr("lexicon"), tr("source"), tr("entries"), tr("terms"), tr("coded"), tr("list words")],
                *files,
            ],
            numbers=2,
        ),
        "",
    ]
    lines += [*table([[tr("label"), tr("concepts"), tr("terms")], *labels], numbers=1), ""]
    lines += table(
        [
            [tr("code system"), tr("concepts")],
            *([system, f"{count:,}"] for system, count in found.codes.items()),
        ],
        1,
    )
    show(form, found, [*lines, "", tr("{excluded:,} excluded terms", excluded=found.excluded)])
    return 0


@_action("add")
@argument("term")
@option("--variant-of", metavar="TERM", help="a term or an id of the concept that it belongs to")
@option("--variant", metavar="TERM", multiple=True, help="a further term of the same concept")
@option("--code", metavar="[SYSTEM=]CODE", multiple=True, help="default system: icd10")
@option("--label", help="default: that of the concept, else disease")
@option("--reading", default="", help="of the concept's name")
@option("--note", default="")
@option("--file", metavar="PATH", default=curate.LOCAL, show_default=True)
def _add(
    scope: Scope,
    term: str,
    variant_of: str | None,
    variant: Sequence[str],
    code: Sequence[str],
    label: str | None,
    reading: str,
    note: str,
    file: str,
    form: str,
) -> int:
    """Add a term, a variant or a code. TERM is as it appears in text."""
    edits = curate.add_term(
        scope.project,
        term,
        variant_of=variant_of,
        variants=variant,
        codes=by_system(code),
        label=label,
        reading=reading,
        note=note,
        path=file,
        profile=scope.profile,
    )
    return _edited(form, edits, tr("{term} is there already; see `medrules lexicon show`", term=term))


@_action("remove")
@argument("term")
@option("--file", metavar="PATH", help="default: every lexicon that has it")
def _remove(scope: Scope, term: str, file: str | None, form: str) -> int:
    """Take a term out of the lexicons. TERM is a term or an id."""
    project = scope.project
    _edited(form, curate.remove_term(project, term, path=file, profile=scope.profile), "")
    sources = scope.sources()
    for mention in [] if sources.diagnostics else Extractor(sources)(term):
        if mention.text == term:
            note = tr(
                "Note: {rules} still finds it; see `medrules lexicon exclude`", rules=", ".join(mention.rules)
            )
            print(printable(note), file=sys.stderr)
    return 0


@_action("exclude")
@argument("term")
@option("--undo", is_flag=True, help="lift the exclusion")
@option("--file", metavar="PATH", default=curate.LOCAL, show_default=True)
def _exclude(scope: Scope, term: str, undo: bool, file: str, form: str) -> int:
    """Reject a term, even where a rule finds it."""
    project = scope.project
    edits = curate.exclude_term(project, term, undo=undo, path=file, profile=scope.profile)
    return _edited(
        form,
        edits,
        tr("{term} is not excluded", term=term) if undo else tr("{term} is excluded already", term=term),
    )


def _edited(form: str, edits: list[curate.Edit], otherwise: str) -> int:
    show(form, edits, [f"{edit.path}: {edit.what}" for edit in edits] or [otherwise])
    for edit in edits:
        for warning in edit.warnings:
            report(warning)
    return 0


def _codes(codes: Mapping[str, str]) -> str:
    return " ".join(f"{system}={code}" for system, code in codes.items())
