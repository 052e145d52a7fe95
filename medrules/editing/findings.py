"""What `check` and `test` say about one file of a draft."""

from collections.abc import Callable

from medrules.check.lints import unused_file
from medrules.check.load_errors import root_causes, without_errors
from medrules.check.run import run_checks
from medrules.dsl.format import TOKEN
from medrules.editing.draft import Draft, TextEdit, TextRange
from medrules.editing.lines import Lines
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Fix, Location, MedrulesError
from medrules.project.kinds import RULE_SUFFIXES
from medrules.project.sources import Sources
from medrules.testing.outcomes import FAILED, Outcome
from medrules.testing.run import run_tests

FAILING_EXAMPLE = "failing-example"


def findings(
    draft: Draft, path: str, *, thorough: bool = True, checkpoint: Callable[[], None] = lambda: None
) -> list[Diagnostic]:
    """Those that involve the file, with its failing examples, and the errors of its whole profile.

    `thorough` and `checkpoint` are as for `run_checks`.
    """
    if draft.kind(path) is None:
        unused = unused_file.LINT.finding(tr("no profile reads this file"), Location(path), "")
        return [unused] if path.endswith(RULE_SUFFIXES) else []
    sources = draft.sources(path)
    found = root_causes(sources)
    try:
        extractor = _extractor(sources)
        if draft.kind(path) != "cases":
            found = run_checks(
                sources, edited=[path], thorough=thorough, extractor=extractor, checkpoint=checkpoint
            )
        checkpoint()
        outcomes = run_tests(extractor, only=[path]).outcomes
    except MedrulesError as error:
        places = {finding.at for finding in found}
        problems = error.diagnostics or [Diagnostic("invalid-config", error.message, Location(path))]
        return found + [problem for problem in problems if problem.at not in places]
    return found + [_failure(outcome) for outcome in outcomes if outcome.status == FAILED]


def extent(lines: Lines, at: Location) -> TextRange:
    """What to underline: the word that a place points at, or else its line."""
    line = lines.line(max(at.line - 1, 0))
    indent = len(line) - len(line.lstrip())
    if at.column > indent + 1:
        word = TOKEN.match(line, at.column - 1)
        start = lines.offset_of(at)
        return TextRange(at.path, start, start + (len(word[0]) if word else 0))
    start = lines.offset(max(at.line - 1, 0), indent)
    return TextRange(at.path, start, start + len(line.strip()))


def edit_for(lines: Lines, fix: Fix) -> TextEdit | None:
    """None if the text is no longer what the fix was made for. A line that is left empty goes."""
    start = lines.offset_of(fix.at)
    if not lines.text.startswith(fix.old, start):
        return None
    empties = not fix.new and fix.old == lines.line(fix.at.line - 1)
    end = lines.offset(fix.at.line) if empties else start + len(fix.old)
    return TextEdit(TextRange(fix.at.path, start, end), fix.new)


def _extractor(sources: Sources) -> Extractor:
    """Kept until the next edit, since it gets faster as it meets words."""
    version = sources.name, sources.revision, repr(sources.project.config), frozenset(sources.overlay.items())
    return sources.loader.recent.get("editing", version, lambda: Extractor(without_errors(sources)))


def _failure(outcome: Outcome) -> Diagnostic:
    answers = [tr("expected: {answer}", answer=outcome.expected)]
    answers += [tr("actual:   {answer}", answer=outcome.actual)] if outcome.actual else []
    return Diagnostic(FAILING_EXAMPLE, "\n".join([outcome.problem, *answers]), outcome.at)
