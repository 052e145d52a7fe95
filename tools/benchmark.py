"""Time the whole `medrules extract` command beside bare fugashi and a peer, in one run.

    python tools/benchmark.py DATA [--peer SCRIPT --peer-python PYTHON]

DATA is the folder of public data (docs/internals/development.md).
The peer is run as `SCRIPT TERMS.txt DOCS.txt`.
Every figure is for a whole process, from its start to its end.
"""

import argparse
import filecmp
import json
import math
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from benchmark_corpus import MASTER, charts, documents, master_names, with_wide_vocabulary

Command = list[str | Path]

PARTS = ("throughput", "charts", "jobs", "start", "scaling")
FUGASHI = """
import sys, fugashi
tagger = fugashi.Tagger()
for line in open(sys.argv[1], encoding="utf-8"):
    [node.surface for node in tagger(line)]
"""


class Cost(NamedTuple):
    """`megabytes` is the peak resident size of the largest process, dictionary pages included."""

    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s  {self.cpu:7.2f} s CPU  {self.megabytes:5.0f} MB"


def measure(command: Command, out: Path) -> Cost:
    with out.open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr)
        cpu = megabytes = math.nan
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            cpu = usage.ru_utime + usage.ru_stime
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        if process.wait():
            stderr.seek(0)
            sys.exit(f"{command} failed:\n{stderr.read().decode(errors='replace')}")
        return Cost(time.perf_counter() - began, cpu, megabytes)


class Bench:
    def __init__(self, folder: Path, args: argparse.Namespace) -> None:
        self.folder, self.args = folder, args
        os.environ["MEDRULES_CACHE"] = str(folder / "cache")
        # An installed package has its bytecode, whatever this shell or checkout allows.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        self.medrules: Command = [sys.executable, "-m", "medrules", "--project", folder / "project"]
        measure([sys.executable, "-m", "medrules", "init", folder / "project"], folder / "log")
        measure([*self.medrules, "import", args.data / MASTER, "--as", "ssk-disease"], folder / "log")
        self.texts = list(documents(args.data, args.characters))
        self.write("corpus", self.texts)
        self.write("one", ["発熱はなく、肺炎は否定できない。"])
        (folder / "terms.txt").write_text("\n".join(master_names(args.data)), encoding="utf-8")

    def warm_up(self) -> None:
        """Let Python compile every command's modules, then empty medrules' own cache."""
        peers = [self.peer("one")] if self.args.peer else []
        for command in [self.fugashi("one"), self.extract("one", 2), *peers]:
            measure(command, self.folder / "log")
        shutil.rmtree(self.folder / "cache")

    def fugashi(self, name: str) -> Command:
        return [sys.executable, "-c", FUGASHI, self.folder / f"{name}.txt"]

    def write(self, name: str, texts: Iterable[str]) -> None:
        with (
            (self.folder / f"{name}.txt").open("w", encoding="utf-8") as plain,
            (self.folder / f"{name}.jsonl").open("w", encoding="utf-8") as jsonl,
        ):
            for number, text in enumerate(texts):
                print(text, file=plain)
                print(json.dumps({"id": str(number), "text": text}, ensure_ascii=False), file=jsonl)

    def extract(self, name: str, jobs: int = 1) -> Command:
        options = ["--profile", self.args.profile, "--jobs", str(jobs)]
        return [*self.medrules, "extract", self.folder / f"{name}.jsonl", *options]

    def peer(self, name: str) -> Command:
        return [self.args.peer_python, self.args.peer, self.folder / "terms.txt", self.folder / f"{name}.txt"]

    def time(self, commands: dict[str, Command], repeat: int) -> list[Cost]:
        """The commands take turns, so that a change in the machine's load falls on all alike."""
        rounds = [
            [measure(command, self.folder / f"{title}.out") for title, command in commands.items()]
            for _ in range(repeat)
        ]
        costs = [Cost(*map(statistics.median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]
        for title, cost, own in zip(commands, costs, zip(*rounds, strict=True), strict=True):
            spread = f"  ({min(own).wall:.2f} to {max(own).wall:.2f} s)" if repeat > 1 else ""
            print(f"  {title:<28}{cost}{spread}", flush=True)
        return costs


def ratio(title: str, above: Cost, below: Cost) -> None:
    print(f"{title}: {above.wall / below.wall:.3f} (by CPU time {above.cpu / below.cpu:.3f})", flush=True)


def throughput(bench: Bench) -> Cost:
    timed = {
        "fugashi": bench.fugashi("corpus"),
        "jobs 1": bench.extract("corpus"),
    }
    if "jobs" in bench.args.only:
        timed["jobs 2"] = bench.extract("corpus", 2)
    fugashi, one, *two = bench.time(timed, bench.args.repeat)
    with (bench.folder / "jobs 1.out").open("rb") as lines:
        mentions = sum(len(json.loads(line)["mentions"]) for line in lines)
    print(f"{mentions:,} mentions; {sum(map(len, bench.texts)) / one.wall:,.0f} characters a second")
    ratio("Speed against bare fugashi", fugashi, one)
    if two:
        if not filecmp.cmp(bench.folder / "jobs 1.out", bench.folder / "jobs 2.out", shallow=False):
            sys.exit("the output of --jobs 2 differs from that of --jobs 1")
        print(f"--jobs 2 against --jobs 1: {one.wall / two[0].wall:.2f}, output byte-identical")
        print(f"  its CPU time would allow at most {2 * one.cpu / two[0].cpu:.2f} on two idle cores")
    if bench.args.peer:
        (peer,) = bench.time({"peer": bench.peer("corpus")}, 1)
        ratio("The peer's speed against bare fugashi", fugashi, peer)
        ratio("Speed against the peer", peer, one)
    return one


def on_charts(bench: Bench) -> None:
    bench.write("charts", charts(bench.args.characters))
    timed = {"fugashi, charts": bench.fugashi("charts"), "charts": bench.extract("charts")}
    ratio("On charts, speed against bare fugashi", *bench.time(timed, bench.args.repeat))


def scaling(bench: Bench, whole: Cost, start: Cost) -> None:
    def growth(title: str, small: Cost, large: Cost) -> None:
        net = (large.wall - start.wall) / (small.wall - start.wall)
        memory = f"{small.megabytes:.0f} MB to {large.megabytes:.0f} MB"
        print(f"{title}: {large.wall / small.wall:.1f} times the time ({net:.1f} without start-up), {memory}")

    bench.write("tenth", bench.texts[: len(bench.texts) // 10])
    (tenth,) = bench.time({"a tenth of the corpus": bench.extract("tenth")}, bench.args.repeat)
    growth("Ten times the corpus", tenth, whole)
    text = "".join(bench.texts)[: bench.args.characters // 5]
    unbroken = text.replace("。", "、").replace("．", "、").replace(".", "、")
    for title, long in (("One document", text), ("One sentence", unbroken)):
        bench.write("short", [long[: len(long) // 10]])
        bench.write("long", [long])
        commands = {
            f"{len(long) // 10:,} characters": bench.extract("short"),
            f"{len(long):,} characters": bench.extract("long"),
        }
        growth(f"{title} ten times as long", *bench.time(commands, bench.args.repeat))
    bench.write("wide", with_wide_vocabulary(bench.args.data, bench.texts))
    timed = {"fugashi, wide vocabulary": bench.fugashi("wide"), "wide vocabulary": bench.extract("wide")}
    ratio("With a wide vocabulary, speed against bare fugashi", *bench.time(timed, bench.args.repeat))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("--peer", metavar="SCRIPT", type=Path)
    parser.add_argument("--peer-python", metavar="PYTHON", default=sys.executable)
    parser.add_argument("--characters", type=int, default=5_000_000)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each command; the median counts")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--keep", metavar="DIR", type=Path, help="work in this new folder, and leave it")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.keep:
            args.keep.mkdir(parents=True)
        bench = Bench(args.keep or Path(scratch), args)
        print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
        print(f"{sum(map(len, bench.texts)):,} characters in {len(bench.texts):,} documents")
        bench.warm_up()
        bench.time({"start with no cache": bench.extract("one")}, 1)
        (start,) = bench.time({"warm start": bench.extract("one")}, 2 * args.repeat + 1)
        print(f"Warm start to first result: {start.wall:.2f} s")
        if args.peer and "start" in args.only:
            (peer,) = bench.time({"peer start": bench.peer("one")}, 1)
            ratio("The peer's start against ours", peer, start)
        if "charts" in args.only:
            on_charts(bench)
        if set(args.only) - {"start", "charts"}:
            whole = throughput(bench)
            if "scaling" in args.only:
                scaling(bench, whole, start)


if __name__ == "__main__":
    main()
