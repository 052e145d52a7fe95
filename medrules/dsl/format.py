"""The layout of a rule file. The author's line breaks stay, and a line that is too long gets more."""

import re
from collections.abc import Iterator

from medrules.dsl.parser import statements
from medrules.text.display import columns
from medrules.text.lines import split_lines

_WIDTH = 110
_INDENT = "    "
TOKEN = re.compile(
    r"""
    (?P<comment>\#.*)
  | (?P<string>"(?:\\.|[^"\\])*"|[“”＂](?:\\.|[^"“”＂\\])*["“”＂])
  | /(?:\\.|[^/\\])*/
  | (?P<tight>[?*+]|\{[^}]*\}|[),:])
  | ->|@?\w+(?:-\w+)*|\S
    """,
    re.VERBOSE,
)
_TAGS = ("pos", "form", "mention")
_SPECIALS = ("any", "start", "end", "mention")
_ALLOW = re.compile(r"#\s*allow\b")

_Tokens = list[re.Match[str]]


def format_rules(text: str) -> str:
    """`text` must parse. The result's lines end in LF."""
    starts = {number: indent for number, indent, _ in statements(text)}
    lines: list[str] = []
    # Comments and blank lines wait for the next line of code, which says where they belong.
    waiting: list[str] = []
    margin = depth = 0
    in_rule = False
    written = [(line, list(TOKEN.finditer(line))) for line in split_lines(text)]
    for number, (line, tokens) in enumerate(written, 1):
        if not tokens or tokens[0]["comment"]:
            waiting.append(line.rstrip())
            continue
        comment = tokens.pop()[0].rstrip() if tokens[-1]["comment"] else ""
        is_header = starts.get(number) == 0 and tokens[-1][0] == ":"
        if number in starts:
            level = margin = int(starts[number] > 0)
            depth = 0
        else:
            level = _continued_level(tokens, margin, depth)
        lines += _between(waiting, lines, level, apart=not level and (is_header or in_rule))
        whole = _INDENT * level + _spaced(tokens, is_header) + f"  {comment}" * bool(comment)
        # On a continued line, `# allow:` covers that line alone, and would lose what moved to the next.
        is_pinned = number not in starts and any(map(_ALLOW.search, [comment, *waiting]))
        if columns(whole) <= _WIDTH or is_header or is_pinned:
            lines.append(whole)
        else:
            lines += [_INDENT * level + comment] * bool(comment)
            pieces = list(_wrapped(tokens, level, margin, depth))
            below = written[number][1] if number < len(written) and number + 1 not in starts else []
            if len(pieces) > 1 and _runs_on(pieces[-1][1], below):
                below[:0] = pieces.pop()[1]
            lines += [_INDENT * indent + _spaced(piece) for indent, piece in pieces]
            tokens = [token for _, piece in pieces for token in piece]
        depth += _opened(tokens)
        waiting = []
        in_rule = is_header or bool(margin)
    lines += _between(waiting, lines, 0, apart=False)
    return "".join(f"{line}\n" for line in "\n".join(lines).strip("\n").split("\n")) if any(lines) else ""


def _opened(tokens: _Tokens) -> int:
    return sum((token[0] == "(") - (token[0] == ")") for token in tokens)


def _continued_level(tokens: _Tokens, margin: int, depth: int) -> int:
    """Under `list` and `pattern`, which have no `margin`, each open bracket adds a level."""
    return 2 if margin else 1 + depth - (tokens[0][0] == ")")


def _wrapped(tokens: _Tokens, level: int, margin: int, depth: int) -> Iterator[tuple[int, _Tokens]]:
    """The lines that these tokens need, each with its level."""
    while tokens:
        end = _line_end(tokens, _WIDTH - len(_INDENT) * level)
        yield level, tokens[:end]
        depth += _opened(tokens[:end])
        if tokens := tokens[end:]:
            level = _continued_level(tokens, margin, depth)


def _runs_on(rest: _Tokens, below: _Tokens) -> bool:
    """Whether the rest of a line of words or choices can start the line below, which has more of them."""
    if not below or below[-1]["comment"] or _opened(rest):
        return False
    return rest[0][0] == below[0][0] == "|" or all(token["string"] for token in rest + below)


def _line_end(tokens: _Tokens, room: int) -> int:
    """How many tokens go on the line: it ends at the loosest joint that fits, and the last of those."""
    best: tuple[int, int] | None = None
    end = len(tokens)
    for at in range(1, len(tokens) + 1):
        if best and columns(_spaced(tokens[:at])) > room:
            return end
        if at < len(tokens) and (binding := _binding(tokens[at - 1][0], tokens[at][0])) is not None:
            joint = _opened(tokens[:at]), binding
            if best is None or joint <= best:
                best, end = joint, at
    return len(tokens)


def _binding(left: str, right: str) -> int | None:
    """How closely two neighbouring tokens belong together; None if no line may end between them."""
    ends_part = left in _SPECIALS or left[0] in '"“”＂/@)?*+{'
    if not ends_part or right[0] in "),:?*+{" or (left, right) == ("mention", "("):
        return None
    if right in ("and", "except"):
        return 3
    if right == "|":
        return 1
    is_keyword = right[0].isalpha() and right not in (*_SPECIALS, *_TAGS)
    return 0 if is_keyword else 2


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


def _spaced(tokens: _Tokens, is_header: bool = False) -> str:
    line = previous = ""
    for token in tokens:
        text = f'"{token[0][1:-1]}"' if token["string"] else token[0]
        opens_arguments = text == "(" and (is_header or previous in _TAGS)
        line += text if not line or token["tight"] or opens_arguments or previous == "(" else f" {text}"
        previous = text
    return line
