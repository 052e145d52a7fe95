"""Tables as plain lines, which read the same on a terminal, in a pipe and in a file."""

from collections.abc import Sequence
from io import StringIO

from medrules.text.display import printable

# So that no cell is ever wrapped or cut to fit.
_UNLIMITED = 100_000


def table(rows: Sequence[Sequence[object]], numbers: int | None = None) -> list[str]:
    """One line for each row. Columns from `numbers` on are aligned right."""
    # Slow to import, and most commands print no table.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    cells = ([printable(str(cell)).replace("\n", " ").replace("\t", " ") for cell in row] for row in rows)
    # rich lays out each cell on its own, slowly, so a whole column goes in as one cell of many lines.
    grid.add_row(*(Text("\n".join(column), no_wrap=True) for column in zip(*cells, strict=True)))
    for column in grid.columns[numbers:] if numbers is not None else ():
        column.justify = "right"
    lines = Console(file=StringIO(), width=_UNLIMITED).render_lines(grid, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]
