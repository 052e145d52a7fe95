"""`medrules explain`."""

import re
import sys
from pathlib import Path

from click import argument, option

from medrules.cli.guard import guard_output
from medrules.cli.options import command, format_option, output_option, tagger_option
from medrules.cli.output import write_report
from medrules.cli.scope import Scope
from medrules.explain.explanation import explain
from medrules.explain.missing import why_not
from medrules.explain.report import explanation_lines, why_not_lines
from medrules.files.encoding import decode
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

MAX_CHARACTERS = 50_000


@command
@argument("text")
@option("--why-not", "span", metavar="SPAN", help="words of the text, or START-END, that you expected")
@option("-v", "--verbose", is_flag=True, help="show full tags and the clauses that lost")
@tagger_option()
@format_option()
@output_option()
def run(
    scope: Scope,
    text: str,
    span: str | None,
    verbose: bool,
    tagger: Path | None,
    form: str,
    output: Path | None,
) -> int:
    r"""Show why each span was, or was not, extracted. TEXT has \n for a line break, or is - for stdin."""
    guard_output(output, scope.project, [tagger, "-" if text == "-" else None])
    text = decode(sys.stdin.buffer.read(), "stdin") if text == "-" else text.replace("\\n", "\n")
    if len(text) > MAX_CHARACTERS:
        raise MedrulesError(
            tr(
                "explain takes at most {max_characters:,} characters; pass the part in question",
                max_characters=MAX_CHARACTERS,
            )
        )
    if re.search("[\ud800-\udfff]", text):
        raise MedrulesError(tr("the text is not valid in this terminal's encoding; pipe it in with -"))
    extractor = scope.extractor(tagger)
    scope.tell_if_bundled()
    if span is None:
        views = explain(extractor, text)
        write_report(output, form, views, explanation_lines(views, verbose=verbose))
    else:
        answers = [why_not(extractor, text, *place) for place in _spans(text, span)]
        write_report(output, form, answers, (line for answer in answers for line in why_not_lines(answer)))
    return 0


def _spans(text: str, span: str) -> list[tuple[int, int]]:
    if span and span in text:
        return [found.span() for found in re.finditer(re.escape(span), text)][:20]
    offsets = re.fullmatch(r"(\d{1,9})[-:](\d{1,9})", span)
    if not offsets or not int(offsets[1]) < int(offsets[2]) <= len(text):
        raise MedrulesError(tr("--why-not takes words exactly as the text has them, or START-END within it"))
    return [(int(offsets[1]), int(offsets[2]))]
