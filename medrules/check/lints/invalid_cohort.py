from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.messages import deferred
from medrules.study import definitions
from medrules.study.checking import check_definitions


def find(profile: CheckedProfile) -> Findings:
    return check_definitions(profile.sources)


_LEXICON = 'concepts:\n  - {id: a, name: 肺炎, codes: {icd10: "J189"}}\n'

LINT = Lint(
    "MR801",
    definitions.LINT,
    "error",
    deferred(
        "A definition in `cohorts/` cannot be read. A code that no term has, or a section, fact or slot that "
        "no rule names, is a warning, as no patient could meet it."
    ),
    ExampleProject(lexicon=_LEXICON, other=("cohorts/pneumonia.yaml", "include:\n  code: J18\n")),
    ExampleProject(lexicon=_LEXICON, other=("cohorts/pneumonia.yaml", "include:\n  codes: J18\n")),
    find,
)
