"""The layout of a rule file. Line breaks are the author's; indents, spaces and quotes are not."""

import re

from medrules.dsl.parser import statements
from medrules.text.lines import split_lines

_INDENT = "    "
_TOKEN = re.compile(
    r"""
    (?P<comment>\#.*)
  | (?P<string>"(?:\\.|[^"\\])*"|[“”＂](?:\\.|[^"“”＂\\])*["“”＂])
  | /(?:\\.|[^/\\])*/
  | (?P<tight>[?*+]|\{[^}]*\}|[),:])
  | ->|@?\w+(?:-\w+)*|\S
    """,
    re.VERBOSE,
)
_TAGS = ("pos", "form")


def format_rules(text: str) -> str:
    """`text` must parse. The result's lines end in LF."""
    starts = {number: indent for number, indent, _ in statements(text)}
    lines: list[str] = []
    # Comments and blank lines wait for the next line of code, which says where they belong.
    waiting: list[str] = []
    margin = depth = 0
    in_rule = False
    for number, line in enumerate(split_lines(text), 1):
        tokens = list(_TOKEN.finditer(line))
        if not tokens or tokens[0]["comment"]:
            waiting.append(line.rstrip())
            continue
        code = [token[0] for token in tokens if not token["comment"]]
        is_header = starts.get(number) == 0 and code[-1] == ":"
        if number in starts:
            level = margin = int(starts[number] > 0)
            depth = 0
        else:
            level = 2 if margin else 1 + depth - (code[0] == ")")
        depth += code.count("(") - code.count(")")
        lines += _between(waiting, lines, level, apart=not level and (is_header or in_rule))
        lines.append(_INDENT * level + _spaced(tokens, is_header))
        waiting = []
        in_rule = is_header or bool(margin)
    lines += _between(waiting, lines, 0, apart=False)
    return "".join(f"{line}\n" for line in "\n".join(lines).strip("\n").split("\n")) if any(lines) else ""


def _between(waiting: list[str], above: list[str], level: int, *, apart: bool) -> list[str]:
    """The comments and blank lines before a line at `level`. A rule stands `apart` from its neighbours."""
    lines: list[str] = []
    follows_indent = bool(above) and above[-1].startswith(" ")
    for line in waiting:
        comment = line.lstrip()
        if not comment:
            lines += [""] * (lines[-1:] != [""] and not (level and not lines and above[-1].endswith(":")))
        elif comment != line and (level or (follows_indent and "" not in lines)):
            lines.append(_INDENT * max(level, 1) + comment)
        else:
            lines.append(comment)
    if apart and "" not in lines:
        lines.insert(next((at for at, line in enumerate(lines) if line[0] == "#"), len(lines)), "")
    return lines


def _spaced(tokens: list[re.Match[str]], is_header: bool) -> str:
    line = previous = ""
    for token in tokens:
        text = f'"{token[0][1:-1]}"' if token["string"] else token[0]
        if token["comment"]:
            return f"{line}  {text.rstrip()}"
        opens_arguments = text == "(" and (is_header or previous in _TAGS)
        line += text if not line or token["tight"] or opens_arguments or previous == "(" else f" {text}"
        previous = text
    return line
