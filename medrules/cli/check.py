"""`medrules check`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from click import argument, option

from medrules.check import report
from medrules.check.lints import LINTS
from medrules.check.load_errors import root_causes
from medrules.check.project_files import read_elsewhere
from medrules.check.run import run_checks
from medrules.check.sarif import as_sarif
from medrules.cli.guard import guard_output
from medrules.cli.inputs import Inputs, reading_options
from medrules.cli.options import NAME, PATH, SeveralValues, command, format_option, output_option
from medrules.cli.output import say, write_report
from medrules.cli.scope import Scope
from medrules.corpus.source import ReadOptions
from medrules.edits.fixing import fix_project
from medrules.messages import joined, tr
from medrules.model.diagnostics import Diagnostic, MedrulesError, suggest
from medrules.project.config import CONFIG
from medrules.project.sources import Sources
from medrules.study.definitions import definition_paths


@command
@argument("files", type=PATH, nargs=-1)
@format_option("sarif")
@output_option()
@option("--fix", is_flag=True, help="first make the fixes that are safe")
@option("--strict", is_flag=True, help="exit 1 on warnings too")
@option("--imported", is_flag=True, help="also examine imported dictionaries; their findings are notes")
@option(
    "--corpus",
    "inputs",
    cls=SeveralValues,
    metavar="INPUT...",
    type=NAME,
    help="notes on which to find rules that never fire",
)
@option("--explain", metavar="LINT", help="describe a lint, given its code or name, and exit")
@reading_options
def run(
    scope: Scope,
    files: Sequence[Path],
    form: str,
    output: Path | None,
    fix: bool,
    strict: bool,
    imported: bool,
    inputs: Sequence[str],
    explain: str | None,
    options: ReadOptions,
) -> int:
    """Find conflicts and faults in rules and lexicons, or only those that FILES affect."""
    if explain:
        known = {name: lint for lint in LINTS.values() for name in (lint.name, lint.code)}
        if explain not in known:
            hint = suggest(explain, known) or tr("see docs/reference/lints.md")
            raise MedrulesError(joined(tr("there is no lint {name}", name=explain), hint))
        print(report.describe(known[explain]), end="")
        return 0
    project = scope.project
    sources = scope.sources()
    edited = [path for file in files for path in _within(sources, file)] or None
    guard_output(output, project, inputs, options)
    if fix:
        for finding in sorted(fix_project(project, scope.profile, edited), key=lambda finding: finding.at):
            say(tr("{at}: fixed: {message}", at=finding.at, message=finding.message))
        sources = scope.sources()

    corpus = Inputs(inputs, options) if inputs else None
    findings = run_checks(sources, edited=edited, corpus=corpus, imported=imported)
    if not files and not scope.named_profile:
        findings += _errors_elsewhere(sources)
    data = as_sarif(findings, project.root) if form == "sarif" else report.as_json(findings, scope.profile)
    write_report(output, form, data, report.text_lines(findings))
    scope.tell_if_bundled()
    say(f"{scope.profile}: {report.summary(findings)}")
    counts = report.counts(findings)
    unread = corpus.finish() if corpus else 0
    return int(bool(counts["error"] or (strict and counts["warning"]) or unread))


def _errors_elsewhere(sources: Sources) -> Iterator[Diagnostic]:
    """Files of other profiles are only loaded, since their lints would take as long again."""
    for other, paths in read_elsewhere(sources):
        if loaded := [path for path in paths if path in other.digests]:
            say(
                tr(
                    "{files}: checked for syntax and names only; `check --profile {profile}` does the rest",
                    files=", ".join(loaded),
                    profile=other.name,
                )
            )
            yield from (problem for problem in root_causes(other) if problem.at.path in loaded)


def _within(sources: Sources, file: Path) -> list[str]:
    """The profile's files that are `file` or lie under it."""
    root = sources.project.root
    target = file.resolve() if file.exists() else (root / file).resolve(strict=True)
    known = (CONFIG, *sources.digests, *definition_paths(sources.project).values())
    found = [path for path in known if (root / path).resolve().is_relative_to(target)]
    if not found:
        raise MedrulesError(
            tr(
                "{file} is not part of profile {sources}; name its profile with --profile",
                file=file,
                sources=sources.name,
            )
        )
    return list(sources.digests) + found if CONFIG in found else found
