from medrules.check.conflicts import conflicts_for, report
from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.shadowing import find_shadowings
from medrules.engine import Contest
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Severity

_HINT = deferred("remove the word from one of them, or give the first a context such as `before` or `after`")


def find(profile: CheckedProfile) -> Findings:
    for conflict in conflicts_for(profile, LINT):
        winner, loser = conflict.winner, conflict.loser
        if conflict.shadowing.disagrees:
            yield report(profile, LINT, conflict, conflict.gives(winner.outcome, loser.outcome), tr(_HINT))
            continue
        gives = conflict.gives(winner.when_negated or winner.outcome, loser.when_negated or loser.outcome)
        hint = tr("remove the word from one of them, or give both the same `when negated`")
        severity: Severity = "error" if loser in find_shadowings(profile).unreachable else "warning"
        denials = _denials(profile, conflict.shadowing.contest)
        yield report(
            profile, LINT, conflict, tr("when denied, {gives}", gives=gives), hint, severity, denials
        )


def _denials(profile: CheckedProfile, contest: Contest) -> tuple[str, ...]:
    """Cues that deny another cue, as the project has them: those that double negation undoes come first."""
    cues = [cue for cue in profile.contests[contest] if cue.is_cue and cue.outcome == "negation"]
    cues.sort(key=lambda cue: cue.when_negated != "positive")
    words = (word for cue in cues[:3] for word in profile.sampler.samples(cue.pattern))
    return tuple(sorted(words, key=lambda word: word[:1] in profile.sampler.particles))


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
    deferred(
        "Two cues of one scope spell the same word and give different values. A cue with a context of its "
        "own before a plain one, a word before a catch-all such as `pos(動詞)`, and a longer cue that holds "
        "a shorter one are all intended, and not reported. If the two differ only in `when negated`, this "
        "is a warning, so long as the second has other words."
    ),
    ExampleProject(_RULES.format(' "改善"')),
    ExampleProject(_RULES.format("")),
    find,
    reads="rules",
)
