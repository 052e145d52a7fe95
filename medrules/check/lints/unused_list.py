import re
from difflib import get_close_matches

from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.load_errors import names_used
from medrules.check.profile import CheckedProfile, is_matched_list
from medrules.check.project_files import listed_files, load_files
from medrules.messages import deferred, tr
from medrules.model.diagnostics import nearest
from medrules.project.sources import Sources

_REFERENCE = re.compile(r"[@＠]([\w-]+)")


def find(profile: CheckedProfile) -> Findings:
    sources = profile.loaded
    defined = [
        (deferred("list"), listed.name, listed.at) for file in sources.rule_files for listed in file.lists
    ]
    defined += [
        (deferred("list"), listed.name, listed.at) for lexicon in sources.lexicons for listed in lexicon.lists
    ]
    defined += [
        (deferred("pattern"), named.name, named.at) for file in sources.rule_files for named in file.patterns
    ]
    # A list that a misspelt reference was meant for has been reported there.
    undefined = (problem.subject for problem in sources.diagnostics if problem.name == "undefined-list")
    known = [f"@{name}" for _, name, _ in defined]
    used = _used(sources) | {meant[1:] for name in undefined if (meant := nearest(f"@{name}", known))}
    defined = [
        (kind, name, at) for kind, name, at in defined if is_matched_list(name) and profile.examines(at.path)
    ]
    if not used.issuperset(name for _, name, _ in defined):
        rules, _ = listed_files(sources.project, list(sources.overlay))
        others = [path for path in rules if path not in sources.digests]
        used |= _used(load_files(sources.project, others, [], sources.overlay, sources.loader))
    for kind, name, at in defined:
        if name in used:
            continue
        hint = tr("use it as @{name}, or remove it", name=name)
        if kind == "list" and (near := get_close_matches(name, used & sources.lists.keys(), 1, 0.75)):
            hint = tr("to add to the list {near}, spell its name so", near=near[0])
        yield LINT.finding(
            tr("no rule of any profile uses the {kind} {name}", kind=tr(kind), name=name), at, hint
        )


def _used(sources: Sources) -> set[str]:
    names = names_used(sources.rule_files)
    for file in sources.rule_files:
        # A line that could not be read may still name a list.
        if any(problem.name == "syntax" for problem in file.diagnostics):
            names.update(_REFERENCE.findall(sources.text(file.path)))
    return names


_RULES = 'list absent = "なし"\nlist {} = "陰性"\n\nmodality absent:\n    negation when @absent\n'
LINT = Lint(
    "MR204",
    "unused-list",
    "warning",
    deferred(
        "No rule, in any profile of the project, uses a list or a named pattern. Often it was meant to add "
        "to a list, and the name is misspelt. Commands read those named `variant-…`, `exclusion-…`, "
        "`import-…`, `miss-…` and `cohort-…`."
    ),
    ExampleProject(_RULES.format("absents")),
    ExampleProject(_RULES.format("absent")),
    find,
    reads="rules",
)
