"""One row for each mention as Parquet, with every text exactly as it was."""

from itertools import islice
from typing import IO

from medrules.corpus.arrow import load_pyarrow
from medrules.corpus.writers.rows import header, spool, spooled_rows
from medrules.corpus.writing import Context, Format

_ROWS_IN_GROUP = 20_000


def _finish(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
    arrow = load_pyarrow()
    types = [
        (name, arrow.int64() if name in ("start", "end") else arrow.string()) for name in header(context)
    ]
    schema = arrow.schema(types, metadata=dict(context.provenance))
    rows = spooled_rows(spooled)
    with arrow.parquet.ParquetWriter(out, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_GROUP)):
            writer.write_table(arrow.table(list(map(list, zip(*group, strict=True))), schema=schema))


FORMAT = Format(spool, finish=_finish, requires=load_pyarrow, needs_sentences=True, binary=True)
