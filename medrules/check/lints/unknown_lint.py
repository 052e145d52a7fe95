from collections.abc import Iterator

from medrules.check.lint import Files, Lint
from medrules.check.silence import allowances
from medrules.check.subject import Subject
from medrules.model.diagnostics import Diagnostic, suggest


def find(subject: Subject) -> Iterator[Diagnostic]:
    from medrules.check.lints import LINTS

    known = {name: lint for lint in LINTS.values() for name in (lint.name, lint.code)}
    project = subject.sources.project
    settings = project.config.lint
    configured = (*settings.ignore, *(name for names in settings.per_file.values() for name in names))
    named = [(name, project.problem(LINT.name, "", name).at) for name in configured]
    for path in filter(subject.examines, subject.written.digests):
        named += [(it.name, it.at) for it in allowances(subject, path)]
    for name, at in named:
        if name not in known:
            yield LINT.finding(f"there is no lint {name}", at, suggest(name, known))
        elif known[name].find is None:
            yield LINT.finding(
                f"{name} cannot be silenced: the profile cannot run with it", at, "remove this"
            )


_SETTINGS = '[lint]\nignore = ["{}"]\n'
LINT = Lint(
    "MR602",
    "unknown-lint",
    "warning",
    "An `# allow:` comment or medrules.toml names a lint that does not exist, or one that cannot be "
    "silenced.",
    Files(settings=_SETTINGS.format("short-terms")),
    Files(settings=_SETTINGS.format("short-term")),
    find,
)
