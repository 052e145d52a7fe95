"""Who reads the messages: the user of this process, unless a front end says otherwise."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

LANGUAGES = ("en", "ja")
_VARIABLES = ("MEDRULES_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_JAPANESE = 0x11


class Audience(NamedTuple):
    """`controls` has a page's label for each command-line flag that it offers. A command has None."""

    language: str
    controls: Mapping[str, str] | None = None


_current: ContextVar[Audience | None] = ContextVar("audience", default=None)


def audience() -> Audience:
    return _current.get() or Audience(_user_language())


def language() -> str:
    return audience().language


@contextmanager
def speaking(wanted: str, controls: Mapping[str, str] | None = None) -> Iterator[None]:
    """Within the block, this thread's messages are in `wanted`, which is written as in `ja` or `ja-JP`."""
    token = _current.set(Audience(_first_known(wanted), controls))
    try:
        yield
    finally:
        _current.reset(token)


def _user_language() -> str:
    for name in _VARIABLES:
        if wanted := os.environ.get(name):
            return _first_known(wanted)
    if sys.platform == "win32":
        import ctypes

        # The low ten bits are the language without its region.
        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_JAPANESE:
            return "ja"
    return "en"


def _first_known(wanted: str) -> str:
    """`wanted` is a locale such as `ja_JP.UTF-8` or `Japanese_Japan.932`, or several with colons between."""
    names = (re.split("[-_.@]", locale)[0] for locale in wanted.lower().replace("japanese", "ja").split(":"))
    return next((name for name in names if name in LANGUAGES), "en")
