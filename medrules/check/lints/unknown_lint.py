from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.silence import allowances
from medrules.messages import deferred, tr
from medrules.model.diagnostics import suggest


def find(profile: CheckedProfile) -> Findings:
    from medrules.check.lints import LINTS

    known = {name: lint for lint in LINTS.values() for name in (lint.name, lint.code)}
    project = profile.sources.project
    settings = project.config.lint
    configured = (*settings.ignore, *(name for names in settings.per_file.values() for name in names))
    named = [(name, project.problem(LINT.name, "", name).at) for name in configured]
    for path in filter(profile.examines, profile.loaded.digests):
        named += [(allowance.name, allowance.at) for allowance in allowances(profile, path)]
    for name, at in named:
        if name not in known:
            yield LINT.finding(tr("there is no lint {name}", name=name), at, suggest(name, known))
        elif known[name].find is None:
            yield LINT.finding(
                tr("{name} cannot be silenced: the profile cannot run with it", name=name),
                at,
                tr("remove this"),
            )


_SETTINGS = '[lint]\nignore = ["{}"]\n'
LINT = Lint(
    "MR602",
    "unknown-lint",
    "warning",
    deferred(
        "An `# allow:` comment or medrules.toml names a lint that does not exist, or one that cannot be "
        "silenced."
    ),
    ExampleProject(settings=_SETTINGS.format("short-terms")),
    ExampleProject(settings=_SETTINGS.format("short-term")),
    find,
)
