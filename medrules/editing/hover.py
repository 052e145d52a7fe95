"""What to show for a name, as Markdown. Users' words stand in code blocks, where they stay text."""

import re
from collections.abc import Iterator

from medrules.check.lints import LINTS
from medrules.check.report import describe
from medrules.dsl.blocks import blocks
from medrules.editing.draft import Draft, TextRange
from medrules.editing.lines import Lines
from medrules.editing.symbols import Occurrence, definitions
from medrules.messages import tr, trn
from medrules.project.sources import Sources

_MOST_WORDS = 200
_WORDS_A_LINE = 10
_MOST_LINES = 20


def hover(draft: Draft, symbol: Occurrence) -> str:
    """Empty where there is nothing to say."""
    if symbol.role == "lint":
        return about_lint(symbol.name)
    sources = draft.sources(symbol.where.path)
    if symbol.role == "label":
        terms = [
            each for lexicon in sources.lexicons for each in lexicon.concepts if each.label == symbol.name
        ]
        return trn("a label with {count:,} concept", "a label with {count:,} concepts", len(terms))
    if symbol.role == "list" and symbol.name in sources.lists:
        return "\n\n".join(_words(sources, symbol.name))
    return "".join(_as_written(draft, where, symbol) for where in definitions(draft, symbol)[:1])


def about_lint(name: str) -> str:
    """`name` may be a code."""
    return "".join(describe(lint) for lint in LINTS.values() if name in (lint.name, lint.code))


def _words(sources: Sources, name: str) -> Iterator[str]:
    words = sources.lists[name]
    yield trn("a list of {count:,} word", "a list of {count:,} words", len(words))
    by_file: dict[str, list[str]] = {}
    for word in words[:_MOST_WORDS]:
        by_file.setdefault(word.at.path, []).append(word.text)
    for path, texts in by_file.items():
        rows = (" ".join(texts[at : at + _WORDS_A_LINE]) for at in range(0, len(texts), _WORDS_A_LINE))
        yield _fenced([f"# {path}", *rows], "text")
    if len(words) > _MOST_WORDS:
        yield tr("and {count:,} more words", count=len(words) - _MOST_WORDS)


def _as_written(draft: Draft, where: TextRange, symbol: Occurrence) -> str:
    lines = Lines(draft.text(where.path))
    number, _ = lines.position(where.start)
    shown = [lines.line(number).strip()]
    if symbol.role != "slot" and draft.kind(where.path) == "rules":
        around = (block for block in blocks(lines.text) if number + 1 in block.lines)
        shown = next((block.text.split("\n") for block in around), shown)
    more = ["    …"] * (len(shown) > _MOST_LINES)
    return _fenced([f"# {where.path}", *shown[:_MOST_LINES], *more], "medrules")


def _fenced(lines: list[str], language: str) -> str:
    text = "\n".join(lines)
    fence = max(["``", *re.findall("`+", text)], key=len) + "`"
    return f"{fence}{language}\n{text}\n{fence}"
