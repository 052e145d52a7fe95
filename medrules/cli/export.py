"""`medrules export`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from medrules.cli.guard import guard_output
from medrules.cli.output import emit
from medrules.exchange.exports import EXPORTERS
from medrules.exchange.exports.base import BASE_URI
from medrules.exchange.exports.run import Selection, export_lexicons
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.text.display import printable


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--as", dest="kind", metavar="KIND", choices=EXPORTERS, required=True, help=", ".join(EXPORTERS))
    add("-o", "--output", metavar="PATH", type=Path, help="default: standard output")
    add("--base-uri", metavar="URI", default=BASE_URI, help=f"fhir and skos: your own; default: {BASE_URI}")
    add("--format", choices=("text", "json"), default="text", help="of the report")
    add = parser.add_argument_group("filters", "Each may be given several times.").add_argument
    add("--label", action="append", default=[], help="default: the labels of the profile")
    add("--lexicon", metavar="NAME", action="append", default=[], help="a source, a file or a folder")
    add("--code", metavar="RANGE", action="append", default=[], help="J18, I20-I25, or SYSTEM=LOW..HIGH")


def run(args: Namespace) -> int:
    sources = load_sources(find_project(args.project), args.profile)
    output: Path | None = None if args.output == Path("-") else args.output
    if output is None and args.kind in ("xlsx", "ime") and sys.stdout.isatty():
        raise MedrulesError(f"--as {args.kind} cannot be shown on a terminal; name a file with -o")
    guard_output(output, sources.project)
    selection = Selection(tuple(args.label), tuple(args.lexicon), tuple(args.code))
    data, report = export_lexicons(sources, args.kind, selection, args.base_uri)
    if output is None and sys.stdout.isatty():
        print(printable(data.decode().replace("\r\n", "\n")), end="")
    else:
        emit(data, output)
    if args.format == "json":
        print(msgspec.json.encode(report).decode(), file=sys.stdout if output else sys.stderr)
        return 0
    lines = [
        f"Exported {report.concepts:,} concepts with {report.terms:,} terms as {report.records:,} records"
    ]
    lines += [f"  left out {reason}" for reason in report.left_out] + [f"Note: {it}" for it in report.notes]
    print(printable("\n".join(lines)), file=sys.stderr)
    return 0
