"""`medrules diff`."""

from collections.abc import Sequence
from pathlib import Path

from click import Choice, argument, option

from medrules.cli.guard import guard_output
from medrules.cli.inputs import Inputs, reading_options
from medrules.cli.options import NAME, command, format_option, output_option
from medrules.cli.output import write_report
from medrules.cli.scope import Scope
from medrules.corpus.source import ReadOptions
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.testing.difference_report import difference_lines
from medrules.testing.differences import compare
from medrules.testing.revisions import other_version


@command
@argument("names", metavar="INPUT...", type=NAME, nargs=-1, required=True)
@option(
    "--against",
    metavar="VERSION",
    default="HEAD",
    help="a results file or its ruleset, a git revision, or a project folder",
)
@option("--fail-on", type=Choice(["regression", "change"]), help="exit 1 if there is one")
@option("--limit", metavar="N", default=20, show_default=True, help="changes shown per edit")
@format_option()
@output_option()
@reading_options
def run(
    scope: Scope,
    names: Sequence[str],
    against: str,
    fail_on: str | None,
    limit: int,
    form: str,
    output: Path | None,
    options: ReadOptions,
) -> int:
    """Show what an edit changes on a corpus. INPUT is files, folders, or - for standard input."""
    after = scope.extractor()
    guard_output(output, scope.project, [*names, Path(against) if Path(against).is_file() else None], options)
    inputs = Inputs(names, options)
    with other_version(after.sources, against) as sources:
        if sources.diagnostics:
            raise MedrulesError(tr("the rules of {against} cannot run", against=against), sources.diagnostics)
        differences = compare(Extractor(sources), after, inputs)
    if fail_on == "regression" and not differences.scores:
        raise MedrulesError(
            tr("--fail-on regression needs labelled text; for plain notes use --fail-on change")
        )
    write_report(output, form, differences, difference_lines(differences, max(limit, 0)))
    failed = (
        differences.counts.get("regression")
        if fail_on == "regression"
        else fail_on and (differences.groups or differences.facts)
    )
    return inputs.finish() or int(bool(failed))
