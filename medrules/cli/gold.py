"""What the commands that read labelled text share."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import wraps

from click import BadParameter, Context, Parameter, option

from medrules.cli.inputs import reading_options
from medrules.cli.options import Function
from medrules.cli.output import report
from medrules.cli.scope import Scope
from medrules.corpus.gold import check_labels
from medrules.corpus.source import ReadOptions
from medrules.learn.labelled import GoldFile, read_files
from medrules.messages import tr
from medrules.model.documents import Document

Mapping = tuple[tuple[str, str], ...]


def _pairs(ctx: Context, param: Parameter, words: Sequence[str]) -> Mapping:
    pairs = [word.replace("＝", "=").partition("=") for word in words]
    if not all(name.strip() and sign for name, sign, _ in pairs):
        raise BadParameter(tr("write it as FROM=TO, as in DISORDER=disease"))
    return tuple((name.strip(), label.strip()) for name, _, label in pairs)


mapping_option = option(
    "--map-label",
    "label_mapping",
    metavar="FROM=TO",
    multiple=True,
    callback=_pairs,
    help="read a label of the gold as another, or drop it with FROM=; may be repeated",
)


def gold_options(function: Function) -> Function:
    """As `reading_options`, with the mapping of labels."""

    @mapping_option
    @reading_options
    @wraps(function)
    def gathering(scope: Scope, options: ReadOptions, label_mapping: Mapping, **others: object) -> int:
        return function(scope, options=replace(options, labels=label_mapping), **others)

    return gathering


def gold_files(scope: Scope, paths: Sequence[str], options: ReadOptions) -> list[GoldFile]:
    files = read_files(paths, options, report)
    report_labels(scope, paths, [document for file in files for document in file.documents])
    return files


def report_labels(
    scope: Scope, paths: Sequence[str], documents: Sequence[Document], needed: Collection[str] = ()
) -> None:
    for problem in check_labels(documents, paths[0], scope.project.config.labels, needed):
        report(problem)
