"""Running all of a profile's examples and case files."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.diagnostics import Location
from medrules.project.sources import Sources
from medrules.testing.cases import run_cases
from medrules.testing.examples import run_example
from medrules.testing.outcomes import FAILED, KNOWN, PASSED, Outcome
from medrules.text.excerpts import one_line


class Results(Struct, frozen=True):
    outcomes: list[Outcome]
    without_example: list[tuple[str, Location]]

    def count(self, status: str) -> int:
        return sum(outcome.status == status for outcome in self.outcomes)


def run_tests(
    extractor: Extractor,
    only: Collection[str] | None = None,
    more_cases: Sequence[Path] = (),
    *,
    build: Callable[[Sources], Extractor] = Extractor,
) -> Results:
    """`only` limits the run to those of the profile's files. `more_cases` are case files from elsewhere.

    A profile that extends another may change its spans on purpose, so each file runs under the most basic
    profile that lists it. `build` makes the extractors of those profiles.
    """
    sources = extractor.sources
    project = sources.project
    chain = list(reversed(project.lineage(sources.name)))
    profiles = {name: project.profile(name) for name in chain}
    rule_files = {
        name: project.files(profile.rules, tuple(sources.overlay)) for name, profile in profiles.items()
    }

    @cache
    def under(name: str) -> Extractor:
        return extractor if name == sources.name else build(sources.reload(name))

    results = Results([], [])
    for rule in sources.rules:
        if only is not None and rule.at.path not in only:
            continue
        if all(example.counter for example in rule.examples):
            results.without_example.append((rule.name, rule.at))
        listing = [name for name in chain if rule.at.path in rule_files[name]]
        home = next(
            (name for name in listing if rule.targets[0] in (profiles[name].labels or ())), sources.name
        )
        results.outcomes.extend(run_example(under(home), rule, example) for example in rule.examples)
    unsaved = tuple(sources.overlay)
    homes = {path: name for name in reversed(chain) for path in project.files(profiles[name].cases, unsaved)}
    # A case replaces those of lower layers that have the same text.
    depths: dict[str, int] = {}
    for path in sorted((path for path in homes if only is None or path in only), key=project.depth):
        cases = run_cases(under(homes[path]), project.root / path, path, sources.overlay.get(path))
        depth = project.depth(path)
        results.outcomes.extend(case for case in cases if depths.setdefault(case.text, depth) == depth)
    for file in more_cases:
        results.outcomes.extend(run_cases(extractor, file, str(file)))
    return results


def result_lines(results: Results, *, verbose: bool) -> Iterator[str]:
    for outcome in results.outcomes:
        if outcome.status == FAILED or (verbose and outcome.status == KNOWN):
            status = tr("failed") if outcome.status == FAILED else tr("known")
            yield one_line(f"{outcome.at}: {status}: {outcome.name}: {outcome.problem}")
            yield "    " + tr("expected: {answer}", answer=one_line(outcome.expected))
            if outcome.actual:
                yield "    " + tr("actual:   {answer}", answer=one_line(outcome.actual))
    for name, at in results.without_example:
        yield one_line(tr("{at}: note: rule {name} has no example", at=at, name=name))
    known = tr(", {known:,} known failures", known=results.count(KNOWN)) if results.count(KNOWN) else ""
    yield tr(
        "{passed:,} passed, {failed:,} failed{known}",
        passed=results.count(PASSED),
        failed=results.count(FAILED),
        known=known,
    )
