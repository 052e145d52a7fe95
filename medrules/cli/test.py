"""`medrules test`."""

from collections.abc import Sequence
from pathlib import Path

from click import argument, option

from medrules.check.project_files import read_elsewhere
from medrules.cli.guard import guard_output
from medrules.cli.options import PATH, command, format_option, output_option
from medrules.cli.output import say, write_report
from medrules.cli.scope import Scope
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.study.checking import run_examples
from medrules.study.definitions import definition_paths
from medrules.testing.outcomes import FAILED
from medrules.testing.run import result_lines, run_tests


@command
@argument("files", type=PATH, nargs=-1)
@option("-v", "--verbose", is_flag=True, help="show known failures too")
@format_option()
@output_option()
def run(scope: Scope, files: Sequence[Path], verbose: bool, form: str, output: Path | None) -> int:
    """Run the examples in rule files and case files, or only those in FILES."""
    sources = scope.sources()
    guard_output(output, sources.project, [file for file in files if file.is_file()])
    project = sources.project
    paths = [file.path for file in sources.rule_files] + project.files(sources.profile.cases)
    paths += definition_paths(project).values()
    only, more_cases = [], []
    for file in files:
        listed = [path for path in paths if (project.root / path).resolve().is_relative_to(file.resolve())]
        if not listed and file.suffix == ".rules":
            raise MedrulesError(
                tr(
                    "{file} is not part of profile {sources}; name its profile with --profile",
                    file=file,
                    sources=sources.name,
                )
            )
        only += listed
        more_cases += [] if listed else [file]
    extractor = Extractor(sources)
    results = run_tests(extractor, only if files else None, more_cases)
    results.outcomes.extend(run_examples(extractor, only if files else None))
    if not files and not scope.named_profile:
        for other, theirs in read_elsewhere(sources):
            more = run_tests(Extractor(other), theirs)
            results.outcomes.extend(more.outcomes)
            results.without_example.extend(more.without_example)
    write_report(output, form, results, result_lines(results, verbose=verbose))
    scope.tell_if_bundled()
    if not results.outcomes:
        say(tr("nothing ran: there is no example and no case"))
    return int(bool(results.count(FAILED)) or not results.outcomes)
