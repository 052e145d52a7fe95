"""The optional library behind Parquet."""

from typing import Any

from medrules.extras import require


def load_pyarrow() -> Any:
    require("parquet", "Parquet")
    import pyarrow.parquet

    return pyarrow
