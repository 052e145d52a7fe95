"""The CRF's features for each character of a sentence. A change here needs a new VERSION."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from medrules.engine import Sentence
from medrules.learn.tagging.evidence import Evidence, Stretch
from medrules.project.sources import Sources

VERSION = 1
Rows = list[list[str]]


def word_lists(sources: Sources) -> dict[str, list[str]]:
    """The names of the lists that each folded word is in."""
    names: dict[str, list[str]] = {}
    for name, words in sorted(sources.lists.items()):
        for key in dict.fromkeys(sources.normaliser.key(word.text) for word in words):
            names.setdefault(key, []).append(name)
    return names


@cache
def _script(char: str) -> str:
    if char.isdigit():
        return "0"
    return unicodedata.name(char, "?")[:2] if char.isalpha() else char


def _place(at: int, start: int, end: int) -> str:
    return "SBEI"[(at + 1 < end) + 2 * (start < at)]


def text_rows(sentence: Sentence, lists: dict[str, list[str]]) -> Rows:
    """Characters, their scripts, and the words around them."""
    text = "^^" + "".join("0" if char.isdigit() else char for char in sentence.text) + "$$"
    scripts = [_script(char) for char in text]
    tokens, bounds = sentence.tokens, sentence.bounds
    rows = []
    for index in range(1, len(tokens) - 2):
        before, token, after = tokens[index - 1 : index + 2]
        start, end = bounds[index], bounds[index + 1]
        word = text[start + 2 : end + 2]
        for at in range(start, end):
            place = _place(at, start, end)
            row = [
                "bias",
                f"s{'|'.join(scripts[at + 1 : at + 4])}",
                f"p{place}{token.pos}",
                f"w{place}{word}",
            ]
            row += (f"c{shift}{text[at + shift]}" for shift in range(5))
            row += (f"b{shift}{text[at + shift : at + shift + 2]}" for shift in range(4))
            row += (f"t{text[at + 1 : at + 4]}", f"z{place}{word[-1]}")
            row += (f"l{place}{name}" for name in lists.get(token.base or token.surface, ()))
            if at == start:
                row += (
                    f"w<{before.surface}",
                    f"p<{before.pos}|{token.pos}",
                    f"w<<{tokens[index - 2].surface}",
                )
                row += (f"l<{name}" for name in lists.get(before.base or before.surface, ()))
            if at + 1 == end:
                row += (f"w>{after.surface}", f"p>{token.pos}|{after.pos}", f"w>>{tokens[index + 2].surface}")
                row += (f"l>{name}" for name in lists.get(after.base or after.surface, ()))
            rows.append(row)
    return rows


def with_evidence(rows: Rows, evidence: Evidence) -> Rows:
    """`rows` with every term and match, what exclusions left of them, and what concat made of that."""
    rows = [list(row) for row in rows]
    _mark(rows, "T", evidence.terms)
    _mark(rows, "M", evidence.matches)
    _mark(rows, "S", evidence.selected)
    _mark(rows, "R", [(span.start, span.end, span.label) for span in evidence.spans])
    covered = {at for span in evidence.spans for at in range(span.start, span.end)}
    for at, row in enumerate(rows):
        if at not in covered:
            row.append("R")
    return rows


def _mark(rows: Rows, kind: str, stretches: Iterable[Stretch]) -> None:
    found: dict[tuple[int, str], None] = {}
    for start, end, name in stretches:
        for at in range(start, end):
            found[at, f"{kind}{_place(at, start, end)}{name}"] = None
        found[start - 1, f"{kind}>{name}"] = found[end, f"{kind}<{name}"] = None
    for at, feature in found:
        if 0 <= at < len(rows):
            rows[at].append(feature)
