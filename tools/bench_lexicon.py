"""Time and memory of the commands on a lexicon the size of 万病辞書.

python tools/bench_lexicon.py MASTER.zip MODIFIERS.zip [--size N] [--shape grouped|flat] [--check]

The table is made of modifiers joined to the master's names, in the layout of 万病辞書. In `grouped` the terms
are variants of the master's names, as there. In `flat`, the worst case, each is a concept with a reading and
a code. Needs a POSIX system for the memory figures.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from medrules.exchange.imports.base import Options
from medrules.exchange.imports.files import find_table
from medrules.project.scaffold import create_project


def make_rows(master: Path, modifiers: Path, size: int, *, flat: bool) -> list[list[str]]:
    names = [row.cells for row in find_table(master, Options()).rows()][1:]
    words = [row.cells for row in find_table(modifiers, Options()).rows()]
    rows = {it[5]: [it[5], it[9], it[15], it[5], "S"] for it in names[:size]}
    chance = random.Random(0)
    while len(rows) < size:
        name, word = chance.choice(names), chance.choice(words)
        term = word[6] + name[5]
        rows.setdefault(term, [term, word[9] + name[9], name[15], term if flat else name[5], "C"])
    return list(rows.values())


def write_table(path: Path, rows: list[list[str]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([["出現形", "出現形よみ", "ICDコード", "標準病名", "信頼度レベル"], *rows])


def measure(title: str, root: Path, *words: str) -> None:
    environment = {**os.environ, "MEDRULES_CACHE": str(root / "cache")}
    started = time.perf_counter()
    command = [sys.executable, "-m", "medrules", *words]
    with subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    code = os.waitstatus_to_exitcode(status)
    print(f"{title:34} {cpu:6.1f} s CPU {wall:6.1f} s wall {megabytes:6.0f} MB  exit {code}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("master", type=Path)
    parser.add_argument("modifiers", type=Path)
    parser.add_argument("--size", type=int, default=400_000)
    parser.add_argument("--shape", choices=("grouped", "flat"), default="grouped")
    parser.add_argument("--check", action="store_true", help="also time `check`")
    parser.add_argument("--tables", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.tables:
        rows = make_rows(args.master, args.modifiers, args.size, flat=args.shape == "flat")
        write_table(args.tables / "MANBYO_202101.csv", rows)
        write_table(args.tables / "MANBYO_202106.csv", [it for at, it in enumerate(rows) if at % 100])
        return
    with TemporaryDirectory() as folder:
        root = Path(folder)
        # In a process of its own: a child's peak memory starts at its parent's.
        subprocess.run([sys.executable, *sys.argv, "--tables", folder], check=True)
        create_project(root)
        (root / "note.txt").write_text("急性肺炎を認めない。", encoding="utf-8")
        extract = ("extract", "note.txt")
        measure("first start, nothing imported", root, *extract)
        measure("start, nothing imported", root, *extract)
        measure("import", root, "import", "MANBYO_202101.csv", "--as", "manbyo")
        measure("start", root, *extract)
        for path in ("rules/local.rules", "lexicons/local.yaml"):
            with (root / path).open("a", encoding="utf-8") as file:
                file.write("# edited\n")
        measure("start after editing other files", root, *extract)
        measure("lexicon search --fuzzy", root, "lexicon", "search", "--fuzzy", "心筋硬塞")
        if args.check:
            measure("check", root, "check")
        measure("update that removes 1%", root, "import", "MANBYO_202106.csv", "--as", "manbyo")


if __name__ == "__main__":
    main()
