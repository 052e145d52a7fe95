"""`medrules code`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from click import Choice, IntRange, UsageError, argument, option

from medrules.cli.guard import guard_output
from medrules.cli.manifests import provenance_rows
from medrules.cli.options import NAME, at_most_one, command, output_option
from medrules.cli.output import emit, say
from medrules.cli.scope import Scope
from medrules.corpus.name_lists import NameList, read_names
from medrules.corpus.reading import STDIN, check_encoding
from medrules.corpus.sheets import csv_bytes, xlsx_bytes
from medrules.corpus.source import ReadOptions
from medrules.corpus.writing import json_bytes
from medrules.exchange.mapping import CodedName, code_names, mapping_table
from medrules.lexicon.codes import ICD10
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import MATCHES, UNCODED, modifier_words
from medrules.text.excerpts import one_line
from medrules.text.tables import table

_FORMATS = ("text", "csv", "tsv", "xlsx", "jsonl", "json")


@command
@argument("file", type=NAME, required=False)
@option(
    "--name", "typed", metavar="NAME", multiple=True, help="a name to code, in place of FILE; may be repeated"
)
@option("--column", help="the header of the names, or their number in a table with no header")
@option("--sheet", metavar="NAME", help="default: the first")
@option("--encoding", metavar="NAME", help="default: UTF-8, CP932 or UTF-16, as found")
@option("--alternatives", metavar="N", type=IntRange(0, 20), default=3, show_default=True)
@option("--format", "form", type=Choice(_FORMATS), help="default: by the extension of -o, else text")
@output_option()
def run(
    scope: Scope,
    file: str | None,
    typed: Sequence[str],
    column: str | None,
    sheet: str | None,
    encoding: str | None,
    alternatives: int,
    form: str | None,
    output: Path | None,
) -> int:
    """Give each disease name its code. FILE is a list, a CSV, TSV or XLSX table, or - for standard input."""
    at_most_one({"FILE": file, "--name": typed})
    if not (file or typed):
        raise UsageError(tr("give a FILE of names, or --name"))
    form = form or _format_for(output)
    if form == "xlsx" and not output:
        raise MedrulesError(tr("a workbook needs a file: name one with -o"))
    check_encoding(encoding)
    if file:
        data = sys.stdin.buffer.read() if file == STDIN else Path(file).read_bytes()
        names = read_names(data, file, ReadOptions(encoding=encoding, sheet=sheet), column)
    else:
        names = NameList(["name"], 0, [[name] for name in typed])
    guard_output(output, scope.project, [file])
    coded = code_names(scope.extractor(), names, alternatives)
    emit(_rendered(form, names, coded, alternatives), output)
    counts = Counter(name.concept.match if name.concept and name.concept.codes else UNCODED for name in coded)
    say(", ".join(f"{counts[kind]:,} {kind}" for kind in (*MATCHES, UNCODED) if counts[kind]))
    return 0


def _format_for(output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    if suffix not in (*_FORMATS, "txt", ""):
        raise MedrulesError(
            tr(
                "cannot write .{suffix}: end the name in .xlsx, .csv, .tsv, .jsonl, .json or .txt",
                suffix=suffix,
            )
        )
    return suffix if suffix in _FORMATS else "text"


def _rendered(form: str, names: NameList, coded: list[CodedName], alternatives: int) -> bytes:
    if form == "json":
        return json_bytes(coded, line=True)
    if form == "jsonl":
        return b"".join(json_bytes(name, line=True) for name in coded)
    if form == "text":
        lines = table(
            [["name", "icd10", "concept", "match", "modifiers", "alternatives"], *map(_shown, coded)]
        )
        return "".join(f"{line}\n" for line in lines).encode()
    header, rows = mapping_table(names, coded, alternatives)
    if form == "xlsx":
        return xlsx_bytes(header, rows, "Codes", provenance_rows())
    return csv_bytes(header, rows, "," if form == "csv" else "\t")


def _shown(coded: CodedName) -> list[str]:
    concept = coded.concept
    found = [concept.name, concept.match, modifier_words(concept)] if concept else ["", "", ""]
    others = ", ".join(f"{other.name} {other.codes.get(ICD10, '')}".strip() for other in coded.alternatives)
    return list(map(one_line, [coded.name, coded.icd10 or "-", *found, others]))
