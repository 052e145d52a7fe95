"""Write the manual's generated pages: the commands, the Python API and the lints. `make docs` runs this."""

import ast
import html
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click

import medrules
from medrules.check.lints import LINTS
from medrules.check.report import describe
from medrules.cli.main import COMMANDS
from medrules.messages import language, speaking, tr

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs/reference"
NOTICE = "\n<!-- Written by tools/references.py. Change the source, and run `make docs`. -->\n"

_ONE_LINE = 60
_EVERYWHERE = ("--project", "--profile")
_READING = ("--input-format", "--encoding", "--text-column", "--id-column", "--sheet")
_WORDS = {
    "en": {
        "head": "# Commands\n\n[日本語](commands.ja.md)\n\n`medrules COMMAND --help` prints the same "
        "text. Write options in full, and put `--` before a text that starts with `-`.\n\n"
        "## Shared options\n\nEvery command takes these options.\n",
        "reading": "Commands that read notes also take these.\n",
        "reads": "It also takes [the options for reading notes](#shared-options).\n",
        "columns": "| Option | Meaning |",
        "default": "default: {}",
        "required": "required",
    },
    "ja": {
        "head": "# コマンド\n\n[English](commands.md)\n\n`medrules コマンド --help` でも同じ説明を読めます。"
        "オプションは省略せずに書き、`-` で始まる文の前には `--` を置きます。\n\n"
        "## 共通のオプション\n\n次のオプションは、すべてのコマンドで使えます。\n",
        "reading": "記録を読むコマンドでは、次のオプションも使えます。\n",
        "reads": "[記録を読むためのオプション](#共通のオプション)も使えます。\n",
        "columns": "| オプション | 意味 |",
        "default": "既定: {}",
        "required": "必須",
    },
}
_API_HEAD = """\
# Python API

These names are imported from `medrules`. [Using medrules from Python](../how-to/python.md) has examples.
"""
# These modules import PySpark, so they are read as text.
_SPARK = {"frames": ("extract", "mentions", "facts"), "cohorts": ("cohort",)}
_LINTS_HEAD = """\
# Lints

These are the faults that [`medrules check`](../how-to/check.md) reports. `medrules check --explain MR101`
prints one entry. Codes and names never change. Errors from MR001 to MR099 keep a profile from running, and
cannot be silenced. The examples are tested in a project whose only term is 肺炎.

| Code | Name | Severity | `--fix` |
|---|---|---|---|
"""


def _commands() -> Iterator[tuple[str, click.Command]]:
    for name, (module, _) in COMMANDS.items():
        command = import_module(f"medrules.cli.{module}").run
        yield name, command
        if isinstance(command, click.Group):
            yield from ((f"{name} {action}", inner) for action, inner in command.commands.items())


def _options(command: click.Command) -> dict[str, click.Option]:
    options = (param for param in command.params if isinstance(param, click.Option) and not param.hidden)
    return {max(option.opts, key=len): option for option in options}


def _table(options: list[click.Option], context: click.Context) -> str:
    words = _WORDS[language()]
    rows = [words["columns"], "|---|---|"]
    for option in options:
        form = ", ".join(sorted(option.opts, key=len))
        if not option.is_flag:
            form += f" {option.make_metavar(context)}"
        meaning = [tr(option.help)] if option.help else []
        if option.show_default:
            meaning.append(words["default"].format(option.default))
        if option.required:
            meaning.append(words["required"])
        cells = f"`{form}`", html.escape("; ".join(meaning), quote=False)
        rows.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(rows) + "\n"


def commands_page() -> str:
    words, commands = _WORDS[language()], dict(_commands())
    shared, context = _options(commands["extract"]), click.Context(commands["extract"])
    parts = [
        words["head"],
        _table([shared[name] for name in _EVERYWHERE], context),
        words["reading"],
        _table([shared[name] for name in _READING], context),
    ]
    for name, command in commands.items():
        options, context = _options(command), click.Context(command)
        reads = options.keys() >= set(_READING)
        left_out = _EVERYWHERE + _READING * reads
        particular = [option for flag, option in options.items() if flag not in left_out]
        parts += [
            f"{'##' + '#' * name.count(' ')} {name}\n",
            f"`medrules {name} {' '.join(command.collect_usage_pieces(context))}`\n",
            tr(inspect.cleandoc(command.help or "")) + "\n",
            *[_table(particular, context)] * bool(particular),
            *[words["reads"]] * reads,
        ]
    return "\n".join(parts)


def _code(text: str) -> str:
    return f"```py\n{text}\n```\n"


def _described(node: ast.FunctionDef | ast.ClassDef) -> list[str]:
    return [f"{text}\n"] if (text := ast.get_docstring(node)) else []


def _function(node: ast.FunctionDef, owner: str = "") -> list[str]:
    arguments = ast.unparse(node.args).removeprefix("self").removeprefix(", ")
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    if len(arguments) > _ONE_LINE:
        arguments = "\n    " + re.sub(r", (?=\*|\w+:)", ",\n    ", arguments) + ",\n"
    return [_code(f"{owner}{node.name}({arguments.replace('=', ' = ')}){returns}"), *_described(node)]


def _class(node: ast.ClassDef) -> list[str]:
    fields = [ast.unparse(line) for line in node.body if isinstance(line, ast.AnnAssign)]
    parts = _described(node) + [_code("\n".join(fields))] * bool(fields)
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and ast.get_docstring(method) and not method.decorator_list:
            public = not method.name.startswith("_") or method.name == "__call__"
            parts += _function(method, f"{node.name}.") * public
    return parts


def api_page() -> str:
    """Made from the source text, which reads the same under every version of Python."""
    functions, classes, spark = ["## Functions\n"], ["## Classes\n"], ["## In medrules.spark\n"]
    for name in medrules.__all__:
        [node] = ast.parse(inspect.getsource(getattr(medrules, name))).body
        if isinstance(node, ast.FunctionDef):
            functions += [f"### {name}\n", *_function(node)]
        elif isinstance(node, ast.ClassDef):
            classes += [f"### {name}\n", *_class(node)]
    for module, names in _SPARK.items():
        for node in ast.parse((ROOT / f"medrules/spark/{module}.py").read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef) and node.name in names:
                spark += [f"### spark.{node.name}\n", *_function(node)]
    return "\n".join([_API_HEAD, *functions, *classes, *spark])


def lints_page() -> str:
    rows = (
        f"| {lint.code} | [{lint.name}](#{lint.code.lower()}-{lint.name}) | {lint.severity} "
        f"| {'yes' * bool(lint.fixes)} |\n"
        for lint in LINTS.values()
    )
    return "\n".join([_LINTS_HEAD + "".join(rows), *map(describe, LINTS.values())])


def pages() -> dict[str, str]:
    with speaking("en"):
        made = {"commands.md": commands_page(), "api.md": api_page(), "lints.md": lints_page()}
    with speaking("ja"):
        made["commands.ja.md"] = commands_page()
    return {name: text + NOTICE for name, text in made.items()}


if __name__ == "__main__":
    for file_name, page in pages().items():
        (FOLDER / file_name).write_text(page, encoding="utf-8", newline="\n")
