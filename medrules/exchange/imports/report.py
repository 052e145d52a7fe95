"""What an import did, as text."""

from collections.abc import Iterator

import msgspec

from medrules.exchange.imports.merge import EntryChange
from medrules.exchange.imports.update import ImportReport
from medrules.messages import advice, deferred, joined, tr

_CHANGES = {
    "added": deferred("added"),
    "changed": deferred("changed"),
    "removed": deferred("removed"),
    "recoded": deferred("recoded"),
    "renamed": deferred("renamed"),
    "kept": deferred("kept"),
    "yours": deferred("yours"),
}


def report_lines(report: ImportReport, shown: int | None) -> Iterator[str]:
    """At most `shown` of each kind of thing, or all if that is None."""
    held = (
        [
            tr(
                "{concepts:,} concepts with {surfaces:,} terms",
                concepts=report.concepts,
                surfaces=report.surfaces,
            )
        ]
        if report.concepts
        else []
    )
    held += [tr("{words:,} list words", words=report.words)] if report.words else []
    release = tr(", release {release}", release=report.release) if report.release else ""
    yield tr(
        "Read {rows:,} rows of {file}{release}: {held}",
        rows=report.rows,
        file=report.file,
        release=release,
        held=", ".join(held),
    )
    yield from ("  " + tr("skipped {reason}", reason=reason) for reason in report.skipped)
    if report.ambiguous:
        yield tr(
            "{count:,} spellings have several codes or standard names, and get none:",
            count=len(report.ambiguous),
        )
    for ambiguity in report.ambiguous[:shown]:
        outcome = (
            tr("left to {left_to}", left_to=ambiguity.left_to)
            if ambiguity.left_to
            else tr("kept with no code")
        )
        yield f"  {ambiguity.spelling}  {' / '.join(ambiguity.meanings)}  ({outcome})"
    if shown is not None and len(report.ambiguous) > shown:
        yield "  " + _more(len(report.ambiguous) - shown)
    changes = msgspec.structs.asdict(report.changes)
    if report.earlier_release is not None and any(changes.values()):
        counts = ", ".join(
            tr(
                "{count:,} {kind}",
                count=len({(change.id, change.name) for change in found}),
                kind=tr(_CHANGES[kind]),
            )
            for kind, found in changes.items()
        )
        since = (
            tr("release {earlier_release}", earlier_release=report.earlier_release)
            if report.earlier_release
            else tr("the last import")
        )
        yield tr("Since {since}: {counts}", since=since, counts=counts)
        for kind, found in changes.items():
            yield from _listed(kind, found, shown)
    if report.kept and report.changes_files:
        yield tr("Your edits are kept (the release's value -> yours):")
        yield from _listed("kept", report.kept, shown)
    if report.detached:
        yield tr("These entries of yours took their codes from a name that is gone; rename or code them:")
        yield from _listed("yours", report.detached, None)
    yield from (tr("Note: {note}", note=note) for note in report.notes[:shown])
    if shown is not None and len(report.notes) > shown:
        yield _more(len(report.notes) - shown)


def _listed(kind: str, changes: list[EntryChange], shown: int | None) -> Iterator[str]:
    for change in changes[:shown]:
        nothing = tr("(none)")
        values = f": {change.old or nothing} -> {change.new or nothing}" if change.old or change.new else ""
        yield f"  {tr(_CHANGES[kind]):8} {change.id}  {change.name}  {change.what}{values}".rstrip()
    if shown is not None and len(changes) > shown:
        yield f"  {tr(_CHANGES[kind]):8} " + _more(len(changes) - shown)


def _more(count: int) -> str:
    return joined(tr("and {count:,} more", count=count), advice("{option} shows them", "--all"))
