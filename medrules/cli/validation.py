"""The part of `medrules eval` that scores a judged sample."""

from collections.abc import Sequence
from pathlib import Path

from medrules.cli.output import report, say, write_report
from medrules.corpus.source import ReadOptions
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.study.judged import read_all
from medrules.study.validation import validate, validation_lines


def write_validation(
    names: Sequence[str],
    extractor: Extractor,
    options: ReadOptions,
    form: str,
    output: Path | None,
    *,
    errors: bool,
) -> int:
    validations = validate(read_all(names, options, report), extractor)
    for each in validations:
        each.errors = each.errors if errors else []
        if each.changed:
            say(
                tr(
                    "warning: since the sample was drawn, the rules have changed their answer on {changed:,} "
                    "of its {unit}. If they were corrected from these, the score is too high: publish that "
                    "of a new sample",
                    changed=each.changed,
                    unit=tr("patients") if each.unit == "patients" else tr("notes"),
                )
            )
    write_report(output, form, validations, (line for each in validations for line in validation_lines(each)))
    return 0
