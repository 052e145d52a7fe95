"""`medrules audit`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
from click import Choice, IntRange, option

from medrules.cli.gold import gold_files, gold_options
from medrules.cli.guard import guard_output
from medrules.cli.inputs import gold_argument
from medrules.cli.manifests import provenance_rows
from medrules.cli.options import PATH, SeveralValues, at_most_one, command, output_option
from medrules.cli.output import emit, say
from medrules.cli.scope import Scope
from medrules.corpus.sheets import csv_bytes, xlsx_bytes
from medrules.corpus.source import ReadOptions
from medrules.files.atomic import write_atomically
from medrules.learn.audit import report
from medrules.learn.audit.cases import Case, grouped
from medrules.learn.audit.copy import corrected, require_correctable
from medrules.learn.audit.decisions import BARE, Correction, Corrector, corrections_for, read_decisions
from medrules.learn.audit.run import MIN_SCORE, audit
from medrules.learn.labelled import GoldFile
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.documents import Document
from medrules.text.display import printable

_FORMATS = ("text", "json", "csv", "xlsx")


@command
@gold_argument
@output_option("the report or, when correcting, the corrected copy")
@option("--format", "form", type=Choice(_FORMATS), help="of the report; default: by -o, else text")
@option("--top", metavar="N", type=IntRange(1), help="only the N likeliest errors")
@option("--min-score", metavar="X", default=MIN_SCORE, show_default=True)
@option("--ask", is_flag=True, help="correct: go through the cases one by one")
@option("--accept", cls=SeveralValues, metavar="ID[=ANSWER]...", help="correct: these cases")
@option("--decisions", metavar="SHEET", type=PATH, help="correct: from a CSV or XLSX report, filled in")
@gold_options
def run(
    scope: Scope,
    gold: Sequence[str],
    output: Path | None,
    form: str | None,
    top: int | None,
    min_score: float,
    ask: bool,
    accept: Sequence[str],
    decisions: Path | None,
    options: ReadOptions,
) -> int:
    """Find and correct inconsistent labels. GOLD is XML, brat, IOB, Label Studio JSON or JSONL."""
    at_most_one({"--ask": ask, "--accept": accept, "--decisions": decisions})
    files = gold_files(scope, gold, options)
    correcting = ask or accept or decisions
    targets = _targets(files, output) if correcting else []
    written: Sequence[Path | None] = targets if correcting else [output]
    for target in written:
        guard_output(target, scope.project, [*gold, decisions], options)
    documents = [document for file in files for document in file.documents]
    extractor = scope.extractor()
    # An id must be found whatever threshold the report was made with.
    cases = audit(documents, extractor, 0 if accept or decisions else min_score)
    corrector = Corrector(documents, extractor)
    if not correcting:
        emit(_report(list(map(corrector.completed, cases[:top])), documents, form, output), output)
        kinds = ", ".join(
            f"{count} {kind}" for kind, count in Counter(case.kind for case in cases).most_common()
        )
        say(tr("doubtful places: {count}", count=len(cases)) + f" ({kinds})" * bool(cases))
        return int(bool(cases))

    if ask:
        corrections = _ask(cases[:top], documents, corrector)
    elif decisions:
        corrections = corrections_for(read_decisions(decisions), cases, corrector)
    else:
        pairs = (word.partition("=") for word in accept)
        corrections = corrections_for(
            ((name, word or "yes", None) for name, _, word in pairs), cases, corrector
        )
    copies, first = [], 0
    for file in files:
        copies.append(corrected(file, corrections, first, options.encoding))
        first += len(file.documents)
    for file, copy, target in zip(files, copies, targets, strict=True):
        write_atomically(target, copy.data)
        print(printable(copy.diff(file.path, target)), end="")
    say(tr("places corrected: {count}; wrote {output}", count=len(corrections), output=output))
    return 0


def _targets(files: Sequence[GoldFile], output: Path | None) -> list[Path]:
    for file in files:
        require_correctable(file)
    if output is None:
        raise MedrulesError(tr("name the corrected copy with -o; the gold itself is never changed"))
    if len(files) == 1 and not output.is_dir():
        return [output]
    if len({file.path.name.lower() for file in files}) < len(files):
        raise MedrulesError(
            tr("two gold files have the same name, so their copies cannot both go in {output}", output=output)
        )
    if output.is_file():
        raise MedrulesError(
            tr("with several gold files, -o names a folder, but {output} is a file", output=output)
        )
    return [output / file.path.name for file in files]


def _report(
    cases: Sequence[Case], documents: Sequence[Document], form: str | None, output: Path | None
) -> bytes:
    suffix = output.suffix[1:].lower() if output else ""
    form = form or (suffix if suffix in _FORMATS else "text")
    if form == "xlsx" and not output:
        raise MedrulesError(tr("name the workbook with -o"))
    if form in ("csv", "xlsx"):
        rows = report.rows(cases, documents)
        if form == "csv":
            return csv_bytes(report.COLUMNS, rows)
        return xlsx_bytes(report.COLUMNS, rows, "Audit", provenance_rows())
    if form == "json":
        return msgspec.json.encode({"cases": list(report.records(cases, documents))}) + b"\n"
    return "".join(f"{printable(line)}\n" for line in report.text_lines(cases, documents)).encode()


def _ask(cases: Sequence[Case], documents: Sequence[Document], corrector: Corrector) -> list[Correction]:
    """Stopping in any way keeps the answers given so far."""
    say(
        tr(
            "y takes the fix and Enter skips; or type a label, a certainty or {bare}; q saves and quits",
            bare=BARE,
        )
    )
    accepted: list[Correction] = []
    for number, case in enumerate((case for group in grouped(cases) for case in group), 1):
        if any(case.place.overlaps(correction.place) for correction in accepted):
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
