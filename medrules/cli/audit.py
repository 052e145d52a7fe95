"""`medrules audit`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

import medrules
from medrules.cli.gold import add_gold_arguments, gold_files
from medrules.cli.guard import guard_output
from medrules.cli.inputs import read_options
from medrules.cli.output import emit, say
from medrules.corpus.sheets import csv_bytes, xlsx_bytes
from medrules.files.atomic import write_atomically
from medrules.learn.audit import report
from medrules.learn.audit.cases import Case, grouped
from medrules.learn.audit.copy import corrected, require_correctable
from medrules.learn.audit.decisions import BARE, Correction, Corrector, corrections_for, read_decisions
from medrules.learn.audit.run import MIN_SCORE, audit
from medrules.learn.labelled import GoldFile
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.project.config import find_project
from medrules.text.display import printable

_FORMATS = ("text", "json", "csv", "xlsx")


def configure(parser: ArgumentParser) -> None:
    add_gold_arguments(parser)
    parser.add_argument(
        "-o", "--output", metavar="PATH", type=Path, help="the report or, when correcting, the corrected copy"
    )
    parser.add_argument("--format", choices=_FORMATS, help="of the report; default: by -o, else text")
    parser.add_argument("--top", metavar="N", type=int, help="only the N likeliest errors")
    parser.add_argument(
        "--min-score", metavar="X", type=float, default=MIN_SCORE, help="default: %(default)s"
    )
    group = parser.add_argument_group("correcting").add_mutually_exclusive_group()
    group.add_argument("--ask", action="store_true", help="go through the cases one by one")
    group.add_argument(
        "--accept", metavar="ID[=ANSWER]", nargs="+", action="extend", help="cases to correct, by their ids"
    )
    group.add_argument("--decisions", metavar="SHEET", type=Path, help="a CSV or XLSX report, filled in")


def run(args: Namespace) -> int:
    if args.top is not None and args.top < 1:
        raise MedrulesError("--top must be at least 1")
    files = gold_files(args)
    correcting = args.ask or args.accept or args.decisions
    targets = _targets(files, args.output) if correcting else [args.output]
    for target in targets:
        guard_output(target, find_project(args.project), [*args.gold, args.decisions], read_options(args))
    documents = [document for file in files for document in file.documents]
    extractor = medrules.load(args.project, args.profile)
    # An id must be found whatever threshold the report was made with.
    cases = audit(documents, extractor, 0 if args.accept or args.decisions else args.min_score)
    corrector = Corrector(documents, extractor)
    if not correcting:
        emit(_report(list(map(corrector.completed, cases[: args.top])), documents, args), args.output)
        kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(it.kind for it in cases).most_common())
        say(f"doubtful places: {len(cases)}" + f" ({kinds})" * bool(cases))
        return int(bool(cases))

    if args.ask:
        corrections = _ask(cases[: args.top], documents, corrector)
    elif args.decisions:
        corrections = corrections_for(read_decisions(args.decisions), cases, corrector)
    else:
        pairs = (word.partition("=") for word in args.accept)
        corrections = corrections_for(
            ((name, word or "yes", None) for name, _, word in pairs), cases, corrector
        )
    copies, first = [], 0
    for file in files:
        copies.append(corrected(file, corrections, first, args.encoding))
        first += len(file.documents)
    for file, copy, target in zip(files, copies, targets, strict=True):
        write_atomically(target, copy.data)
        print(printable(copy.diff(file.path, target)), end="")
    say(f"places corrected: {len(corrections)}; wrote {args.output}")
    return 0


def _targets(files: Sequence[GoldFile], output: Path | None) -> list[Path]:
    for file in files:
        require_correctable(file)
    if output is None:
        raise MedrulesError("name the corrected copy with -o; the gold itself is never changed")
    if len(files) == 1 and not output.is_dir():
        return [output]
    if len({file.path.name.lower() for file in files}) < len(files):
        raise MedrulesError(f"two gold files have the same name, so their copies cannot both go in {output}")
    if output.is_file():
        raise MedrulesError(f"with several gold files, -o names a folder, but {output} is a file")
    return [output / file.path.name for file in files]


def _report(cases: Sequence[Case], documents: Sequence[Document], args: Namespace) -> bytes:
    suffix = args.output.suffix[1:].lower() if args.output else ""
    form = args.format or (suffix if suffix in _FORMATS else "text")
    if form == "xlsx" and not args.output:
        raise MedrulesError("name the workbook with -o")
    if form in ("csv", "xlsx"):
        rows = report.rows(cases, documents)
        return csv_bytes(report.COLUMNS, rows) if form == "csv" else xlsx_bytes(report.COLUMNS, rows, "Audit")
    if form == "json":
        return msgspec.json.encode({"cases": list(report.records(cases, documents))}) + b"\n"
    return "".join(f"{printable(line)}\n" for line in report.text_lines(cases, documents)).encode()


def _ask(cases: Sequence[Case], documents: Sequence[Document], corrector: Corrector) -> list[Correction]:
    """Stopping in any way keeps the answers given so far."""
    say(f"y takes the fix and Enter skips; or type a label, a certainty or {BARE}; q saves and quits")
    accepted: list[Correction] = []
    for number, case in enumerate((case for group in grouped(cases) for case in group), 1):
        if any(case.place.overlaps(it.place) for it in accepted):
            continue
        lines = report.case_lines(corrector.completed(case), documents)
        print(printable("\n".join(["", *lines])), file=sys.stderr)
        while True:
            try:
                print(f"{number}/{len(cases)}> ", end="", file=sys.stderr, flush=True)
                if (answer := input().strip()).lower() in ("q", "ｑ"):
                    return accepted
                accepted += filter(None, [corrector.correction(case, answer)])
                break
            except (EOFError, KeyboardInterrupt):
                return accepted
            except MedrulesError as error:
                say(error.message)
    return accepted
