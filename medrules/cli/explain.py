"""`medrules explain`."""

import re
import sys
from argparse import ArgumentParser, Namespace

from medrules.cli.guard import guard_output
from medrules.cli.reports import add_report_options, write_report
from medrules.cli.tagger import add_tagger_argument, load_extractor
from medrules.explain.explanation import explain
from medrules.explain.missing import why_not
from medrules.explain.report import explanation_lines, why_not_lines
from medrules.files.encoding import decode
from medrules.model.diagnostics import MedrulesError

MAX_CHARACTERS = 50_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", metavar="TEXT", help=r"a sentence or a note, with \n for a line break; - for stdin"
    )
    parser.add_argument(
        "--why-not", metavar="SPAN", help="words of the text, or START-END, that you expected"
    )
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show full tags and the clauses that lost"
    )
    add_tagger_argument(parser)
    add_report_options(parser)


def run(args: Namespace) -> int:
    text = decode(sys.stdin.buffer.read(), "stdin") if args.text == "-" else args.text.replace("\\n", "\n")
    if len(text) > MAX_CHARACTERS:
        raise MedrulesError(f"explain takes at most {MAX_CHARACTERS:,} characters; pass the part in question")
    if re.search("[\ud800-\udfff]", text):
        raise MedrulesError("the text is not valid in this terminal's encoding; pipe it in with -")
    extractor = load_extractor(args)
    guard_output(args.output, extractor.sources.project, [args.tagger, "-" if args.text == "-" else None])
    if args.why_not is None:
        views = explain(extractor, text)
        write_report(args, views, explanation_lines(views, verbose=args.verbose))
    else:
        answers = [why_not(extractor, text, *span) for span in _spans(text, args.why_not)]
        write_report(args, answers, (line for answer in answers for line in why_not_lines(answer)))
    return 0


def _spans(text: str, span: str) -> list[tuple[int, int]]:
    if span and span in text:
        return [found.span() for found in re.finditer(re.escape(span), text)][:20]
    offsets = re.fullmatch(r"(\d{1,9})[-:](\d{1,9})", span)
    if not offsets or not int(offsets[1]) < int(offsets[2]) <= len(text):
        raise MedrulesError("--why-not takes words exactly as the text has them, or START-END within it")
    return [(int(offsets[1]), int(offsets[2]))]
