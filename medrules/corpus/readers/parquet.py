"""Parquet: a row is a document, and its number stands for the line."""

import io
from collections.abc import Iterator
from typing import Any

from medrules.corpus.arrow import load_pyarrow
from medrules.corpus.columns import ColumnError, choose_columns
from medrules.corpus.source import Item, Source
from medrules.corpus.streams import BAD_BYTE, unusable
from medrules.corpus.workbooks import cell_text


def read(source: Source) -> Iterator[Item]:
    arrow = load_pyarrow()
    stream = source.stream if source.stream.seekable() else io.BytesIO(source.stream.read())
    number = 0
    try:
        file = arrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = file.schema_arrow.names
        columns = choose_columns(names, source.options)
        wanted = {at: names[at] for at in columns.used}
        for batch in file.iter_batches(256, columns=list(wanted.values()), use_threads=False):
            for row in zip(*(batch.column(name) for name in wanted.values()), strict=True):
                number += 1
                cells = {at: _text(cell, source) for at, cell in zip(wanted, row, strict=True)}
                yield from columns.records(source, number, cells)
    except ColumnError as problem:
        raise unusable(source.path, 0, *problem.args) from None
    except (arrow.ArrowException, OSError, ValueError, KeyError, OverflowError):
        raise unusable(source.path, number, "this is not a readable Parquet file") from None


def _text(cell: Any, source: Source) -> str:
    try:
        value = cell.as_py()
        return (
            value.decode(source.options.encoding or "utf-8") if isinstance(value, bytes) else cell_text(value)
        )
    except UnicodeError:
        return BAD_BYTE
