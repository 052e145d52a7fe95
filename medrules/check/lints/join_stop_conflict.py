from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, loser in each(subject, LINT):
        first, second = loss.winner.clause, loss.loser.clause
        # `stop right X` above `join X` is how a rule says "only on the left".
        if loss.winner.rule is loss.loser.rule and len(loss.winner.arenas) < len(loss.loser.arenas):
            continue
        message = f"{winner} says `{first.keyword}` to {verdict.words}, and {loser} `{second.keyword}`"
        hint = "remove one, or put the narrower clause first and give it a context"
        yield report(subject, LINT, verdict, f"{message}; the first wins", hint)


_RULES = 'concat trailing:\n    join right "像" | "後"\n\nconcat time-word:\n    stop "前"{}\n'
LINT = Lint(
    "MR103",
    "join-stop-conflict",
    "error",
    "Concat clauses both join and stop at the same word on the same side, so the later one has no effect "
    "there. A `stop` for some words above a `join` for a whole class, or the reverse, is intended.",
    Files(_RULES.format(' | "後"')),
    Files(_RULES.format(' | "後"').replace('"像" | "後"', '"像"')),
    find,
    "rules",
)
