"""The optional library behind Parquet."""

from typing import Any

from medrules.model.diagnostics import MedrulesError


def load_pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise MedrulesError('Parquet needs pyarrow: pip install "medrules[parquet]"') from None
    return pyarrow
