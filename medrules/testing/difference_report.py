"""Differences as text."""

from collections.abc import Iterator

from msgspec.structs import replace

from medrules.dsl.marks import marked
from medrules.model.results import Mention
from medrules.testing.differences import Difference, Differences
from medrules.testing.fact_diff import fact_change_lines
from medrules.testing.mention_diff import KINDS
from medrules.text.excerpts import one_line

_NAMED_EDITS = 5


def difference_lines(differences: Differences, limit: int) -> Iterator[str]:
    """At most `limit` changes of each group are shown, regressions first."""
    for group in differences.groups:
        named = [one_line(str(edit)) for edit in group.edits[:_NAMED_EDITS]]
        named += [f"{len(group.edits) - _NAMED_EDITS:,} more edits"] * (len(group.edits) > _NAMED_EDITS)
        yield f"{' and '.join(named) or 'several edits together'}: {_counted(len(group.changes), 'change')}"
        for change in sorted(group.changes, key=lambda change: change.verdict != "regression")[:limit]:
            verdict = f" ({change.verdict})" if change.verdict else ""
            place = f"{one_line(change.document)}:{change.where.start}"
            yield f"  {change.kind}{verdict}  {place}  {change.where}"
            yield from (
                f"    {sign} {_shown(mention, change)}"
                for sign, side in (("-", change.before), ("+", change.after))
                for mention in side
            )
        if len(group.changes) > limit:
            yield f"  and {len(group.changes) - limit:,} more; --limit shows them"
        yield ""
    yield from fact_change_lines(differences.facts, limit)
    counts = differences.counts
    tallies = [f"{counts[kind]:,} {kind}" for kind in KINDS if kind in counts]
    tallies += [f"{_counted(len(differences.facts), 'change')} of facts"] * bool(differences.facts)
    changed = ", ".join(tallies) or "no change"
    yield f"{_counted(differences.edits, 'edit')}, {_counted(differences.documents, 'document')}: {changed}"
    if differences.scores:
        yield f"Against gold: {counts.get('fix', 0):,} fixed, {counts.get('regression', 0):,} regressed"
    for measure, (old, new) in differences.scores.items():
        yield f"  F1 {measure:17}{old.f1:.3f} → {new.f1:.3f} ({new.f1 - old.f1:+.3f})"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _shown(mention: Mention, change: Difference) -> str:
    shown = marked(mention.text, [replace(mention, start=0, end=len(mention.text))])
    if concept := mention.concept:
        codes = concept.codes if change.kind == "recoded" else {"icd10": concept.codes.get("icd10", "")}
        shown = " ".join([shown, concept.name, *filter(None, codes.values())])
    return one_line(shown)
