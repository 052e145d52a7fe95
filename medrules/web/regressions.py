"""What a change breaks, in every profile of the project: tests that begin to fail, and errors in loading."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from medrules.check.load_errors import root_causes
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.project.config import CONFIG
from medrules.project.sources import Sources
from medrules.testing.outcomes import FAILED, Outcome
from medrules.testing.run import run_tests
from medrules.web.workbench import Visit

# The status of an error that keeps profiles from loading. Its `name` lists them.
ERROR = "error"


def broken(visit: Visit, after: Sources) -> list[Outcome]:
    """What goes wrong with `after` and does not with the saved files. Errors come first."""
    errors: dict[Outcome, list[str]] = {}
    failures: dict[tuple[Location, str], Outcome] = {}
    for name in after.project.config.profiles:
        now = list(_faults(visit, after, name)) if _may_differ(visit.saved, after, name) else []
        paths = {outcome.at.path for outcome in now}
        before = set(map(_identity, _faults(visit, visit.saved, name, paths))) if now else set()
        for outcome in (outcome for outcome in now if _identity(outcome) not in before):
            if outcome.status == ERROR:
                errors.setdefault(outcome, []).append(name)
            else:
                failures.setdefault((outcome.at, outcome.text), outcome)
    return [*(replace(error, name=", ".join(names)) for error, names in errors.items()), *failures.values()]


def _identity(outcome: Outcome) -> tuple[str, ...]:
    """Without the line, which an edit may move."""
    return outcome.name, outcome.text, outcome.expected


def _may_differ(before: Sources, after: Sources, name: str) -> bool:
    if before.project != after.project:
        return True
    try:
        profile = after.project.profile(name)
        read = after.project.files((*profile.rules, *profile.lexicons, *profile.cases), tuple(after.overlay))
    except MedrulesError:
        return False
    return not after.overlay.keys().isdisjoint(read)


def _faults(
    visit: Visit, files: Sources, name: str, paths: Collection[str] | None = None
) -> Iterator[Outcome]:
    """Of the profile `name`, with the unsaved text that `files` has. `paths` limits the tests."""
    try:
        sources = files if name == files.name else files.reload(name)
        yield from map(_as_outcome, root_causes(sources))
        if only := {path for path in _tested_under(sources) if paths is None or path in paths}:
            outcomes = run_tests(visit.extractor(sources), only, build=visit.extractor).outcomes
            yield from (outcome for outcome in outcomes if outcome.status == FAILED)
    except MedrulesError as error:
        yield from map(_as_outcome, error.diagnostics or [Diagnostic("", error.message, Location(CONFIG))])


def _tested_under(sources: Sources) -> set[str]:
    """The files whose tests the profile that this one extends has not run already."""
    project, unsaved = sources.project, tuple(sources.overlay)
    paths = set(project.files((*sources.profile.rules, *sources.profile.cases), unsaved))
    if parent := project.config.profiles[sources.name].extends:
        basic = project.profile(parent)
        paths.difference_update(project.files((*basic.rules, *basic.cases), unsaved))
        paths.update(rule.at.path for rule in sources.rules if rule.targets[0] not in (basic.labels or ()))
    return paths


def _as_outcome(problem: Diagnostic) -> Outcome:
    return Outcome(ERROR, problem.at, "", problem.message, "", "", problem.hint)
