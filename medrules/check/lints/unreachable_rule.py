from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.dsl.clauses import Heading, Match, Sets, When
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, _ in each(subject, LINT):
        does = (
            f"gives {loss.winner.outcome}"
            if isinstance(loss.winner.clause, When | Sets | Match | Heading)
            else f"says `{loss.winner.outcome}`"
        )
        what = "a clause" if verdict.at == loss.loser.at else "an alternative"
        when = " as the first cue" * loss.only_when_first
        message = f"{what} of rule {loss.loser.rule.name} can never win{when}: "
        message += f"{winner} takes all that it matches, and {does}"
        yield report(subject, LINT, verdict, message, "put the narrower one first, or remove it")


_ANY = "modality any-predicate:\n    positive when pos(動詞, 形容詞)\n"
_CONDITION = """\
modality condition:
    general when pos(動詞) and form(仮定形)
    example "[肺炎](general)があれば入院する"
"""
LINT = Lint(
    "MR106",
    "unreachable-rule",
    "error",
    "Earlier clauses match everything that a clause does, and give something else.",
    Files(f"{_ANY}\n{_CONDITION}"),
    Files(f"{_CONDITION}\n{_ANY}"),
    find,
    "rules",
)
