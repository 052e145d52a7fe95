"""`medrules cohort`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from click import Choice, argument, option

from medrules.cli.guard import guard_output
from medrules.cli.inputs import input_paths
from medrules.cli.options import NAME, PATH, command, output_option
from medrules.cli.output import opened, report, say
from medrules.cli.scope import Scope
from medrules.cli.study import extractor_for, finish, named_conditions, study_options
from medrules.corpus.source import ReadOptions
from medrules.files.guard import is_stream
from medrules.messages import deferred, language, tr
from medrules.model.diagnostics import MedrulesError
from medrules.study.cohort import cohort_rows
from medrules.study.conditions import EXCLUDED, INCLUDED, STATUSES, Condition, criteria
from medrules.study.decision import Row
from medrules.study.definitions import load_definitions
from medrules.study.evidence import OTHER_CODE, RELATED_CODE, Selector
from medrules.study.notes import NoteColumns, Notes
from medrules.study.registered import compared, read_register
from medrules.study.tables import FORMATS, write_cohort
from medrules.study.words import said

_MOST_NAMES = 5
_Tally = Counter[tuple[str, str, str | None]]


@command
@argument("inputs", metavar="[INPUT]...", type=NAME, nargs=-1)
@output_option("its extension picks the format")
@option("--format", "form", type=Choice(FORMATS), help="default: by -o, else text on a terminal, else jsonl")
@option("--registered", metavar="LIST", type=PATH, help="a table of registered diagnoses to compare with")
@option("--all", "everyone", is_flag=True, help="also list the excluded patients, with the reason")
@study_options
def run(
    scope: Scope,
    inputs: Sequence[str],
    output: Path | None,
    form: str | None,
    registered: Path | None,
    everyone: bool,
    codes: Sequence[str],
    definitions: Sequence[str],
    language: str | None,
    columns: NoteColumns,
    options: ReadOptions,
) -> int:
    """List the patients who have a condition. INPUT is notes, or saved results of `extract`."""
    conditions = named_conditions(scope, codes, definitions) or load_definitions(scope.project)
    if not conditions:
        raise MedrulesError(tr("name a condition, as in --code I50, or define one in cohorts/NAME.yaml"))
    paths, form = input_paths(inputs), form or _format(output)
    if form == "xlsx" and output is None and sys.stdout.isatty():
        raise MedrulesError(tr("a workbook cannot be shown on a terminal: name a file with -o"))
    guard_output(output, scope.project, [*paths, registered], options)
    extractor = extractor_for(scope, conditions)
    selector = Selector(conditions, extractor.sources)
    notes = Notes(paths, options, columns, extractor, report)
    rows = cohort_rows(notes, selector)
    if registered:
        rows = compared(rows, read_register(registered, selector, columns, extractor, report), conditions)
    tally: _Tally = Counter()
    with opened(output) as out:
        listed = (row for row in _counted(rows, tally) if everyone or row.status != EXCLUDED)
        language = language or ("ja" if form == "xlsx" else "en")
        write_cohort(out, listed, form, language, scope.provenance().rows(), registered=bool(registered))
    for condition in conditions:
        for line in _summary(condition, tally, selector, registered=bool(registered)):
            say(f"{condition.name}: {line}")
    return finish(notes)


def _format(output: Path | None) -> str:
    if output is None or is_stream(output):
        return "text" if output is None and sys.stdout.isatty() else "jsonl"
    suffix = output.suffix.lower().removeprefix(".")
    if (form := {"txt": "text", "ndjson": "jsonl"}.get(suffix, suffix)) not in FORMATS:
        raise MedrulesError(
            tr("cannot tell the format of {output}: end its name with .xlsx, .csv or .jsonl", output=output)
        )
    return form


def _counted(rows: Iterable[Row], tally: _Tally) -> Iterator[Row]:
    for row in rows:
        tally[row.condition, row.status, None] += 1
        if row.registered:
            tally[row.condition, row.status, row.registered] += 1
        yield row


def _summary(condition: Condition, tally: _Tally, selector: Selector, *, registered: bool) -> Iterator[str]:
    name = condition.name
    counts = {said(status, language()): tally[name, status, None] for status in STATUSES}
    yield tr(", ").join(tr("{count:,} {kind}", count=count, kind=status) for status, count in counts.items())
    if registered:
        both = tally[name, INCLUDED, "yes"]
        listed = sum(tally[name, status, "yes"] for status in STATUSES)
        yield (
            tr(
                "{both:,} included and registered, {tally:,} included but not registered, {listed:,} "
                "registered but not included",
                both=both,
                tally=tally[name, INCLUDED, None] - both,
                listed=listed - both,
            )
        )
    wanted = set(criteria(condition.clause, negated=False))
    for bearing, fate in (
        (RELATED_CODE, deferred("similar names with other codes were counted: {names}")),
        (OTHER_CODE, deferred("similar names with other codes were not counted: {names}")),
    ):
        names = [
            f"{code} {concept} ({count:,})".strip()
            for (index, kind, code, concept), count in selector.outside.most_common()
            if kind == bearing and selector.criteria[index] in wanted
        ]
        if names:
            yield tr(fate, names=", ".join(names[:_MOST_NAMES]))
