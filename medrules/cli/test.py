"""`medrules test`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from medrules.cli.guard import guard_output
from medrules.cli.output import say
from medrules.cli.reports import add_report_options, write_report
from medrules.engine.extractor import Extractor
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.testing.outcomes import FAILED
from medrules.testing.run import result_lines, run_tests


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", type=Path, help="only these rule files or case files"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="show known failures too")
    add_report_options(parser)


def run(args: Namespace) -> int:
    sources = load_sources(find_project(args.project), args.profile)
    guard_output(args.output, sources.project, [file for file in args.files if file.is_file()])
    project = sources.project
    paths = [file.path for file in sources.rule_files] + project.files(sources.profile.cases)
    only, more_cases = [], []
    for file in args.files:
        own = [path for path in paths if (project.root / path).resolve().is_relative_to(file.resolve())]
        if not own and file.suffix == ".rules":
            raise MedrulesError(
                f"{file} is not part of profile {sources.name}; name its profile with --profile"
            )
        only += own
        more_cases += [] if own else [file]
    results = run_tests(Extractor(sources), only if args.files else None, more_cases)
    write_report(args, results, result_lines(results, verbose=args.verbose))
    if not results.outcomes:
        say("nothing ran: there is no example and no case")
    return int(bool(results.count(FAILED)) or not results.outcomes)
