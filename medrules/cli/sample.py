"""`medrules sample`."""

from collections.abc import Sequence
from pathlib import Path

from click import IntRange, UsageError, argument, option

from medrules import messages
from medrules.cli.guard import guard_output
from medrules.cli.inputs import input_paths
from medrules.cli.options import NAME, at_most_one, command, output_option
from medrules.cli.output import emit, opened, report, say
from medrules.cli.scope import Scope
from medrules.cli.study import extractor_for, finish, named_conditions, study_options
from medrules.corpus.sheets import write_workbook
from medrules.corpus.source import ReadOptions
from medrules.messages import tr
from medrules.study.evidence import Selector
from medrules.study.forms import note_sheets, patient_sheets, tasks
from medrules.study.labelling import add_sample
from medrules.study.notes import NoteColumns, Notes
from medrules.study.sampling import SIZES, note_stratum_shown, sample_notes, sample_patients
from medrules.study.words import said


@command
@argument("inputs", metavar="[INPUT]...", type=NAME, nargs=-1)
@output_option("NAME.xlsx for Excel, or NAME.json for Label Studio; default: its tasks on standard output")
@option("-n", "--size", type=IntRange(*SIZES), default=100, help="how many to draw; default: 100")
@option("--seed", type=int, default=0, help="the same seed and input draw the same sample; default: 0")
@option("--by-type", is_flag=True, help="draw as many notes of each type")
@option("--blind", is_flag=True, help="leave out what the rules found")
@option("--workbench", is_flag=True, help="keep the notes in the project, for the Label page")
@study_options
def run(
    scope: Scope,
    inputs: Sequence[str],
    output: Path | None,
    size: int,
    seed: int,
    by_type: bool,
    blind: bool,
    workbench: bool,
    codes: Sequence[str],
    definitions: Sequence[str],
    language: str | None,
    columns: NoteColumns,
    options: ReadOptions,
) -> int:
    """Draw notes to be judged, or patients if a condition is named. `eval` scores the judged file."""
    conditions = named_conditions(scope, codes, definitions)
    at_most_one({"--by-type": by_type, "a condition": conditions})
    for name, given in (("a condition", conditions), ("-o", output), ("--blind", blind)):
        at_most_one({"--workbench": workbench, name: given})
    if workbench:
        scope.project.require_writable()
    suffix = output.suffix.lower() if output else ".json"
    if len(conditions) > 1:
        raise UsageError(tr("a sample of patients is for one condition"))
    if suffix != ".xlsx" and (conditions or suffix != ".json"):
        raise UsageError(tr("write patients to -o NAME.xlsx, and notes to NAME.xlsx or NAME.json"))
    paths = input_paths(inputs)
    guard_output(output, scope.project, paths, options)
    extractor = extractor_for(scope, conditions)
    notes = Notes(paths, options, columns, extractor, report, needs_patients=bool(conditions))
    if conditions:
        selector, [named] = Selector(conditions, extractor.sources), [*codes, *definitions]
        patients, strata = sample_patients(notes, selector, size, seed, named, is_defined=bool(definitions))
        sheets = patient_sheets(patients, language or "ja", blind=blind)
    else:
        drawn, strata = sample_notes(notes, size, seed, by_type=by_type)
        sheets = note_sheets(drawn, language or "ja", blind=blind)
    if workbench:
        say(
            tr(
                "the Label page of `medrules serve` saves its work in {project}",
                project=add_sample(scope.project, drawn),
            )
        )
    elif suffix == ".json":
        emit(tasks(drawn, blind=blind), output)
    else:
        with opened(output) as out:
            write_workbook(out, sheets, scope.provenance().rows())
    for stratum in strata:
        name = said(stratum.name, messages.language()) if conditions else note_stratum_shown(stratum.name)
        say(
            tr(
                "{stratum}: drew {drawn:,} of {population:,}",
                stratum=name,
                drawn=stratum.drawn,
                population=stratum.population,
            )
        )
    return finish(notes)
