"""Single keys and edited lines from a terminal, on POSIX and on Windows."""

import os
import sys
import unicodedata
from collections.abc import Callable

# What a key types while a Japanese input method is on.
_TYPED_IN_KANA = {"あ": "a", "え": "e", "う": "u"}
_END_OF_INPUT = ("", "\x04", "\x1a")


def read_key(prompt: Callable[[], None]) -> str | None:
    """One key in lower case; "" for an arrow key, a paste or the like; None at the end of input.

    Keys pressed before the prompt are dropped: they would answer a proposal that nobody has seen.
    Where input is not a terminal, each line is one key.
    """
    if sys.stdin.isatty():
        typed = _from_terminal(prompt)
    else:
        prompt()
        typed = sys.stdin.readline()
    if typed == "\x03":
        raise KeyboardInterrupt
    if typed in _END_OF_INPUT:
        return None
    key = unicodedata.normalize("NFKC", typed).strip().lower()
    return _TYPED_IN_KANA.get(key, key) if len(key) == 1 else ""


def _from_terminal(prompt: Callable[[], None]) -> str:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
        prompt()
        typed = msvcrt.getwch()
        # A special key comes as two codes, of which the second may be a letter.
        if typed in "\x00\xe0":
            typed += msvcrt.getwch()
        while msvcrt.kbhit():
            typed += msvcrt.getwch()
        return typed
    else:  # noqa: RET505 - mypy reads a platform test only in this form.
        import termios
        import tty

        descriptor = sys.stdin.fileno()
        before = termios.tcgetattr(descriptor)
        try:
            tty.setcbreak(descriptor, termios.TCSAFLUSH)
            prompt()
            return os.read(descriptor, 4096).decode(errors="replace")
        finally:
            termios.tcsetattr(descriptor, termios.TCSANOW, before)


def read_line(prompt: str, start: str = "") -> str:
    """A line of text, with `start` there to edit where the terminal allows it; "" if the user backs out."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        return _input(prompt)
    try:
        import readline
    except ImportError:
        return _input(prompt)
    readline.set_startup_hook(lambda: readline.insert_text(start))
    try:
        return _input(prompt)
    finally:
        readline.set_startup_hook(None)


def _input(prompt: str) -> str:
    try:
        return input(prompt).strip()
    except (EOFError, UnicodeDecodeError):
        return ""
