"""Every lint, by name. A new one is a module with a `LINT`, and its name here."""

from importlib import import_module

from medrules.check.lint import Lint
from medrules.check.lints.loading import LOAD_ERRORS

_MODULES = (
    "term_conflict",
    "excluded_term",
    "duplicate_id",
    "malformed_code",
    "invisible_character",
    "stray_space",
    "short_term",
)
_OWN: list[Lint] = [import_module(f"{__name__}.{module}").LINT for module in _MODULES]
LINTS = {lint.name: lint for lint in (*LOAD_ERRORS, *_OWN)}
