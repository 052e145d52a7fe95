from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, loser in each(subject, LINT):
        how = "a longer match" if loss.longer else "an earlier clause"
        does = f"gives {loss.winner.outcome}" if loss.winner.is_cue else f"says `{loss.winner.outcome}`"
        message = f"{verdict.words} never gives {loss.loser.outcome} in {loser}: {how} in {winner} {does}"
        if loss.only_when_first:
            message = f"{winner} skips {verdict.words} before it can give {loss.loser.outcome} in {loser}"
        hint = "write the whole phrase as the cue" if loss.longer else "put the cue above that clause"
        yield report(subject, LINT, verdict, message, f"{hint}, or remove it")


_ANY_VERB = "modality any-verb:\n    positive when pos(動詞)\n"
_GONE = 'modality gone:\n    negation when "消える"\n'
LINT = Lint(
    "MR102",
    "shadowed-cue",
    "error",
    "A cue word can never win: an earlier catch-all, `skip` or `stop` takes it, an earlier cue of another "
    "scope decides first, or a longer cue matches wherever its context holds.",
    Files(f"{_ANY_VERB}\n{_GONE}"),
    Files(f"{_GONE}\n{_ANY_VERB}"),
    find,
    "rules",
)
