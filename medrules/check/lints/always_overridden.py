from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.usage import cue_words, usage
from medrules.messages import deferred, tr, trn


def find(profile: CheckedProfile) -> Findings:
    used = usage(profile)
    fired = {at for _, at in used.fired}
    for (clause, at), winners in used.overridden.items():
        # A clause that always loses speaks for its words.
        if at in fired or (at != clause.at and clause.at not in fired):
            continue
        word = next((word.text for word in cue_words(profile, clause) if word.at == at), None)
        what = (
            tr("{word} in rule {name}", word=quote(word), name=clause.rule.name)
            if word
            else tr("this clause of rule {name}", name=clause.rule.name)
        )
        names = [
            tr("another of its clauses") if name == clause.rule.name else name
            for name, _ in winners.most_common(3)
        ]
        times = trn("{count:,} time", "{count:,} times", winners.total())
        message = tr(
            "{what} matches {times} and always loses, to {names}",
            what=what,
            times=times,
            names=", ".join(names),
        )
        hint = tr("move it above the other if it should win, or remove it")
        yield LINT.finding(message, at, hint)


_RULES = (
    'modality ruled-out:\n    negation when "否定"\n\nmodality doubt:\n    suspicion when "否定できない"\n'
)
LINT = Lint(
    "MR502",
    "always-overridden",
    "note",
    deferred(
        "With `--corpus`: a clause or a cue word matches, and each time a longer or earlier match wins."
    ),
    ExampleProject(_RULES, corpus="肺炎は否定できない"),
    ExampleProject(_RULES, corpus="肺炎は否定できない。肺炎は否定された"),
    find,
    reads="corpus",
)
