"""One row for each mention or fact as Parquet, with every text exactly as it was."""

from itertools import islice
from typing import IO

from medrules.corpus.arrow import load_pyarrow
from medrules.corpus.writers import fact_rows
from medrules.corpus.writers.fact_rows import Column
from medrules.corpus.writers.rows import header, spool, spooled_rows
from medrules.corpus.writing import Context, Format

_ROWS_IN_GROUP = 20_000


def _finish(spooled: IO[bytes], out: IO[bytes], context: Context) -> None:
    arrow = load_pyarrow()
    columns = [Column(name, "offset" if name in ("start", "end") else "text") for name in header(context)]
    rows = spooled_rows(spooled)
    if context.fact_table:
        columns = fact_rows.columns(context, context.fact_table)
        rows = fact_rows.with_dates(rows, columns)
    types = {
        "text": arrow.string(),
        "offset": arrow.int64(),
        "number": arrow.float64(),
        "date": arrow.date32(),
    }
    schema = arrow.schema([(name, types[kind]) for name, kind in columns], metadata=dict(context.provenance))
    with arrow.parquet.ParquetWriter(out, schema) as writer:
        while group := list(islice(rows, _ROWS_IN_GROUP)):
            writer.write_table(arrow.table(list(map(list, zip(*group, strict=True))), schema=schema))


FORMAT = Format(spool, finish=_finish, requires=load_pyarrow, needs_sentences=True, binary=True)
