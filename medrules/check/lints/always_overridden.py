from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.quoting import quote
from medrules.check.usage import cue_words, usage


def find(profile: CheckedProfile) -> Findings:
    used = usage(profile)
    fired = {at for _, at in used.fired}
    for (clause, at), winners in used.overridden.items():
        # A clause that always loses speaks for its words.
        if at in fired or (at != clause.at and clause.at not in fired):
            continue
        word = next((word.text for word in cue_words(profile, clause) if word.at == at), None)
        what = (
            f"{quote(word)} in rule {clause.rule.name}" if word else f"this clause of rule {clause.rule.name}"
        )
        names = [
            "another of its clauses" if name == clause.rule.name else name
            for name, _ in winners.most_common(3)
        ]
        times = f"{winners.total():,} time{'s' * (winners.total() != 1)}"
        message = f"{what} matches {times} and always loses, to {', '.join(names)}"
        hint = "move it above the other if it should win, or remove it"
        yield LINT.finding(message, at, hint)


_RULES = (
    'modality ruled-out:\n    negation when "否定"\n\nmodality doubt:\n    suspicion when "否定できない"\n'
)
LINT = Lint(
    "MR502",
    "always-overridden",
    "note",
    "With `--corpus`: a clause or a cue word matches, and each time a longer or earlier match wins.",
    ExampleProject(_RULES, corpus="肺炎は否定できない"),
    ExampleProject(_RULES, corpus="肺炎は否定できない。肺炎は否定された"),
    find,
    reads="corpus",
)
