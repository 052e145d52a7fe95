"""Time `medrules propose` beside `medrules extract` on growing corpora, as whole processes.

    python tools/bench_propose.py DATA [--characters 1000000 10000000] [--profile NAME]

DATA is the folder of public data (docs/internals/development.md). No sentence of the corpus occurs twice.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmark import Command, measure
from benchmark_corpus import documents
from bootstrap_study import start_project

_KANJI_WORD = re.compile("[一-鿿]{2,}")


def varied(data: Path, characters: int) -> Iterator[str]:
    """The benchmark's corpus with new compounds all the way through.

    The cost of bootstrapping follows the number of different terms, of which 100 reports hold few.
    """
    words = sorted({word[:2] for text in documents(data, 200_000) for word in _KANJI_WORD.findall(text)})
    chance = random.Random(0)

    def compound(found: re.Match[str]) -> str:
        # A few words are drawn often and most seldom, as in real text.
        return (words[int(len(words) ** chance.random()) - 1] if chance.random() < 0.4 else "") + found[0]

    for text in documents(data, characters):
        yield (longer := _KANJI_WORD.sub(compound, text))
        if (characters := characters - len(longer)) <= 0:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--characters", type=int, nargs="+", default=[1_000_000, 10_000_000])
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
                for id_, text in enumerate(varied(args.data, characters)):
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
