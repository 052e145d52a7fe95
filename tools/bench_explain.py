"""Time `explain` from a one-line edit to its answer, with the master imported.

python tools/bench_explain.py MASTER.zip
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from medrules.project.scaffold import create_project

EDITS = {
    "rules/local.rules": 'list resolved = "消散{}"\n',
    "packs/medrules/rules/default/74-predicates.rules": 'list resolved = "消散{}"\n',
    "lexicons/local.yaml": '  - {{id: "local:{0}", name: 造語{0}症}}\n',
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("master", type=Path)
    master = parser.parse_args().master.resolve()
    with TemporaryDirectory() as folder:
        root = Path(folder, "project")
        create_project(root)
        # Bytecode is kept, as in an installed package.
        own = {"MEDRULES_CACHE": f"{folder}/cache", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        environment = {**os.environ, **own, "PYTHONDONTWRITEBYTECODE": ""}

        def timed(*words: str) -> float:
            started = time.perf_counter()
            command = [sys.executable, "-m", "medrules", *words]
            subprocess.run(command, cwd=root, env=environment, check=True, capture_output=True)
            return time.perf_counter() - started

        timed("import", str(master), "--as", "ssk-disease")
        for path, line in EDITS.items():
            times = []
            for number in range(7):
                with (root / path).open("a", encoding="utf-8") as file:
                    file.write(line.format(number))
                times.append(timed("explain", "右肺炎は否定できない。"))
            print(f"after an edit to {path}: {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main()
