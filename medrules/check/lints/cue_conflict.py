from collections.abc import Iterator

from medrules.check.arenas import arenas
from medrules.check.lint import Files, Lint
from medrules.check.losses import Loss, losses
from medrules.check.samples import sampler
from medrules.check.subject import Subject
from medrules.check.verdicts import each, report
from medrules.model.diagnostics import Diagnostic, Severity

_HINT = "remove the word from one of them, or give the first a context such as `before` or `after`"


def find(subject: Subject) -> Iterator[Diagnostic]:
    for verdict, loss, winner, loser in each(subject, LINT):
        if loss.disagrees:
            message = (
                f"{verdict.words} gives {loss.winner.outcome} in {winner} and {loss.loser.outcome} in {loser}"
            )
            yield report(subject, LINT, verdict, f"{message}; the first wins", _HINT)
        else:
            first, second = (it.negated or it.outcome for it in (loss.winner, loss.loser))
            message = f"when denied, {verdict.words} gives {first} in {winner} and {second} in {loser}"
            hint = "remove the word from one of them, or give both the same `when negated`"
            denials = _denials(subject, loss)
            severity: Severity = "error" if loss.loser in losses(subject).dead else "warning"
            yield report(subject, LINT, verdict, f"{message}; the first wins", hint, severity, denials)


def _denials(subject: Subject, loss: Loss) -> tuple[str, ...]:
    """Cues that deny another cue, as the project has them: those that double negation undoes come first."""
    cues = [it for it in arenas(subject)[loss.arena] if it.is_cue and it.outcome == "negation"]
    cues.sort(key=lambda cue: cue.negated != "positive")
    material = sampler(subject)
    words = (word for cue in cues[:3] for word in material.samples(cue.pattern))
    return tuple(sorted(words, key=lambda word: word[:1] in material.gaps))


_RULES = """\
list absent = "なし" "陰性"{}

modality absent:
    negation when @absent

modality changed:
    positive when "増悪" | "改善"
"""
LINT = Lint(
    "MR101",
    "cue-conflict",
    "error",
    "Two cues of one scope spell the same word and give different values. A cue with a context of its own "
    "before a plain one, a word before a catch-all such as `pos(動詞)`, and a longer cue that holds a "
    "shorter one are all intended, and not reported. If the two differ only in `when negated`, this is a "
    "warning, so long as the second has other words.",
    Files(_RULES.format(' "改善"')),
    Files(_RULES.format("")),
    find,
    "rules",
)
