"""Messages in the reader's language. They are written in English, and translated in the PO files here."""

from medrules.messages.audience import LANGUAGES, audience, language, speaking
from medrules.messages.catalogue import translations

__all__ = [
    "LANGUAGES",
    "advice",
    "deferred",
    "in_each_language",
    "joined",
    "language",
    "speaking",
    "tr",
    "trn",
]


def tr(message: str, /, **values: object) -> str:
    """`message` translated, with `values` in its `{placeholders}`."""
    text = translations(language()).get(message, message)
    return text.format(**values) if values else text


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, for a message whose English agrees with `{count}`. Japanese has one form."""
    text = translations(language()).get(one) or (one if count == 1 else many)
    return text.format(count=count, **values)


def deferred(message: str, /) -> str:
    """Marks a constant for translation. Pass it to `tr` where it is shown, when the reader is known."""
    return message


def in_each_language(message: str, /, **values: object) -> dict[str, str]:
    """For a message that is stored, and read later by someone unknown."""
    return {name: translations(name).get(message, message).format(**values) for name in LANGUAGES}


def advice(message: str, flag: str, /, **values: object) -> str:
    """Like `tr`, where `{option}` is `flag` in a command, and the control that stands for it in a page.

    `flag` may come with its value, as in `--as table`. A page that has no such control gets no advice.
    """
    controls = audience().controls
    if controls is None:
        return tr(message, option=flag, **values)
    name, _, value = flag.partition(" ")
    if name not in controls:
        return ""
    control = tr("“{control}”", control=tr(controls[name]))
    return tr(message, option=f"{control} ({value})" if value else control, **values)


def joined(*clauses: str) -> str:
    """One message of those `clauses` that are not empty."""
    return tr("; ").join(filter(None, clauses))
