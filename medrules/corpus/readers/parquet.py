"""Parquet: a row is a document, and its number stands for the line."""

import io
from collections.abc import Iterator
from typing import Any

from medrules.corpus import limits
from medrules.corpus.arrow import load_pyarrow
from medrules.corpus.columns import ColumnError, choose_columns
from medrules.corpus.source import Item, Source
from medrules.corpus.streams import BAD_BYTE, unusable
from medrules.corpus.workbooks import cell_text
from medrules.messages import tr


def read(source: Source) -> Iterator[Item]:
    arrow = load_pyarrow()
    stream = source.stream if source.stream.seekable() else io.BytesIO(source.stream.read())
    number = 0
    try:
        file = arrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = file.schema_arrow.names
        first = next(file.iter_batches(limits.ROWS_ABOVE_HEADER, use_threads=False), None)
        sample = zip(*(_strings(column, arrow) for column in first.columns), strict=True) if first else ()
        columns = choose_columns(names, source.options, sample=sample)
        wanted = {at: names[at] for at in columns.used}
        for batch in file.iter_batches(256, columns=list(wanted.values()), use_threads=False):
            for row in zip(*(_readable(batch.column(name), arrow) for name in wanted.values()), strict=True):
                number += 1
                cells = {
                    at: _text(cell, source.options.encoding) for at, cell in zip(wanted, row, strict=True)
                }
                yield from columns.records(source, number, cells)
    except ColumnError as problem:
        raise unusable(source.path, 0, *problem.args) from None
    except (arrow.ArrowException, OSError, ValueError, KeyError, OverflowError):
        raise unusable(source.path, number, tr("this is not a readable Parquet file")) from None


def _strings(column: Any, arrow: Any) -> list[str]:
    kind = getattr(column.type, "value_type", column.type)
    if kind not in (arrow.string(), arrow.large_string()):
        return [""] * len(column)
    return [_text(cell, None) for cell in column]


def _readable(column: Any, arrow: Any) -> Any:
    """Without pandas, Python has no type for nanoseconds."""
    kind = column.type
    if getattr(kind, "unit", "") != "ns":
        return column
    if arrow.types.is_timestamp(kind):
        return column.cast(arrow.timestamp("us", kind.tz), safe=False)
    return column.cast((arrow.time64 if arrow.types.is_time(kind) else arrow.duration)("us"), safe=False)


def _text(cell: Any, encoding: str | None) -> str:
    try:
        value = cell.as_py()
        return value.decode(encoding or "utf-8") if isinstance(value, bytes) else cell_text(value)
    except UnicodeError:
        return BAD_BYTE
