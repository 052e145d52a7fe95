"""Time `check` and `fmt`: with the master imported, after single edits, and on ever larger lexicons.

python tools/bench_check.py MASTER.zip MODIFIERS.zip [--sizes N...] [--repeat N]

The large lexicons are modifiers joined to the master's names, four surfaces to a concept. Each is timed as an
imported dictionary, and as the curator's own file, where every entry is examined. Times are CPU seconds with
the cache warm, the least of several runs. Needs a POSIX system.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench_lexicon import make_rows

from medrules.check.run import run_checks
from medrules.lexicon.model import Concept
from medrules.lexicon.render import render_lexicon
from medrules.project.config import find_project
from medrules.project.scaffold import create_project
from medrules.project.sources import Sources, load_sources

EDITS = {
    "lexicons/local.yaml": '  - {id: "local:1", name: ゼブラ熱}\n',
    "rules/local.rules": '\nmodality mine:\n    negation when "見当たらず"\n',
    "packs/medrules/lexicons/words/predicates.yaml": "# edited\n",
}


def command(root: Path, *words: str) -> None:
    line = [sys.executable, "-m", "medrules", *words]
    done = subprocess.run(line, cwd=root, capture_output=True, encoding="utf-8")
    if done.returncode > 1 or "Traceback" in done.stderr:
        sys.exit(done.stderr)


def edit(saved: Sources, path: str) -> None:
    run_checks(saved.reload(overlay={path: saved.text(path) + EDITS[path]}), edited=[path])


def cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(title: str, work: Callable[[], None], repeat: int) -> None:
    work()
    times = []
    for _ in range(repeat):
        started = cpu()
        work()
        times.append(cpu() - started)
    print(f"{title:58} {min(times):6.2f} s", flush=True)


def large_lexicon(master: Path, modifiers: Path, size: int) -> str:
    terms = [row[0] for row in make_rows(master, modifiers, size, flat=True)]
    groups = (terms[at : at + 4] for at in range(0, size, 4))
    return render_lexicon(
        Concept(f"large:{number}", name, "disease", tuple(variants), {"icd10": "R69"})
        for number, (name, *variants) in enumerate(groups)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("master", type=Path)
    parser.add_argument("modifiers", type=Path)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100_000, 200_000, 400_000])
    parser.add_argument("--repeat", type=int, default=3)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["MEDRULES_CACHE"] = str(Path(folder, "cache"))
        root = Path(folder, "master")
        create_project(root)
        command(root, "import", str(args.master.resolve()), "--as", "ssk-disease")
        for words in (["check"], ["fmt", "--check"]):
            measure(f"{' '.join(words)}, master imported", partial(command, root, *words), args.repeat)
        saved = load_sources(find_project(root))
        for path in EDITS:
            measure(f"run_checks after an edit to {path}", partial(edit, saved, path), args.repeat)

        root = Path(folder, "large")
        create_project(root)
        for part in ("imported", "terms"):
            (root / "lexicons" / part).mkdir(exist_ok=True)
        for size in args.sizes:
            text = large_lexicon(args.master, args.modifiers, size)
            for kind, path in (("imported", "imported/large.yaml"), ("own", "local.yaml")):
                (root / "lexicons" / path).write_text(text, encoding="utf-8")
                measure(f"check, {size:,} {kind} surfaces", partial(command, root, "check"), args.repeat)
                if kind == "imported":
                    title = f"fmt --check, {size:,} {kind} surfaces"
                    measure(title, partial(command, root, "fmt", "--check"), args.repeat)
                (root / "lexicons" / path).write_text("", encoding="utf-8")


if __name__ == "__main__":
    main()
