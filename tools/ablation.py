"""Switch off each modality clause of `default` in turn, and list those that no answer depends on.

python tools/ablation.py DATA [CASES.tsv ...]

The texts are the training reports, the radiology reports, the shipped case files and any case files named. A
clause that only the rules' own examples need is listed apart, since its kind of line may be rare in these.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

from chart_accuracy import read_cases

import medrules
from medrules.corpus.gold import read_gold
from medrules.corpus.reading import read_documents
from medrules.dsl.marks import read_marks
from medrules.model.diagnostics import Location

ROOT = Path(__file__).parents[1]


def needed(extractor: medrules.Extractor, clauses: set[Location], texts: Iterable[str]) -> set[Location]:
    """The clauses without which the answer on some text is another."""
    found: set[Location] = set()
    for text in texts:
        analysis = extractor.analyse(text)
        answer = [(mention.start, mention.attributes) for mention in analysis.mentions]
        for clause in {event.at for event in analysis.events if event.at} & clauses - found:
            mentions = extractor.analyse(text, without=[clause], trace=False).mentions
            if [(mention.start, mention.attributes) for mention in mentions] != answer:
                found.add(clause)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cases", type=Path, nargs="*")
    args = parser.parse_args()
    extractor = medrules.load(ROOT)
    rules = [rule for rule in extractor.sources.rules if rule.kind == "modality"]
    clauses = {clause.at for rule in rules for clause in rule.clauses}
    reports = [
        *read_gold([args.data / "medtxt-cr-train.xml"]),
        *read_documents([args.data / "radiology-raw.csv"]),
    ]
    case_files = [*(ROOT / "rules/cases").glob("*.tsv"), *args.cases]
    sources = {
        "real reports": [line for report in reports for line in report.text.splitlines()],
        "case files": [case.text for path in case_files for case in read_cases(path)],
        "examples": [
            read_marks(example.text)[0] for rule in extractor.sources.rules for example in rule.examples
        ],
    }
    print(f"{len(clauses)} modality clauses")
    for name, texts in sources.items():
        found = needed(extractor, clauses, texts)
        clauses -= found
        print(f"{len(found)} more are needed by the {name}")
        if name == "examples":
            print(*sorted(f"    {at.path}:{at.line}" for at in found), sep="\n")
    print(f"{len(clauses)} are idle", *sorted(f"    {at.path}:{at.line}" for at in clauses), sep="\n")


if __name__ == "__main__":
    main()
