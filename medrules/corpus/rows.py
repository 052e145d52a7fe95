"""A row of a table, whatever file it came from."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_TOTAL = re.compile(r"(?:[総合小累]*計|総?件数|総数|全|以上|以下余白|(?:grand|sub)?total)(?:件数)?")
_COUNT = re.compile(r"\d*(?:件|名|人|行|例|語|rows?|records?)?")
_SIGNS = re.compile(r"[\W_]+")
_LONGEST_TOTAL = 60


class Row(NamedTuple):
    """`line` is where the row starts. A row with a `fault` could not be split into cells.

    In a workbook, the `merged` cells repeat one above that they are merged with, and the `unworked` ones hold
    an error or a formula with no saved value.
    """

    line: int
    cells: list[str]
    fault: str = ""
    merged: frozenset[int] = frozenset()
    unworked: frozenset[int] = frozenset()


def header_key(name: str) -> str:
    """The form in which column names are compared: width, case, spaces, `_` and `-` do not count."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", name)).casefold()


def is_total(cells: Sequence[str]) -> bool:
    """Whether a row only sums a table up or closes it, as `合計,3件` and `以上` do."""
    line = "".join(cells)
    if len(line) > _LONGEST_TOTAL or not _TOTAL.match(_bare(line)):
        return False
    return all(_COUNT.fullmatch(_TOTAL.sub("", _bare(cell))) for cell in cells)


def _bare(text: str) -> str:
    return _SIGNS.sub("", unicodedata.normalize("NFKC", text)).lower()
