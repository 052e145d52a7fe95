"""How many names of the disease master a profile finds whole, each with its own ICD-10 code.

python tools/master_recall.py MASTER.zip [--modifiers Z.zip] [--profile NAME] [--show N]
"""

import argparse
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import medrules
from medrules.corpus.rows import Row
from medrules.exchange.imports.base import Options
from medrules.exchange.imports.files import find_table
from medrules.exchange.imports.update import import_dictionary
from medrules.exchange.spellings import half_width
from medrules.project.config import find_project
from medrules.project.scaffold import create_project

BEFORE, AFTER = "診断は", "である。"
SPELLINGS: dict[str, Callable[[str], str]] = {
    "as spelt": str,
    "half-width letters and digits": lambda name: unicodedata.normalize("NFKC", name),
    "half-width kana too": half_width,
}


def master_rows(master: Path) -> list[Row]:
    """Straight from the file, less its placeholder, so that a name lost by the import counts as a miss."""
    return [row for row in find_table(master, Options()).rows() if row.cells[2] != "0000999"]


def misses(extractor: medrules.Extractor, rows: Sequence[Row], spell: Callable[[str], str]) -> Iterator[str]:
    for row in rows:
        name, code = spell(row.cells[5]), row.cells[15]
        mentions = extractor(BEFORE + name + AFTER)
        found = [(it.text, it.concept.codes.get("icd10", "") if it.concept else None) for it in mentions]
        if found != [(name, code)]:
            yield f"{name} {code}: {found}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("master", type=Path)
    parser.add_argument("--modifiers", type=Path)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--show", type=int, default=0)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        create_project(Path(folder))
        import_dictionary(find_project(folder), [args.master], "ssk-disease")
        if args.modifiers:
            import_dictionary(find_project(folder), [args.modifiers], "ssk-modifier")
        extractor = medrules.load(folder, args.profile)
    rows = master_rows(args.master)
    for title, spell in SPELLINGS.items():
        missed = list(misses(extractor, rows, spell))
        print(f"{title}: {len(rows) - len(missed):,} of {len(rows):,} ({1 - len(missed) / len(rows):.3%})")
        for line in missed[: args.show]:
            print(f"  {line}")


if __name__ == "__main__":
    main()
