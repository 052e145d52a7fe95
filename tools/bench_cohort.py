"""Time `medrules cohort` on saved results, with each patient's notes scattered through the file.

python tools/bench_cohort.py [PATIENTS [NOTES]]
"""

import csv
import resource
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

import msgspec

import medrules

EXAMPLE = Path(__file__).parents[1] / "examples" / "patients.csv"


def write_results(path: Path, patients: int, notes: int) -> None:
    """Each note is three of the example's, with its text and its real mentions."""
    random, extractor = Random(0), medrules.load()
    with EXAMPLE.open(encoding="utf-8-sig", newline="") as file:
        pieces = [row["記事"] for row in csv.DictReader(file)]
    texts = ["\n".join(random.sample(pieces, 3)) for _ in range(1000)]
    found = [(text, msgspec.Raw(msgspec.json.encode(extractor(text)))) for text in texts]
    with path.open("wb") as out:
        for number in range(notes):
            text, mentions = random.choice(found)
            day = date(2020, 1, 1) + timedelta(random.randrange(1500))
            fields = {"患者ID": f"{number % patients:07}", "記載日": f"{day:%Y/%m/%d}"}
            line = {"id": str(number), "ruleset": extractor.ruleset, "fields": fields, "text": text}
            out.write(msgspec.json.encode(line | {"mentions": mentions}) + b"\n")


def main(patients: int = 100_000, notes: int = 1_000_000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.jsonl")
        write_results(results, patients, notes)
        command = [
            sys.executable,
            "-m",
            "medrules",
            "cohort",
            str(results),
            "--code",
            "I50",
            "--code",
            "E10-E14",
        ]
        start = time.perf_counter()
        subprocess.run([*command, "-o", str(Path(folder, "cohort.jsonl"))], check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{patients:,} patients, {notes:,} notes, {results.stat().st_size / 1e6:,.0f} MB of results: "
            f"{time.perf_counter() - start:.0f} s, {used.ru_utime + used.ru_stime:.0f} CPU s, "
            f"{used.ru_maxrss / 1024:.0f} MB at most"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
