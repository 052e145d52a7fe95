"""`medrules export`."""

import sys
from pathlib import Path

import msgspec
from click import Choice, option

from medrules.cli.guard import guard_output
from medrules.cli.options import command, format_option, output_option
from medrules.cli.output import emit
from medrules.cli.scope import Scope
from medrules.exchange.exports import EXPORTERS
from medrules.exchange.exports.base import BASE_URI
from medrules.exchange.exports.run import Selection, export_lexicons
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import printable


@command
@option("--as", "kind", metavar="KIND", type=Choice(EXPORTERS), required=True, help=", ".join(EXPORTERS))
@output_option()
@option("--base-uri", metavar="URI", default=BASE_URI, show_default=True, help="fhir and skos: your own")
@format_option()
@option("--label", multiple=True, help="only this label; default: those of the profile")
@option("--lexicon", metavar="NAME", multiple=True, help="only this source, file or folder")
@option("--code", metavar="RANGE", multiple=True, help="only J18, I20-I25, or SYSTEM=LOW..HIGH")
def run(
    scope: Scope,
    kind: str,
    output: Path | None,
    base_uri: str,
    form: str,
    label: tuple[str, ...],
    lexicon: tuple[str, ...],
    code: tuple[str, ...],
) -> int:
    """Export lexicons to another system. Each filter may be repeated, and --format is that of the report."""
    if output is None and kind in ("xlsx", "ime") and sys.stdout.isatty():
        raise MedrulesError(tr("--as {kind} cannot be shown on a terminal; name a file with -o", kind=kind))
    guard_output(output, scope.project)
    data, report = export_lexicons(scope.sources(), kind, Selection(label, lexicon, code), base_uri)
    if output is None and sys.stdout.isatty():
        print(printable(data.decode().replace("\r\n", "\n")), end="")
    else:
        emit(data, output)
    if form == "json":
        print(msgspec.json.encode(report).decode(), file=sys.stdout if output else sys.stderr)
        return 0
    lines = [
        tr(
            "Exported {concepts:,} concepts with {terms:,} terms as {records:,} records",
            concepts=report.concepts,
            terms=report.terms,
            records=report.records,
        )
    ]
    lines += ["  " + tr("left out {reason}", reason=reason) for reason in report.left_out] + [
        tr("Note: {note}", note=note) for note in report.notes
    ]
    print(printable("\n".join(lines)), file=sys.stderr)
    return 0
