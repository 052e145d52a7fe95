"""A real spark-submit, on executors in separate processes, against the command line."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from medrules import __version__
from medrules.batch.spec import make_spec
from medrules.project.config import find_project
from medrules.project.sources import load_sources

pytestmark = pytest.mark.heavy
TEXTS = [
    "母に糖尿病はない。",
    "𠮷田さん、発熱なし。\r\n肺炎の疑い。",
    "",
    "【既往歴】高血圧症",
    "ｲﾝﾌﾙｴﾝｻﾞと頭痛あり",
]
HFREF = """\
include:
  all: [{codes: I50}, {fact: measurement, where: {item: 左室駆出率, value: "< 40"}}]
  window: [-90, 90]
"""


def test_executors_give_the_command_lines_results(cli, project, root, tmp_path):
    pyspark = pytest.importorskip("pyspark")
    if not shutil.which("java"):
        pytest.skip("Spark needs Java 17")
    notes = tmp_path / "notes.jsonl"
    notes.write_bytes(
        "\n".join(json.dumps({"id": f"{n:03}", "本文": TEXTS[n % 5]}) for n in range(60)).encode()
    )
    expected = [json.loads(line) for line in cli("extract", "--project", project, notes)[1].splitlines()]
    for mention in (mention for line in expected for mention in line["mentions"]):
        mention["attributes"].setdefault("type", None)

    (project / "cohorts").mkdir()
    (project / "cohorts/hfref.yaml").write_bytes(HFREF.encode())
    patients, conditions = root / "examples/patients.csv", ("--code", "E10-E14", "--definition", "hfref")
    listed = cli("cohort", patients, *conditions, "--id-column", "患者ID", "--project", project)[1]
    cohort = [json.loads(line) | {"undated": 0} for line in listed.splitlines()]

    # The executors' work folders are made under SPARK_HOME, so the test has one of its own.
    installed, home = Path(pyspark.__file__).parent, tmp_path / "spark"
    home.mkdir()
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(installed / name)
    (home / "RELEASE").touch()
    settings = [
        "driver.host=127.0.0.1",
        "ui.enabled=false",
        "sql.shuffle.partitions=2",
        "executor.memory=512m",
    ]
    # A run this short gains nothing from the JVM's optimising compiler.
    settings += [f"{side}.extraJavaOptions=-XX:TieredStopAtLevel=1" for side in ("driver", "executor")]
    command = [home / "bin/spark-submit", "--master", "local-cluster[2,1,1024]"]
    command += [word for setting in settings for word in ("--conf", f"spark.{setting}")]
    command += [Path(__file__).with_name("job.py"), project, notes, patients, tmp_path / "out.json"]
    environment = {
        **os.environ,
        "SPARK_HOME": str(home),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_SCALA_VERSION": "2.13",
        "PYSPARK_PYTHON": sys.executable,
        "MEDRULES_CACHE": str(tmp_path / "empty"),
    }
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    found = json.loads((tmp_path / "out.json").read_bytes())

    assert found["executors"] == 2
    assert found["facts"] == [[1, "CRP", 5.0, None, None], [1, "HBs抗原", None, "陰性", None]]
    assert [{key: row[key] for key in expected[0]} for row in found["documents"]] == expected
    rows = [
        {"id": line["id"], **mention, "ruleset": line["ruleset"], "error": None}
        for line in expected
        for mention in line["mentions"]
    ]
    assert found["mentions"] == rows and len(rows) > 50
    assert sorted(found["cohort"], key=lambda row: (row["patient"], row["condition"])) == cohort
    assert {row["condition"] for row in cohort} == {"E10-E14", "hfref"}
    assert (found["types"]["start"], found["types"]["rules"]) == ("int", "array<string>")
    assert found["failures"] == [[1, "the text is over 10,000,000 characters long"]]
    assert len(found["refusals"]) == 3 and found["calls"] == 1
    assert found["driver"] not in dict(found["workers"])
    # One for each of the two profiles, at most.
    assert max(kept for _, kept in found["workers"]) in (1, 2)


def test_a_worker_compiles_once_and_only_for_its_own_version(make_project):
    pytest.importorskip("pyspark")
    from medrules.spark.executor import extract_one

    spec = make_spec(load_sources(find_project(make_project(terms=["発熱"]))))
    with pytest.raises(RuntimeError, match="install the same"):
        extract_one(pickle.dumps(spec), spec.ruleset, "0.0.0", "発熱")
    first = extract_one(pickle.dumps(spec), spec.ruleset, __version__, "発熱")
    assert first["mentions"] and extract_one(b"never read", spec.ruleset, __version__, "発熱") == first
