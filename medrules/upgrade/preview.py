"""What an upgrade would change in one profile: its rules, its tests, and its results on notes and gold."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from medrules.check.load_errors import without_errors
from medrules.edits.pack_files import Loss
from medrules.engine import Extractor
from medrules.messages import tr
from medrules.model.documents import Document
from medrules.project.packs import edited_files
from medrules.project.sources import Sources, load_sources
from medrules.testing.causes import Cause, counted_edits, find_edits
from medrules.testing.difference_report import difference_lines
from medrules.testing.differences import Differences, compare
from medrules.testing.fact_diff import and_more
from medrules.testing.outcomes import FAILED, Outcome
from medrules.testing.run import run_tests
from medrules.text.display import printable
from medrules.text.excerpts import one_line
from medrules.text.lines import split_lines
from medrules.upgrade.plan import NOTES, Plan

# Of each pack that changes, the version before and after, or None where there is none.
Versions = dict[str, tuple[str | None, str | None]]


class Tests(Struct, frozen=True):
    """`broken` and `mended` are among the project's `total`. `overruled` are the packs' that would fail."""

    total: int
    broken: list[Outcome]
    mended: list[Outcome]
    overruled: list[Outcome]


class Preview(Struct, frozen=True):
    profile: str
    packs: Versions
    edits: list[Cause]
    tests: Tests
    differences: Differences | None
    notes: list[str]
    not_carried: list[Loss]


def preview(plan: Plan, profile: str, documents: Iterable[Document] | None) -> Preview:
    sides = _sides(plan, profile)
    before, after = (Extractor(without_errors(sources)) for sources in sides)
    return Preview(
        profile,
        _versions(plan),
        find_edits(*sides),
        _tests(before, after),
        None if documents is None else compare(before, after, documents),
        plan.stage.notes,
        plan.stage.losses,
    )


def plan_lines(plan: Plan, profile: str, limit: int) -> Iterator[str]:
    """What the plan does to the packs, the rules and the project's files. It runs no test."""
    yield from _pack_lines(_versions(plan), profile, find_edits(*_sides(plan, profile)), limit)
    yield from _file_lines(plan.stage.notes, plan.stage.losses)


def _sides(plan: Plan, profile: str) -> tuple[Sources, Sources]:
    missing = {path: "" for path in edited_files(plan.project) if not (plan.project.root / path).exists()}
    return load_sources(plan.project, profile, missing, plan.stage.loader), plan.stage.sources(profile)


def _versions(plan: Plan) -> Versions:
    projects = plan.project, plan.stage.project
    old, new = ({pack.name: pack.version for pack in project.packs} for project in projects)
    return {name: (old.get(name), new.get(name)) for name in old | new if old.get(name) != new.get(name)}


def _tests(before: Extractor, after: Extractor) -> Tests:
    project, outcomes = after.sources.project, run_tests(after).outcomes
    own = [outcome for outcome in outcomes if not project.pack_of(outcome.at.path)]
    earlier = run_tests(before, {outcome.at.path for outcome in own}).outcomes
    failed = {(outcome.text, outcome.expected) for outcome in earlier if outcome.status == FAILED}
    return Tests(
        len(own),
        [
            outcome
            for outcome in own
            if outcome.status == FAILED and (outcome.text, outcome.expected) not in failed
        ],
        [
            outcome
            for outcome in own
            if outcome.status != FAILED and (outcome.text, outcome.expected) in failed
        ],
        [outcome for outcome in outcomes if outcome.status == FAILED and project.pack_of(outcome.at.path)],
    )


def preview_lines(found: Preview, limit: int) -> Iterator[str]:
    """At most `limit` of each kind of thing are shown, but all that is not carried over."""
    yield from _pack_lines(found.packs, found.profile, found.edits, limit)
    tests = found.tests
    yield "\n" + tr(
        "Your {total:,} tests: {count:,} newly fail, {other:,} newly pass",
        total=tests.total,
        count=len(tests.broken),
        other=len(tests.mended),
    )
    yield from _failures(tests.broken, limit)
    if tests.overruled:
        yield tr(
            "The packs' tests: {count:,} would fail with your files over them", count=len(tests.overruled)
        )
        yield from _failures(tests.overruled, limit)
    if found.differences:
        yield "\n" + tr("Mentions, by cause")
        yield from (f"  {line}".rstrip() for line in difference_lines(found.differences, limit))
    else:
        yield "\n" + tr("Name notes or labelled text to see which mentions and scores would change.")
    yield from _file_lines(found.notes, found.not_carried)


def _pack_lines(packs: Versions, profile: str, edits: list[Cause], limit: int) -> Iterator[str]:
    for name, (old, new) in packs.items():
        yield one_line(
            tr("Pack {name}: {old} → {new}", name=name, old=old or tr("none"), new=new or tr("none"))
        )
    yield ("\n" + tr("Rules of profile {profile}", profile=profile) + tr(": no change") * (not edits))
    counts = Counter((edit.kind, edit.action) for edit in edits)
    for (kind, action), number in sorted(counts.items()):
        names = [edit.name for edit in edits if (edit.kind, edit.action) == (kind, action)]
        shown = ", ".join([*names[:limit], *["…"] * (number > limit)])
        yield one_line(f"  {counted_edits(kind, action, number)}: {shown}")


def _file_lines(notes: list[str], not_carried: list[Loss]) -> Iterator[str]:
    if notes:
        yield "\n" + tr("Your own files")
        yield from (one_line(f"  {note}") for note in notes)
    if not_carried:
        yield "\n" + tr("Not carried over. {notes} will keep this text", notes=NOTES)
    for loss in not_carried:
        yield one_line(f"  {loss.path}: {tr(loss.reason)}")
        yield from (printable(f"    | {line}") for line in split_lines(loss.text))


def _failures(outcomes: list[Outcome], limit: int) -> Iterator[str]:
    yield from (
        one_line(f"  {outcome.at}: {outcome.text}: {outcome.problem}") for outcome in outcomes[:limit]
    )
    if len(outcomes) > limit:
        yield "  " + and_more(len(outcomes) - limit)
