"""`medrules eval`."""

from collections.abc import Sequence
from pathlib import Path

from click import option
from msgspec.structs import replace

from medrules.cli.gold import gold_options, report_labels
from medrules.cli.guard import guard_output
from medrules.cli.inputs import gold_argument
from medrules.cli.options import at_most_one, command, format_option, output_option, tagger_option
from medrules.cli.output import report, write_report
from medrules.cli.scope import Scope
from medrules.corpus.gold import read_gold
from medrules.corpus.source import ReadOptions
from medrules.evaluate.relations import relation_lines, score_relations
from medrules.evaluate.report import score_lines
from medrules.evaluate.scores import score
from medrules.learn.cross_validation import cross_validate
from medrules.messages import tr
from medrules.study.judged import is_judged


@command
@gold_argument
@option("--errors", is_flag=True, help="list the errors, with the text around them")
@option("--folds", metavar="K", type=int, help="learn terms from the other folds of the gold")
@option(
    "--intervals", is_flag=True, help="score findings as in a sample, with 95% intervals and by note type"
)
@option("--facts", is_flag=True, help="score the facts against the relations in brat files")
@tagger_option()
@format_option()
@output_option()
@gold_options
def run(
    scope: Scope,
    gold: Sequence[str],
    errors: bool,
    folds: int | None,
    intervals: bool,
    facts: bool,
    tagger: Path | None,
    form: str,
    output: Path | None,
    options: ReadOptions,
) -> int:
    """Score the rules against labelled text.

    GOLD is XML, brat, IOB, Label Studio JSON or JSONL, or a judged file from `sample` or `cohort`.
    """
    at_most_one({"--folds": folds is not None, "--tagger": tagger})
    at_most_one({"--folds": folds is not None, "--facts": facts})
    at_most_one({"--intervals": intervals, "--facts": facts})
    extractor = scope.extractor(tagger)
    guard_output(output, scope.project, [*gold, tagger], options)
    if intervals or any(is_judged(Path(name)) for name in gold):
        at_most_one({"--folds": folds is not None, tr("--intervals or a judged sample"): True})
        from medrules.cli.validation import write_validation

        return write_validation(gold, extractor, options, form, output, errors=errors)
    documents = read_gold(gold, options, report)
    if facts:
        relations = score_relations(documents, extractor)
        shown = relations if errors else [replace(each, missed=[]) for each in relations]
        write_report(output, form, shown, relation_lines(relations, errors=errors))
        return 0
    report_labels(scope, gold, documents, extractor.sources.labels)
    if folds is None:
        predictions = list(extractor.pipe(document.text for document in documents))
    else:
        predictions = cross_validate(extractor.sources, documents, folds)
    scores = score(documents, predictions, extractor.sources.labels)
    write_report(
        output, form, scores if errors else replace(scores, errors=[]), score_lines(scores, errors=errors)
    )
    return 0
