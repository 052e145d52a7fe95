import re
from collections.abc import Iterator
from difflib import get_close_matches

from medrules.check.lint import Files, Lint
from medrules.check.project_files import listed_files, load_files
from medrules.check.sound import references
from medrules.check.subject import Subject
from medrules.check.words import is_matched_list
from medrules.model.diagnostics import Diagnostic
from medrules.project.sources import Sources

_REFERENCE = re.compile(r"[@＠]([\w-]+)")


def find(subject: Subject) -> Iterator[Diagnostic]:
    sources = subject.written
    defined = [("list", it.name, it.at) for file in sources.rule_files for it in file.lists]
    defined += [("list", it.name, it.at) for lexicon in sources.lexicons for it in lexicon.lists]
    defined += [("pattern", it.name, it.at) for file in sources.rule_files for it in file.patterns]
    # A list that a misspelt reference was meant for has been reported there.
    meant = (it.hint for it in sources.diagnostics if it.name == "undefined-list" and it.hint.endswith("?"))
    used = _used(sources) | {name for hint in meant for name in _REFERENCE.findall(hint)}
    unused = [
        it for it in defined if it[1] not in used and is_matched_list(it[1]) and subject.examines(it[2].path)
    ]
    if unused:
        rules, _ = listed_files(sources.project, list(sources.overlay))
        others = [path for path in rules if path not in sources.digests]
        used |= _used(load_files(sources.project, others, [], sources.overlay, sources.loader))
    for kind, name, at in unused:
        if name in used:
            continue
        hint = f"use it as @{name}, or remove it"
        if kind == "list" and (near := get_close_matches(name, used & sources.lists.keys(), 1, 0.75)):
            hint = f"to add to the list {near[0]}, spell its name so"
        yield LINT.finding(f"no rule of any profile uses the {kind} {name}", at, hint)


def _used(sources: Sources) -> set[str]:
    names: set[str] = set()
    for file in sources.rule_files:
        patterns = [it for rule in file.rules for clause in rule.clauses for it in clause.patterns()]
        names.update(*map(references, patterns), *(references(it.pattern) for it in file.patterns))
        # A line that could not be read may still name a list.
        if any(problem.name == "syntax" for problem in file.diagnostics):
            names.update(_REFERENCE.findall(sources.text(file.path)))
    return names


_RULES = 'list absent = "なし"\nlist {} = "陰性"\n\nmodality absent:\n    negation when @absent\n'
LINT = Lint(
    "MR204",
    "unused-list",
    "warning",
    "No rule, in any profile of the project, uses a list or a named pattern. Often it was meant to add to a "
    "list, and the name is misspelt. Lists named `variant-…` and `import-…` are read by commands.",
    Files(_RULES.format("absents")),
    Files(_RULES.format("absent")),
    find,
    "rules",
)
