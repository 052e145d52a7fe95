"""Finding a table's header below its titles. It may take two rows."""

from dataclasses import dataclass
from itertools import zip_longest

from medrules.corpus.columns import names_id, names_text
from medrules.corpus.headers import could_be_names
from medrules.corpus.rows import Row
from medrules.corpus.source import ReadOptions


@dataclass(frozen=True)
class Header:
    """`groups` has the heading that stands above each name, where there are two rows."""

    rows: list[Row]
    names: list[str]
    groups: list[str]


def find_header(top: list[Row], options: ReadOptions) -> Header:
    at = _header_index(top, options)
    for rows in (top[at : at + 2], top[max(at - 1, 0) : at + 1]):
        if len(rows) == 2 and (header := _two_rows(*rows)):
            return header
    return Header([top[at]], top[at].cells, [])


def _header_index(top: list[Row], options: ReadOptions) -> int:
    """A title may say 所見, and so may a cell of data: the header is also as wide as any row above it."""
    widths = [sum(bool(cell.strip()) for cell in row.cells) for row in top]
    naming = [at for at, row in enumerate(top) if names_text(row.cells, options)]
    for at in naming:
        if widths[at] > 1 and (widths[at] > max(widths[:at], default=0) or names_id(top[at].cells, options)):
            return at
        if at and _two_rows(top[at - 1], top[at]):
            return at
    usual = max(widths, key=lambda width: (widths.count(width), width))
    if naming and (usual == 1 or widths[naming[0]] == len(top[naming[0]].cells) == 1 == len(naming)):
        return naming[0]
    return next(at for at, width in enumerate(widths) if width >= usual)


def _two_rows(upper: Row, lower: Row) -> Header | None:
    """Each heading must either span several names, or be a name itself, with nothing new below it."""
    if lower.line != upper.line + 1 or not could_be_names([*upper.cells, *lower.cells]):
        return None
    names: list[str] = []
    groups: list[str] = []
    heading = ""
    pairs = [(a.strip(), b.strip()) for a, b in zip_longest(upper.cells, lower.cells, fillvalue="")]
    for above, below in pairs:
        heading = above or heading
        is_grouped = below not in ("", above)
        names.append(below if is_grouped else above)
        groups.append(heading if is_grouped else "")
    headings = set(filter(None, groups))
    if not headings or any(groups.count(heading) < 2 for heading in headings):
        return None
    # A title above a plain header also spans every name.
    if len(headings) == 1 and all(
        group or not above for group, (above, _) in zip(groups, pairs, strict=True)
    ):
        return None
    names = [
        f"{group} {name}" if group and names.count(name) > 1 else name
        for group, name in zip(groups, names, strict=True)
    ]
    return Header([upper, lower], names, groups)
