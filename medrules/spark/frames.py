"""The part that runs in the driver."""

import pickle
from os import PathLike

from medrules.batch.spec import make_spec
from medrules.corpus.writers import fact_rows
from medrules.corpus.writing import Context
from medrules.dsl.fact_types import value_kinds
from medrules.extras import missing_extra
from medrules.model.diagnostics import MedrulesError
from medrules.model.version import VERSION
from medrules.project.config import find_project
from medrules.project.sources import load_sources
from medrules.spark.executor import extract_one, fact_rows_of

try:
    from pyspark.sql import DataFrame, functions
    from pyspark.sql.types import (
        ArrayType,
        DataType,
        DateType,
        DoubleType,
        IntegerType,
        MapType,
        StringType,
        StructField,
        StructType,
    )
except ImportError as error:
    raise ImportError(missing_extra("spark", "medrules.spark")) from error

_TEXT, _NUMBER = StringType(), IntegerType()
_CODES = MapType(_TEXT, _TEXT)
_RESULT = "_medrules"


def _struct(**fields: DataType) -> StructType:
    return StructType([StructField(name, kind) for name, kind in fields.items()])


MENTION = _struct(
    start=_NUMBER,
    end=_NUMBER,
    text=_TEXT,
    label=_TEXT,
    modality=_TEXT,
    attributes=_struct(certainty=_TEXT, subject=_TEXT, time=_TEXT, type=_TEXT),
    concept=_struct(
        id=_TEXT,
        name=_TEXT,
        codes=_CODES,
        match=_TEXT,
        modifiers=ArrayType(_struct(text=_TEXT, codes=_CODES)),
    ),
    section=_TEXT,
    rules=ArrayType(_TEXT),
    cues=ArrayType(_struct(start=_NUMBER, end=_NUMBER, text=_TEXT)),
)


def extract(
    frame: DataFrame,
    text_column: str = "text",
    *,
    project: str | PathLike[str] | None = None,
    profile: str = "default",
) -> DataFrame:
    """`frame` with three more columns: `ruleset`, `mentions`, and `error` for a document that failed.

    The project is read here and now, and travels with the job: executors need none of its files.
    """
    _require_free(frame, ["ruleset", "mentions", "error"])
    _require_text(frame, text_column)
    spec = make_spec(load_sources(find_project(project), profile))
    # Spark broadcasts a large closure by itself.
    rules, ruleset, version = pickle.dumps(spec), spec.ruleset, VERSION
    apply = functions.udf(
        lambda text: extract_one(rules, ruleset, version, text),
        _struct(mentions=ArrayType(MENTION), error=_TEXT),
        useArrow=False,
    )
    # Spark would otherwise copy the call into each filter and projection that uses its result.
    found = frame.withColumn(_RESULT, apply.asNondeterministic()(quoted(text_column)))
    return found.select("*", functions.lit(ruleset).alias("ruleset"), f"{_RESULT}.*").drop(_RESULT)


def mentions(
    frame: DataFrame,
    text_column: str = "text",
    *,
    project: str | PathLike[str] | None = None,
    profile: str = "default",
) -> DataFrame:
    """A row for each mention, after the other columns of `frame`. A failed document has one with `error`."""
    _require_free(frame.drop(text_column), MENTION.fieldNames())
    found = extract(frame, text_column, project=project, profile=profile).drop(text_column)
    found = found.where("error IS NOT NULL OR size(mentions) > 0")
    others = [quoted(name) for name in frame.columns if name != text_column]
    exploded = found.withColumn(_RESULT, functions.explode_outer("mentions"))
    return exploded.select(*others, f"{_RESULT}.*", "ruleset", "error")


def facts(
    frame: DataFrame,
    fact_type: str,
    text_column: str = "text",
    *,
    project: str | PathLike[str] | None = None,
    profile: str = "full",
) -> DataFrame:
    """A row for each fact of one type, and a column for each slot. A failed document has one with `error`."""
    _require_text(frame, text_column)
    spec = make_spec(load_sources(find_project(project), profile))
    context = Context(spec.ruleset, profile, fact_types=value_kinds(spec.sources.rules), fact_table=fact_type)
    fact_rows.require_type(context)
    types = {"text": _TEXT, "offset": _NUMBER, "number": DoubleType(), "date": DateType()}
    row = _struct(**{name: types[kind] for name, kind in fact_rows.columns(context, fact_type)[1:]})
    _require_free(frame.drop(text_column), [*row.fieldNames(), "error"])
    rules, version = pickle.dumps(spec), VERSION
    apply = functions.udf(
        lambda text: fact_rows_of(rules, version, context, text),
        _struct(rows=ArrayType(row), error=_TEXT),
        useArrow=False,
    )
    found = frame.withColumn(_RESULT, apply.asNondeterministic()(quoted(text_column)))
    found = found.where(f"{_RESULT}.error IS NOT NULL OR size({_RESULT}.rows) > 0")
    others = [quoted(name) for name in frame.columns if name != text_column]
    exploded = found.select(
        *others, f"{_RESULT}.error", functions.explode_outer(f"{_RESULT}.rows").alias(_RESULT)
    )
    return exploded.select(*others, f"{_RESULT}.*", "error")


def _require_text(frame: DataFrame, text_column: str) -> None:
    if text_column not in frame.columns:
        raise MedrulesError(f"there is no column {text_column}; the columns are {', '.join(frame.columns)}")
    if not isinstance(frame.schema[text_column].dataType, StringType):
        raise MedrulesError(f"the column {text_column} does not hold strings")


def quoted(name: str) -> str:
    return f"`{name.replace('`', '``')}`"


def _require_free(frame: DataFrame, names: list[str]) -> None:
    if taken := [name for name in frame.columns if name.lower() in names]:
        raise MedrulesError(f"the results have a column {taken[0]} of their own: rename the DataFrame's")
