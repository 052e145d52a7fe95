"""Apply a project to a PySpark DataFrame. Needs the `spark` extra."""

from medrules.spark.frames import MENTION, extract, mentions

__all__ = ["MENTION", "extract", "mentions"]
