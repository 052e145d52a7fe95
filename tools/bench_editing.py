"""Time what an editor waits for after a key, with the master imported, beside a whole check.

python tools/bench_editing.py MASTER.zip [--repeat N]

Each edit has a text of its own, so nothing is answered from a cache. Times are CPU seconds, the median of
several edits. The language server shows the quick findings first, and then the thorough ones.
"""

import argparse
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench_check import command

from medrules.batch.collector import collect_seldom
from medrules.check.run import run_checks
from medrules.editing.completion import complete
from medrules.editing.draft import Draft
from medrules.editing.findings import findings
from medrules.project.config import find_project
from medrules.project.scaffold import create_project

EDITS = {
    "lexicons/local.yaml": '  - {id: "local:1", name: ゼブラ熱NUMBER}\n',
    "rules/local.rules": '\nmodality mine:\n    negation when "見当たらずNUMBER"\n    example "[発熱]なし"\n',
    "packs/medrules/rules/default/74-predicates.rules": '\nlist not-words = "ないですNUMBER"\n',
    "packs/medrules/lexicons/words/predicates.yaml": "  more: [ないですNUMBER]\n",
    "packs/medrules/rules/cases/hard-sentences.tsv": "plain\t発熱なしNUMBER。\t発熱=negation\n",
}


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def after_edit(saved: Draft, path: str, number: int) -> tuple[float, float, float]:
    text = saved.text(path) + EDITS[path].replace("NUMBER", str(number))
    drafts = [Draft(saved.project, {path: text}, saved.loader) for _ in range(2)]
    quick = seconds(partial(findings, drafts[0], path, thorough=False))
    thorough = quick + seconds(partial(findings, drafts[0], path))
    return quick, thorough, seconds(partial(complete, drafts[1], path, len(text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("master", type=Path)
    parser.add_argument("--repeat", type=int, default=3)
    args = parser.parse_args()
    collect_seldom()
    with TemporaryDirectory() as folder:
        os.environ["MEDRULES_CACHE"] = str(Path(folder, "cache"))
        root = Path(folder, "master")
        create_project(root)
        command(root, "import", str(args.master.resolve()), "--as", "ssk-disease")
        saved = Draft(find_project(root))
        findings(saved, "rules/local.rules")
        print(f"a whole check: {seconds(partial(run_checks, saved.sources('rules/local.rules'))):.2f}")
        print(f"{'after an edit to':50}{'quick':>11}{'thorough':>11}{'completion':>11}")
        for path in EDITS:
            times = [after_edit(saved, path, number) for number in range(args.repeat)]
            print(f"{path:50}", *(f"{median(each):10.2f}" for each in zip(*times, strict=True)), flush=True)


if __name__ == "__main__":
    main()
