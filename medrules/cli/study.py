"""What `cohort` and `sample` share."""

from collections.abc import Sequence
from functools import wraps

from click import Choice, option

from medrules.cli.inputs import reading_options
from medrules.cli.options import Function
from medrules.cli.output import report, say
from medrules.cli.scope import Scope
from medrules.engine import Extractor
from medrules.messages import LANGUAGES, tr
from medrules.model.diagnostics import MedrulesError
from medrules.study.checking import idle_criteria, sources_for
from medrules.study.conditions import Condition, condition_of_codes
from medrules.study.definitions import load_definitions
from medrules.study.notes import NoteColumns, Notes


def study_options(function: Function) -> Function:
    """As `reading_options`, with `codes`, `definitions`, `language` and the notes' `columns`."""

    @option(
        "--code",
        "codes",
        metavar="[NAME:]CODES",
        multiple=True,
        help="one condition, as in I50,E10-E14; repeat it for more",
    )
    @option("--definition", "definitions", metavar="NAME", multiple=True, help="one in cohorts/NAME.yaml")
    @option("--language", type=Choice(LANGUAGES), help="of a sheet; default: ja in XLSX, else en")
    @option("--patient-column", metavar="NAME", help="default: 患者ID, or another usual name")
    @option("--date-column", metavar="NAME", help="default: 記載日, or another usual name")
    @option("--type-column", metavar="NAME", help="default: 文書種別, or another usual name")
    @reading_options
    @wraps(function)
    def gathering(
        scope: Scope,
        patient_column: str | None,
        date_column: str | None,
        type_column: str | None,
        **others: object,
    ) -> int:
        return function(scope, columns=NoteColumns(patient_column, date_column, type_column), **others)

    return gathering


def named_conditions(scope: Scope, codes: Sequence[str], definitions: Sequence[str]) -> list[Condition]:
    conditions = list(map(condition_of_codes, codes))
    conditions += load_definitions(scope.project, definitions) if definitions else []
    if len({condition.name for condition in conditions}) < len(conditions):
        raise MedrulesError(tr("two conditions have one name: list the codes of one condition with commas"))
    return conditions


def extractor_for(scope: Scope, conditions: Sequence[Condition]) -> Extractor:
    # The manifest names the profile that ran.
    scope.named_profile = sources_for(conditions, scope.sources()).name
    extractor = scope.extractor()
    for condition in conditions:
        for problem in idle_criteria(condition, extractor.sources):
            report(problem)
    return extractor


def finish(notes: Notes) -> int:
    """Say what was wrong with the notes, and return the exit code."""
    if notes.needs_patients and notes.undated:
        hint = tr("; name their column with --date-column") * (notes.undated == notes.read)
        say(
            tr(
                "{undated:,} of {read:,} notes have no date{hint}",
                undated=notes.undated,
                read=notes.read,
                hint=hint,
            )
        )
    if notes.failed:
        say(tr("{read:,} read, {failed:,} with errors", read=notes.read, failed=notes.failed))
    return int(bool(notes.failed))
