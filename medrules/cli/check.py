"""`medrules check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from medrules.check import report
from medrules.check.lints import LINTS
from medrules.check.run import run_checks
from medrules.check.sarif import as_sarif
from medrules.cli.guard import guard_output
from medrules.cli.inputs import Inputs, add_read_options, read_options
from medrules.cli.output import emit, say
from medrules.edits.fixing import fix_project
from medrules.model.diagnostics import MedrulesError, suggest
from medrules.project.config import CONFIG, find_project
from medrules.project.sources import Sources, load_sources


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="*", type=Path, help="check only what these files or folders affect")
    add("--format", choices=("text", "json", "sarif"), default="text")
    add("-o", "--output", metavar="PATH", type=Path, help="default: stdout")
    add("--fix", action="store_true", help="first make the fixes that are safe")
    add("--strict", action="store_true", help="exit 1 on warnings too")
    add(
        "--imported", action="store_true", help="also examine imported dictionaries; their findings are notes"
    )
    add(
        "--corpus",
        metavar="INPUT",
        dest="inputs",
        nargs="+",
        action="extend",
        help="notes on which to find rules that never fire",
    )
    add("--explain", metavar="LINT", help="describe a lint, given its code or name, and exit")
    add_read_options(parser)


def run(args: Namespace) -> int:
    if args.explain:
        known = {name: lint for lint in LINTS.values() for name in (lint.name, lint.code)}
        if args.explain not in known:
            raise MedrulesError(
                f"there is no lint {args.explain}; {suggest(args.explain, known) or 'see docs/lints.md'}"
            )
        print(report.describe(known[args.explain]), end="")
        return 0
    project = find_project(args.project)
    sources = load_sources(project, args.profile)
    edited = [path for file in args.files for path in _within(sources, file)] or None
    guard_output(args.output, project, args.inputs or (), read_options(args))
    if args.fix:
        for finding in sorted(fix_project(project, args.profile, edited), key=lambda it: it.at):
            say(f"{finding.at}: fixed: {finding.message}")
        sources = load_sources(project, args.profile)

    corpus = Inputs(args) if args.inputs else None
    findings = run_checks(sources, edited=edited, corpus=corpus, imported=args.imported)
    if args.format == "text":
        emit(report.as_text(findings).encode(), args.output)
    else:
        data = (
            as_sarif(findings, project.root)
            if args.format == "sarif"
            else report.as_json(findings, args.profile)
        )
        emit(msgspec.json.format(msgspec.json.encode(data)) + b"\n", args.output)
    say(f"{args.profile}: {report.summary(findings)}")
    counts = report.counts(findings)
    unread = corpus.finish() if corpus else 0
    return int(bool(counts["error"] or (args.strict and counts["warning"]) or unread))


def _within(sources: Sources, file: Path) -> list[str]:
    """The profile's files that are `file` or lie under it."""
    root = sources.project.root
    target = file.resolve() if file.exists() else (root / file).resolve(strict=True)
    found = [path for path in (CONFIG, *sources.digests) if (root / path).resolve().is_relative_to(target)]
    if not found:
        raise MedrulesError(f"{file} is not part of profile {sources.name}; name its profile with --profile")
    return list(sources.digests) + found if CONFIG in found else found
