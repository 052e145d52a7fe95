"""Brings the Japanese catalogue up to date with the source, and lists the messages that need translating.

Usage: python tools/messages.py [PACKAGE...]
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from inspect import cleandoc
from pathlib import Path

import click
import polib

from medrules.cli.main import COMMANDS, top_command
from medrules.cli.options import summary_of

SOURCE = Path(__file__).parents[1] / "medrules"
CATALOGUE = SOURCE / "messages" / "ja"
_MARKERS = ("tr", "trn", "deferred", "advice", "in_each_language")
_HEADER = {
    "Content-Type": "text/plain; charset=UTF-8",
    "Language": "ja",
    "Plural-Forms": "nplurals=1; plural=0;",
}


def messages_in(source: str) -> Iterator[tuple[str, str]]:
    """Each message, with its plural if it has one."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("trn"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
                yield one, many
            case ast.Call(ast.Name(name), [ast.Constant(str(message)), *_]) if name in _MARKERS:
                yield message, ""
            case ast.Call(ast.Name(name), [ast.JoinedStr() | ast.IfExp() | ast.BinOp(), *_]) if (
                name in _MARKERS
            ):
                raise ValueError(f"{ast.unparse(node)}: a message must be one plain string")


def help_texts(command: click.Command) -> Iterator[str]:
    """Help is not marked in the source: it is what the commands hold."""
    if command.help:
        yield cleandoc(command.help)
    yield from (param.help for param in command.params if isinstance(param, click.Option) and param.help)
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        yield summary_of(inner)
        yield from help_texts(inner)


def messages_by_package() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for path in sorted(SOURCE.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if "medrules.messages" in source:
            found[path.relative_to(SOURCE).parts[0].removesuffix(".py")].update(messages_in(source))
    commands = [
        top_command,
        *(import_module(f"medrules.cli.{module}").run for module, _ in COMMANDS.values()),
    ]
    found["help"] = {text: "" for command in commands for text in help_texts(command)}
    return found


def read_catalogue() -> dict[str, dict[str, str]]:
    """Each package's translations."""
    return {
        path.stem: {
            entry.msgid: entry.msgstr or entry.msgstr_plural.get(0, "") for entry in polib.pofile(path)
        }
        for path in sorted(CATALOGUE.glob("*.po"))
    }


def write_package(package: str, messages: dict[str, str], known: dict[str, str]) -> None:
    """Sorted, unwrapped and without line numbers, so that additions merge."""
    file = polib.POFile(wrapwidth=0)
    file.metadata = _HEADER
    for message, plural in sorted(messages.items()):
        text = known.get(message, "")
        if plural:
            file.append(polib.POEntry(msgid=message, msgid_plural=plural, msgstr_plural={0: text}))
        else:
            file.append(polib.POEntry(msgid=message, msgstr=text))
    (CATALOGUE / f"{package}.po").write_text(str(file), encoding="utf-8", newline="\n")


def main(packages: list[str]) -> None:
    known = {message: text for texts in read_catalogue().values() for message, text in texts.items() if text}
    for package, messages in messages_by_package().items():
        if messages and (package in packages or not packages):
            write_package(package, messages, known)
            for message in sorted(messages.keys() - known.keys()):
                print(f"{package}.po: {message}")


if __name__ == "__main__":
    main(sys.argv[1:])
