"""Click's own messages, from our catalogue."""

import click

from medrules.messages import deferred, language, tr

# Those that our commands can show. One that another release of Click words differently stays in English.
MESSAGES = (
    deferred("Usage:"),
    deferred("Options"),
    deferred("Show this message and exit."),
    deferred("Error: {message}"),
    deferred("Try '{command} {option}' for help."),
    deferred("Missing argument"),
    deferred("Missing command."),
    deferred("Missing option"),
    deferred("No such command {name!r}."),
    deferred("No such option {name!r}."),
    deferred("Did you mean {possibility}?"),
    deferred("Got unexpected extra argument ({args})"),
    deferred("Option {name!r} does not take a value."),
    deferred("Option {name!r} requires an argument."),
    deferred("Invalid value for {param_hint}: {message}"),
    deferred("Choose from:\n\t{choices}"),
    deferred("{value!r} is not one of {choices}."),
    deferred("{value!r} is not a valid {number_type}."),
    deferred("{value} is not in the range {range}."),
    deferred("default: {default}"),
    deferred("required"),
)


def translate_click() -> None:
    """Click asks `gettext`, which reads only compiled catalogues, and knows nothing of MEDRULES_LANGUAGE."""
    if language() != "en":
        for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
            vars(module).update(_=tr, ngettext=_agreeing)


def _agreeing(one: str, many: str, count: int) -> str:
    return tr(one) if count == 1 else tr(many)
