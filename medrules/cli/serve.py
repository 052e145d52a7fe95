"""`medrules serve`."""

import html
import sys
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from medrules.cli.inputs import add_read_options, read_options, report
from medrules.corpus.gold import read_gold
from medrules.corpus.reading import read_documents
from medrules.extras import require
from medrules.model.diagnostics import Diagnostic, MedrulesError
from medrules.project.config import find_project
from medrules.web.workbench import Texts, Workbench


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="*", help="notes to try edits on and to propose from")
    add("--gold", metavar="PATH", nargs="+", action="extend", default=[], help="labelled text to score on")
    add("--port", metavar="N", type=_port, help="default: 8750, or a free one if that is taken")
    add("--open", action="store_true", help="open the link in the default browser")
    add("--by", metavar="NAME", default="", help="who decides on proposals; default: your login name")
    add_read_options(parser)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise ArgumentTypeError("must be from 0 to 65535")
    return int(text)


def run(args: Namespace) -> int:
    require("web", "the workbench")
    from medrules.web.server import Server, tune_process

    server = Server(_load(args), args.port)
    tune_process()
    print("medrules: open this link, and keep it to yourself. Ctrl-C stops the workbench", file=sys.stderr)
    print(server.link, flush=True)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        if args.open:
            _open(server.link, Path(stack.enter_context(TemporaryDirectory()), "medrules.html"))
        server.run()
    return 0


def _load(args: Namespace) -> Workbench:
    workbench = Workbench(find_project(args.project), args.profile, args.by)
    workbench.project.profile(args.profile)
    if args.inputs:
        problems: list[Diagnostic] = []
        documents = list(read_documents(args.inputs, read_options(args), problems.append))
        for problem in problems:
            report(problem)
        if not documents:
            raise MedrulesError("no document could be read")
        workbench.texts["corpus"] = Texts(args.inputs, documents, problems)
    if args.gold:
        workbench.texts["gold"] = Texts(args.gold, read_gold(args.gold))
    return workbench


def _open(link: str, page: Path) -> None:
    """Through a private file, since other users of the machine can read a browser's command line."""
    page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(link)}">', encoding="utf-8")
    Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
