"""A job for spark-submit: PROJECT NOTES.jsonl PATIENTS.csv OUT.json."""

import json
import os
import shutil
import sys
from operator import itemgetter
from pathlib import Path

from pyspark.sql import SparkSession, functions

import medrules.spark
from medrules import MedrulesError

project, notes, patients, out = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()
frame = spark.read.schema("id string, `本文` string").json(notes).repartition(4)
documents = medrules.spark.extract(frame, "本文", project=project)
mentions = medrules.spark.mentions(frame, "本文", project=project)
odd = spark.range(0, 2, 1, 1).selectExpr("id AS `the.id`", "IF(id = 1, repeat('a', 10000001), NULL) AS text")
failures = medrules.spark.mentions(odd, project=project)
values = medrules.spark.facts(
    spark.createDataFrame([(1, "CRP 5、HBs抗原陰性")], "id int, text string"), "measurement", project=project
)
charts = spark.read.csv(patients, header=True, multiLine=True, escape='"').repartition(4)
cohort = medrules.spark.cohort(
    charts, "記事", codes=["E10-E14"], definitions=["hfref"], id_column="患者ID", project=project
)
refusals = []
for bad, column in [(frame, "text"), (documents, "本文"), (spark.range(1), "id")]:
    try:
        medrules.spark.extract(bad, column, project=project)
    except MedrulesError as error:
        refusals.append(str(error))
# Nothing has run yet, so the executors can only have the rules from the job itself.
shutil.rmtree(project)


@functions.udf("array<int>", useArrow=False)
def worker_state(_):
    """Which process this is, and how many compiled rulesets it has kept from earlier tasks."""
    from medrules.spark import executor

    return [os.getpid(), len(executor._COMPILED)]


result = {
    "documents": sorted((row.asDict(True) for row in documents.collect()), key=itemgetter("id")),
    "mentions": sorted((row.asDict(True) for row in mentions.collect()), key=itemgetter("id", "start")),
    "types": dict(mentions.dtypes),
    "failures": [(row["the.id"], row.error) for row in failures.collect()],
    "facts": [(row.id, row.item, row.value, row.value_text, row.error) for row in values.collect()],
    "cohort": [row.asDict(True) for row in cohort.collect()],
    "refusals": refusals,
    "calls": mentions._jdf.queryExecution().optimizedPlan().toString().count("EvalPython"),
    "executors": spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() - 1,
    "workers": [row[0] for row in spark.range(0, 2, 1, 2).select(worker_state("id")).collect()],
    "driver": os.getpid(),
}
Path(out).write_text(json.dumps(result, default=str), encoding="utf-8")
