"""Every lint, by name. A new one is a module with a `LINT`, and its name here."""

from importlib import import_module

from medrules.check.lint import Lint
from medrules.check.lints.loading import LOAD_ERRORS

_MODULES = (
    "cue_conflict",
    "shadowed_cue",
    "join_stop_conflict",
    "swallowed_cue",
    "rule_conflict",
    "unreachable_rule",
    "subsumed_rule",
    "duplicate_rule",
    "idle_rule",
    "outranked_match",
    "reversed_cue",
    "unmatchable_pattern",
    "cut_word",
    "empty_match",
    "unused_list",
    "repeated_word",
    "joined_words",
    "lost_word",
    "term_conflict",
    "excluded_term",
    "duplicate_id",
    "malformed_code",
    "invisible_character",
    "stray_space",
    "short_term",
    "cue_in_term",
    "term_is_cue",
    "code_chapter",
    "typed_quotes",
    "duplicate_template",
    "template_without_context",
    "never_fires",
    "always_overridden",
    "unexercised_clause",
    "unused_file",
    "unknown_lint",
    "stale_override",
    "edited_pack",
    "unfillable_slot",
    "fact_conflict",
    "invalid_cohort",
)
_OWN: list[Lint] = [import_module(f"{__name__}.{module}").LINT for module in _MODULES]
LINTS = {lint.name: lint for lint in (*LOAD_ERRORS, *_OWN)}
