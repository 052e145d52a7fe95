"""Differences as text."""

from collections.abc import Iterator

from msgspec.structs import replace

from medrules.dsl.marks import marked
from medrules.messages import deferred, tr, trn
from medrules.model.results import Mention
from medrules.testing.differences import Difference, Differences
from medrules.testing.fact_diff import and_more, fact_change_lines
from medrules.testing.mention_diff import tallied
from medrules.text.excerpts import one_line

_NAMED_EDITS = 5
_VERDICTS = {"fix": deferred("fix"), "regression": deferred("regression"), "neutral": deferred("neutral")}


def difference_lines(differences: Differences, limit: int) -> Iterator[str]:
    """At most `limit` changes of each group are shown, regressions first."""
    for group in differences.groups:
        named = [one_line(str(edit)) for edit in group.edits[:_NAMED_EDITS]]
        named += [tr("{count:,} more edits", count=len(group.edits) - _NAMED_EDITS)] * (
            len(group.edits) > _NAMED_EDITS
        )
        cause = tr(" and ").join(named) or tr("several edits together")
        yield f"{cause}: " + trn("{count:,} change", "{count:,} changes", len(group.changes))
        for change in sorted(group.changes, key=lambda change: change.verdict != "regression")[:limit]:
            verdict = f" ({tr(_VERDICTS[change.verdict])})" if change.verdict else ""
            place = f"{one_line(change.document)}:{change.where.start}"
            yield f"  {tr(change.kind)}{verdict}  {place}  {change.where}"
            yield from (
                f"    {sign} {_shown(mention, change)}"
                for sign, side in (("-", change.before), ("+", change.after))
                for mention in side
            )
        if len(group.changes) > limit:
            yield "  " + and_more(len(group.changes) - limit)
        yield ""
    yield from fact_change_lines(differences.facts, limit)
    counts = differences.counts
    tallies = tallied(counts)
    tallies += [
        trn("{count:,} change of facts", "{count:,} changes of facts", len(differences.facts))
    ] * bool(differences.facts)
    changed = ", ".join(tallies) or tr("no change")
    edits = trn("{count:,} edit", "{count:,} edits", differences.edits)
    documents = trn("{count:,} document", "{count:,} documents", differences.documents)
    yield f"{edits}, {documents}: {changed}"
    if differences.scores:
        yield tr(
            "Against gold: {fixed:,} fixed, {regressed:,} regressed",
            fixed=counts.get("fix", 0),
            regressed=counts.get("regression", 0),
        )
    for measure, (old, new) in differences.scores.items():
        yield f"  F1 {measure:17}{old.f1:.3f} → {new.f1:.3f} ({new.f1 - old.f1:+.3f})"


def _shown(mention: Mention, change: Difference) -> str:
    shown = marked(mention.text, [replace(mention, start=0, end=len(mention.text))])
    if concept := mention.concept:
        codes = concept.codes if change.kind == "recoded" else {"icd10": concept.codes.get("icd10", "")}
        shown = " ".join([shown, concept.name, *filter(None, codes.values())])
    return one_line(shown)
