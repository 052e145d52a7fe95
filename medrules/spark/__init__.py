"""Apply a project to a PySpark DataFrame. Needs the `spark` extra."""

from medrules.spark.cohorts import cohort
from medrules.spark.frames import MENTION, extract, facts, mentions

__all__ = ["MENTION", "cohort", "extract", "facts", "mentions"]
