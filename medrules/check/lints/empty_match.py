from medrules.check.lint import ExampleProject, Findings, Lint
from medrules.check.profile import CheckedProfile
from medrules.check.spelling import first_place
from medrules.dsl import syntax
from medrules.dsl.clauses import Absorb, Ignore
from medrules.dsl.syntax import Pattern
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location

_HINT = deferred("use + in place of *, and remove a ? or an empty alternative")
# These take a pattern that may well be empty: the gap between two mentions, or any term at all.
_MAY_BE_EMPTY = Absorb | Ignore


def find(profile: CheckedProfile) -> Findings:
    is_empty = profile.prover.matches_empty
    blamed: dict[Location, Diagnostic] = {}
    for _, clause in profile.clauses():
        for context in clause.contexts:
            if is_empty(context.pattern):
                message = (
                    tr("this context matches the empty string, so it always holds")
                    if context.wanted
                    else tr(
                        "this context matches the empty string, so it never holds, and the clause never "
                        "applies"
                    )
                )
                at = _cause(profile, context.pattern) or clause.at
                blamed[at] = LINT.finding(message, at, tr(_HINT), [clause.at])
        if (
            clause.pattern != syntax.EMPTY
            and not isinstance(clause, _MAY_BE_EMPTY)
            and is_empty(clause.pattern)
        ):
            at = _cause(profile, clause.pattern) or clause.at
            message = tr("this pattern matches the empty string")
            blamed.setdefault(at, LINT.finding(message, at, tr(_HINT), [clause.at], severity="warning"))
    whole = {
        id(part)
        for named in profile.sources.patterns.values()
        for part, _ in profile.speller.alternatives(named.pattern)
    }
    for _, pattern in profile.patterns():
        for part in syntax.walk(pattern):
            # Inside a sequence, /[0-9]*/ is a plain way to write an optional part.
            if (
                isinstance(part, syntax.Regex)
                and is_empty(part)
                and (id(part) in whole or _has_stray_bar(part))
            ):
                message = tr("this regex matches the empty string")
                blamed.setdefault(part.at, LINT.finding(message, part.at, tr(_HINT), severity="warning"))
    yield from blamed.values()


def _cause(profile: CheckedProfile, pattern: Pattern) -> Location | None:
    parts = (part for part, _ in profile.speller.alternatives(pattern))
    return next((first_place(part) for part in parts if profile.prover.matches_empty(part)), None)


def _has_stray_bar(regex: syntax.Regex) -> bool:
    branches = regex.tree.items if isinstance(regex.tree, syntax.Choice) else (regex.tree,)
    return syntax.Sequence(()) in branches


LINT = Lint(
    "MR203",
    "empty-match",
    "error",
    deferred(
        "A regex or a whole pattern matches the empty string. As a context it then always holds, or never "
        "does, which is an error; elsewhere it is a warning. An optional part of a longer sequence is not "
        "reported."
    ),
    ExampleProject('exclude dose:\n    drop "熱" after /[0-9]*/\n'),
    ExampleProject('exclude dose:\n    drop "熱" after /[0-9]+/\n'),
    find,
    reads="rules",
)
