"""`medrules diff`."""

from argparse import ArgumentParser, Namespace

from medrules.cli.guard import guard_output
from medrules.cli.inputs import Inputs, add_input_arguments, read_options
from medrules.cli.reports import add_report_options, write_report
from medrules.engine.extractor import Extractor
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.testing.difference_report import difference_lines
from medrules.testing.differences import compare
from medrules.testing.revisions import other_version


def configure(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "--against", metavar="REV_OR_DIR", default="HEAD", help="a git revision or a project folder"
    )
    parser.add_argument("--fail-on", choices=("regression", "change"), help="exit 1 if there is one")
    parser.add_argument(
        "--limit", metavar="N", type=int, default=20, help="changes shown per edit; default: 20"
    )
    add_report_options(parser)


def run(args: Namespace) -> int:
    after = Extractor(load_sources(find_project(args.project), args.profile))
    guard_output(args.output, after.sources.project, args.inputs, read_options(args))
    inputs = Inputs(args)
    with other_version(after.sources, args.against) as sources:
        if sources.diagnostics:
            raise MedrulesError(f"the rules of {args.against} cannot run", sources.diagnostics)
        differences = compare(Extractor(sources), after, inputs)
    if args.fail_on == "regression" and not differences.scores:
        raise MedrulesError("--fail-on regression needs labelled text; for plain notes use --fail-on change")
    write_report(args, differences, difference_lines(differences, max(args.limit, 0)))
    failed = {"regression": differences.counts.get("regression"), "change": differences.groups}.get(
        args.fail_on
    )
    return inputs.finish() or int(bool(failed))
