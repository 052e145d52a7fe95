"""`medrules import`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

import msgspec

from medrules.exchange.imports import IMPORTERS
from medrules.exchange.imports.base import Options
from medrules.exchange.imports.merge import EntryChange
from medrules.exchange.imports.update import ImportReport, import_dictionary
from medrules.lexicon.codes import by_system
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.text.display import printable

_SHOWN = 10
_COLUMNS = {
    "term": ("--term", "the term as it appears in text"),
    "name": ("--standard-name", "the name of the concept that the term belongs to"),
    "reading": ("--reading", "the reading of the term"),
    "variants": ("--variants", "further terms, separated by ; or commas"),
    "label": ("--label-column", "the label of each row"),
    "note": ("--note", "a note"),
    "id": ("--id", "an id that stays the same from release to release"),
}
_FLAGS = {
    "sheet": "--sheet",
    "columns": "naming a column",
    "codes": "--code",
    "header": "--no-header",
    "min_level": "--min-level",
}


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", type=Path, nargs="+", help="as downloaded; several only for corpus")
    add("--as", dest="kind", metavar="KIND", choices=IMPORTERS, required=True, help=", ".join(IMPORTERS))
    add("--dry-run", action="store_true", help="show what would change, and change nothing")
    add(
        "--name",
        help="writes lexicons/imported/NAME.yaml; default: the kind, or the file's name without its date",
    )
    add("--label", help="the label of the terms; default: as last time, else disease (drug for ssk-drug)")
    add("--release", help="the release to record; default: the date or version in the file's name")
    add("--encoding", help="default: detected among UTF-8, UTF-16 and CP932")
    add("--member", metavar="NAME", help="a part of the name of the file to read in a zip or folder")
    add("--min-level", metavar="S..F", help="manbyo: the least reliability; default: as last time, else C")
    add("--force", action="store_true", help="update even if most entries would be removed")
    add("--all", action="store_true", help=f"list every change, not the first {_SHOWN} of each kind")
    add("--format", choices=("text", "json"), default="text")
    add = parser.add_argument_group(
        "tables", "A COLUMN is a header, or a number that counts from 1."
    ).add_argument
    for role, (flag, meaning) in _COLUMNS.items():
        add(flag, dest=f"{role}_column", metavar="COLUMN", help=meaning)
    add("--code", metavar="[SYSTEM=]COLUMN", action="append", default=[], help="codes; default system: icd10")
    add("--sheet", help="default: the first")
    add("--no-header", action="store_true", help="the first row is data")


def run(args: Namespace) -> int:
    options = Options(
        name=args.name,
        label=args.label,
        release=args.release,
        encoding=_encoding(args.encoding),
        sheet=args.sheet,
        member=args.member,
        columns={role: column for role in _COLUMNS if (column := getattr(args, f"{role}_column"))},
        codes=by_system(args.code),
        header=not args.no_header,
        min_level=args.min_level,
        dry_run=args.dry_run,
        force=args.force,
    )
    for field, flag in _FLAGS.items():
        if getattr(options, field) != getattr(Options(), field) and field not in IMPORTERS[args.kind].options:
            raise MedrulesError(f"{flag} does not apply to --as {args.kind}")
    report = import_dictionary(find_project(args.project), args.files, args.kind, options, args.profile)
    if args.format == "json":
        print(msgspec.json.encode(report).decode())
    else:
        print(printable("\n".join(_lines(report, None if args.all else _SHOWN))))
    return 0


def _encoding(name: str | None) -> str | None:
    try:
        b"a".decode(name or "utf-8", "replace")
    except LookupError:
        raise MedrulesError(f"there is no encoding {name}; try utf-8, cp932 or euc-jp") from None
    return name


def _lines(report: ImportReport, shown: int | None) -> Iterator[str]:
    held = [f"{report.concepts:,} concepts with {report.surfaces:,} terms"] if report.concepts else []
    held += [f"{report.words:,} list words"] if report.words else []
    release = f", release {report.release}" if report.release else ""
    yield f"Read {report.rows:,} rows of {report.file}{release}: {', '.join(held)}"
    yield from (f"  skipped {reason}" for reason in report.skipped)
    if report.ambiguous:
        yield f"{len(report.ambiguous):,} spellings have several codes or standard names, and get none:"
    for ambiguity in report.ambiguous[:shown]:
        outcome = f"left to {ambiguity.left_to}" if ambiguity.left_to else "kept with no code"
        yield f"  {ambiguity.spelling}  {' / '.join(ambiguity.meanings)}  ({outcome})"
    if shown is not None and len(report.ambiguous) > shown:
        yield f"  and {len(report.ambiguous) - shown:,} more (--all lists them)"
    changes = msgspec.structs.asdict(report.changes)
    if report.earlier_release is not None and any(changes.values()):
        counts = ", ".join(
            f"{len({(it.id, it.name) for it in found}):,} {kind}" for kind, found in changes.items()
        )
        since = f"release {report.earlier_release}" if report.earlier_release else "the last import"
        yield f"Since {since}: {counts}"
        for kind, found in changes.items():
            yield from _listed(kind, found, shown)
    if report.kept and report.changes_files:
        yield "Your edits are kept (the release's value -> yours):"
        yield from _listed("kept", report.kept, shown)
    if report.detached:
        yield "These entries of yours took their codes from a name that is gone; rename or code them:"
        yield from _listed("yours", report.detached, None)
    yield from (f"Note: {note}" for note in report.notes[:shown])
    if not report.changes_files:
        yield f"{report.path} is up to date"
    else:
        yield f"Would write {report.path} (dry run)" if report.dry_run else f"Wrote {report.path}"


def _listed(kind: str, changes: list[EntryChange], shown: int | None) -> Iterator[str]:
    for change in changes[:shown]:
        values = f": {change.old or '(none)'} -> {change.new or '(none)'}" if change.old or change.new else ""
        yield f"  {kind:8} {change.id}  {change.name}  {change.what}{values}".rstrip()
    if shown is not None and len(changes) > shown:
        yield f"  {kind:8} and {len(changes) - shown:,} more (--all lists them)"
