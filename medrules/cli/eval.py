"""`medrules eval`."""

from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from medrules.cli.gold import add_gold_arguments
from medrules.cli.guard import guard_output
from medrules.cli.inputs import read_options
from medrules.cli.reports import add_report_options, write_report
from medrules.cli.tagger import add_tagger_argument, load_extractor
from medrules.corpus.gold import read_gold
from medrules.evaluate.report import score_lines
from medrules.evaluate.scores import score
from medrules.learn.cross_validation import cross_validate


def configure(parser: ArgumentParser) -> None:
    add_gold_arguments(parser)
    parser.add_argument("--errors", action="store_true", help="list the errors, with the text around them")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--folds", metavar="K", type=int, help="learn terms from the other folds of the gold")
    add_tagger_argument(either)
    add_report_options(parser)


def run(args: Namespace) -> int:
    extractor = load_extractor(args)
    guard_output(args.output, extractor.sources.project, [*args.gold, args.tagger], read_options(args))
    documents = read_gold(args.gold, read_options(args))
    if args.folds is None:
        predictions = list(extractor.pipe(document.text for document in documents))
    else:
        predictions = cross_validate(extractor.sources, documents, args.folds)
    scores = score(documents, predictions, extractor.sources.labels)
    write_report(
        args, scores if args.errors else replace(scores, errors=[]), score_lines(scores, errors=args.errors)
    )
    return 0
