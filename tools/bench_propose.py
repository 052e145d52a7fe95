"""Time `medrules propose` beside `medrules extract` on growing corpora, as whole processes.

    python tools/bench_propose.py DATA [--characters 1000000 10000000] [--profile NAME]

DATA is the folder of public data (docs/development.md). No sentence of the corpus occurs twice.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmark import Command, measure
from benchmark_corpus import documents
from bootstrap_study import start_project


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--characters", type=int, nargs="+", default=[1_000_000, 3_000_000, 10_000_000])
    parser.add_argument("--profile", default="default")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project = start_project(folder / "project", args.data)
        medrules: Command = [
            sys.executable,
            "-m",
            "medrules",
            "--project",
            project,
            "--profile",
            args.profile,
        ]
        # The first run fills the cache of parsed lexicons, which neither command should pay for.
        for number, characters in enumerate([1, *args.characters]):
            with (folder / "notes.jsonl").open("w", encoding="utf-8") as notes:
                for id_, text in enumerate(documents(args.data, characters)):
                    print(json.dumps({"id": str(id_), "text": text}, ensure_ascii=False), file=notes)
            extract, propose = (
                measure([*medrules, command, folder / "notes.jsonl"], folder / "out")
                for command in ("extract", "propose")
            )
            if number:
                print(f"{characters:,} characters\n  extract {extract}\n  propose {propose}")
                print(
                    f"  propose takes {propose.cpu / extract.cpu:.1f} times the CPU time of extract",
                    flush=True,
                )


if __name__ == "__main__":
    main()
