"""`medrules lexicon`."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import msgspec

from medrules.cli.inputs import report
from medrules.cli.main import add_shared
from medrules.engine.extractor import Extractor
from medrules.exchange import curate, search
from medrules.exchange.catalogue import Catalogue
from medrules.lexicon.codes import by_system
from medrules.lexicon.render import render_concept
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.text.display import columns, printable


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(
        name: str, summary: str, function: Callable[[Namespace], int], term: str = ""
    ) -> ArgumentParser:
        sub = actions.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        add_shared(sub, SUPPRESS, SUPPRESS)
        if term:
            sub.add_argument("term", metavar="TERM", help=term)
        sub.add_argument("--format", choices=("text", "json"), default="text")
        sub.set_defaults(action=function)
        return sub

    sub = action("search", "find concepts", _search, "a term or a part of one, a reading, an id or a code")
    modes = sub.add_mutually_exclusive_group()
    for mode, summary in (
        ("exact", "only this term, in any spelling that folds alike"),
        ("fuzzy", "terms that are spelt nearly like it"),
        ("code", "TERM is a code or a range: J18, I20-I25, ssk=8848176"),
    ):
        modes.add_argument(
            f"--{mode}", dest="mode", action="store_const", const=mode, default="any", help=summary
        )
    sub.add_argument("--label", default="", help="default: every label")
    sub.add_argument("--limit", metavar="N", type=int, default=20, help="default: 20; 0 for all")

    action("show", "show a concept with its sources", _show, "a term or an id")
    action("stats", "count entries, terms and codes", _stats)

    add = action(
        "add", "add a term, a variant or a code", _add, "the term as it appears in text"
    ).add_argument
    add("--variant-of", metavar="TERM", help="a term or an id of the concept that it belongs to")
    add("--variant", metavar="TERM", action="append", default=[], help="a further term of the same concept")
    add("--code", metavar="[SYSTEM=]CODE", action="append", default=[], help="default system: icd10")
    add("--label", help="default: that of the concept, else disease")
    add("--reading", default="", help="of the concept's name")
    add("--note", default="")
    add("--file", metavar="PATH", default=curate.LOCAL, help=f"default: {curate.LOCAL}")

    add = action("remove", "take a term out of the lexicons", _remove, "a term or an id").add_argument
    add("--file", metavar="PATH", help="default: every lexicon that has it")

    add = action("exclude", "reject a term, even where a rule finds it", _exclude, "the term").add_argument
    add("--undo", action="store_true", help="lift the exclusion")
    add("--file", metavar="PATH", default=curate.LOCAL, help=f"default: {curate.LOCAL}")


def run(args: Namespace) -> int:
    status: int = args.action(args)
    return status


def _search(args: Namespace) -> int:
    limit = args.limit if args.limit > 0 else None
    hits = search.search(_catalogue(args), args.term, args.mode, limit and limit + 1, args.label)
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
    _print(
        args,
        hits[:limit],
        _table([["term", "match", "concept", "label", "code", "id"], *rows]) if rows else (),
    )
    if not hits or len(hits) > len(rows):
        print("There are more; --limit 0 shows all" if hits else "Nothing found", file=sys.stderr)
    return 0 if hits else 1


def _show(args: Namespace) -> int:
    detail = search.show(_catalogue(args), args.term)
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
    lines = list(_table([[name, value] for name, value in fields.items() if value]))
    for title, places in (
        ("Sources, the winner first", detail.sources),
        ("Other entries with its terms", detail.others),
    ):
        lines += [f"{title}:"] if places else []
        for place in places:
            lines.append(f"  {place.path}:{place.line}" + (place.source and f" ({place.source})"))
            lines.append(f"    {render_concept(place.entry, concept.label)}")
    _print(args, detail, lines)
    return 0


def _stats(args: Namespace) -> int:
    found = search.statistics(_catalogue(args))
    files = [
        [it.path, it.source, *(f"{count:,}" for count in (it.entries, it.terms, it.coded, it.list_words))]
        for it in found.lexicons
    ]
    labels = [[label, f"{count:,}", f"{found.terms[label]:,}"] for label, count in found.concepts.items()]
    lines = [
        *_table([["lexicon", "source", "entries", "terms", "coded", "list words"], *files], numbers=2),
        "",
    ]
    lines += [*_table([["label", "concepts", "terms"], *labels], numbers=1), ""]
    lines += _table(
        [["code system", "concepts"], *([it, f"{count:,}"] for it, count in found.codes.items())], 1
    )
    _print(args, found, [*lines, "", f"{found.excluded:,} excluded terms"])
    return 0


def _add(args: Namespace) -> int:
    edits = curate.add_term(
        find_project(args.project),
        args.term,
        variant_of=args.variant_of,
        variants=args.variant,
        codes=by_system(args.code),
        label=args.label,
        reading=args.reading,
        note=args.note,
        path=args.file,
        profile=args.profile,
    )
    return _edited(args, edits, f"{args.term} is there already; see `medrules lexicon show`")


def _remove(args: Namespace) -> int:
    project = find_project(args.project)
    _edited(args, curate.remove_term(project, args.term, path=args.file, profile=args.profile), "")
    sources = load_sources(project, args.profile)
    for mention in [] if sources.diagnostics else Extractor(sources)(args.term):
        if mention.text == args.term:
            note = f"Note: {', '.join(mention.rules)} still finds it; see `medrules lexicon exclude`"
            print(printable(note), file=sys.stderr)
    return 0


def _exclude(args: Namespace) -> int:
    project = find_project(args.project)
    edits = curate.exclude_term(project, args.term, undo=args.undo, path=args.file, profile=args.profile)
    return _edited(args, edits, f"{args.term} is {'not excluded' if args.undo else 'excluded already'}")


def _catalogue(args: Namespace) -> Catalogue:
    return search.open_catalogue(load_sources(find_project(args.project), args.profile))


def _edited(args: Namespace, edits: list[curate.Edit], otherwise: str) -> int:
    _print(args, edits, [f"{edit.path}: {edit.what}" for edit in edits] or [otherwise])
    for edit in edits:
        for warning in edit.warnings:
            report(warning)
    return 0


def _print(args: Namespace, value: object, lines: Iterable[str]) -> None:
    for line in [msgspec.json.encode(value).decode()] if args.format == "json" else map(printable, lines):
        print(line)


def _codes(codes: Mapping[str, str]) -> str:
    return " ".join(f"{system}={code}" for system, code in codes.items())


def _table(rows: Sequence[Sequence[str]], numbers: int | None = None) -> Iterator[str]:
    """Columns from `numbers` on are aligned right."""
    widths = [max(map(columns, cells)) for cells in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)]
        right = len(row) if numbers is None else numbers
        yield "  ".join(pads[at] + it if at >= right else it + pads[at] for at, it in enumerate(row)).rstrip()
