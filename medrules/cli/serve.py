"""`medrules serve`."""

import html
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from click import IntRange, argument, option

from medrules.cli.gold import gold_options, report_labels
from medrules.cli.options import NAME, SeveralValues, command
from medrules.cli.output import report
from medrules.cli.scope import Scope
from medrules.corpus.gold import read_gold
from medrules.corpus.reading import read_documents
from medrules.corpus.source import ReadOptions
from medrules.extras import require
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.study.notes import USUAL_COLUMNS
from medrules.web.workbench import Texts, Workbench


@command
@argument("inputs", metavar="[INPUT]...", type=NAME, nargs=-1)
@option("--gold", cls=SeveralValues, metavar="PATH...", type=NAME, help="labelled text to score on")
@option("--port", metavar="N", type=IntRange(0, 65_535), help="default: 8750, or a free one if that is taken")
@option("--open", "opens", is_flag=True, help="open the link in the default browser")
@option("--by", metavar="NAME", default="", help="who decides on proposals; default: your login name")
@gold_options
def run(
    scope: Scope,
    inputs: Sequence[str],
    gold: Sequence[str],
    port: int | None,
    opens: bool,
    by: str,
    options: ReadOptions,
) -> int:
    """Open the curator's workbench in a browser. INPUT is notes to try edits on and to propose from."""
    require("web", tr("the workbench"))
    from medrules.web.server import Server, tune_process

    workbench = _load(scope, list(inputs), list(gold), by, options)
    server = Server(workbench, port)
    tune_process(workbench)
    print(
        "medrules: " + tr("open this link, and keep it to yourself. Ctrl-C stops the workbench"),
        file=sys.stderr,
    )
    print(server.link, flush=True)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        if opens:
            _open(server.link, Path(stack.enter_context(TemporaryDirectory()), "medrules.html"))
        server.run()
    return 0


def _load(scope: Scope, inputs: list[str], gold: list[str], by: str, options: ReadOptions) -> Workbench:
    workbench = Workbench(scope.project, scope.profile, by)
    profile = workbench.project.profile(scope.profile)
    if inputs:
        problems: list[Diagnostic] = []
        documents = list(
            read_documents(inputs, replace(options, keep_if_there=USUAL_COLUMNS), problems.append)
        )
        for problem in problems:
            report(problem)
        if not documents:
            raise MedrulesError(tr("no document could be read"))
        # The hints name this command's flags, and have just been printed.
        workbench.texts["corpus"] = Texts(
            inputs, documents, [replace(problem, hint="") for problem in problems]
        )
    if gold:
        labelled = read_gold(gold, ReadOptions(labels=options.labels), report)
        report_labels(scope, gold, labelled, profile.labels or ())
        workbench.texts["gold"] = Texts(gold, labelled)
    return workbench


def _open(link: str, page: Path) -> None:
    """Through a private file, since other users of the machine can read a browser's command line."""
    page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(link)}">', encoding="utf-8")
    Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
