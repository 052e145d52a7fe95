"""What a change would do, before it is made: the results that it alters."""

from collections.abc import Sequence

from medrules.model.documents import Document
from medrules.project.sources import Sources
from medrules.testing.differences import Differences, compare
from medrules.web.api.excerpts import side_by_side
from medrules.web.workbench import Visit

_CHANGES = 100


def effect(visit: Visit, after: Sources, documents: Sequence[Document]) -> object:
    return shown_differences(compare(visit.extractor(visit.saved), visit.extractor(after), documents))


def shown_differences(result: Differences) -> object:
    """The counts, with a share of the examples for each edit."""
    changes = [change for group in result.groups for change in group.changes]
    share = max(_CHANGES // max(len(result.groups), 1), 1)
    shown = [change for group in result.groups for change in group.changes[:share]][:_CHANGES]
    return {
        "documents": result.documents,
        "changed": len(
            {change.document for change in changes} | {change.document for change in result.facts}
        ),
        "total": len(changes) + len(result.facts),
        "counts": result.counts | ({"facts": len(result.facts)} if result.facts else {}),
        "facts": [
            {
                "document": change.document,
                "text": str(change.where),
                "before": change.before,
                "after": change.after,
            }
            for change in result.facts[:_CHANGES]
        ],
        "scores": result.scores,
        "changes": [
            side_by_side(change.where, before=change.before, after=change.after)
            | {"kind": change.kind, "document": change.document, "verdict": change.verdict}
            for change in shown
        ],
    }
