"""Score the shipped facts on labelled excerpts: python tools/fact_accuracy.py [FILE] [--errors]

Each line of the file is a JSON object with `text`, and `facts` as a list of {type, modality, slots}. A fact
is right when its type, modality and main slots are. Names are compared loosely, since a label may give the
words as written or a standard name: see `same_name`.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import medrules
from medrules.testing.fact_answers import stated

MAIN_SLOTS = {
    "measurement": ("item", "value"),
    "medication": ("drug", "dose", "status"),
    "site": ("finding", "site", "side"),
    "stage": ("system", "value"),
    "smoking": ("status", "per_day", "years"),
    "adverse-event": ("drug", "finding"),
    "allergy": ("agent",),
}
NAMES = ("item", "drug", "finding", "site", "agent")


def plain(value: object) -> str:
    text = unicodedata.normalize("NFKC", str(value)).lower().replace(" ", "")
    return str(float(text)) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) else text


def same_name(wanted: str, slot: medrules.Slot, extractor: medrules.Extractor) -> bool:
    """One holds the other, or a lexicon has the label's name as a term of the slot's concept."""
    key = extractor.sources.normaliser.key(wanted)
    if key in extractor.terms and extractor.terms.winner(key).concept.name == slot.value:
        return True
    if (concept := extractor.code(wanted)) and concept.name == slot.value:
        return True
    ours = [plain(words) for words in (slot.text, slot.value) if words]
    return any(plain(wanted) in words or words in plain(wanted) for words in ours)


def agrees(gold: dict[str, Any], fact: medrules.Fact, extractor: medrules.Extractor) -> bool:
    def same(name: str) -> bool:
        wanted, slot = gold["slots"].get(name), fact.slots.get(name)
        if wanted is None or slot is None:
            return wanted is slot
        if name in NAMES:
            return same_name(str(wanted), slot, extractor)
        # A label may give the figure without its 万, and a sign without its brackets.
        return plain(wanted) in (plain(slot.value), plain(plain(slot.text).strip("()万")))

    is_alike = (gold["type"], gold["modality"]) == (fact.type, fact.modality)
    return is_alike and all(map(same, MAIN_SLOTS[fact.type]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default=Path(__file__).parent / "data/held-out-facts.jsonl"
    )
    parser.add_argument("--errors", action="store_true", help="never on the held-out file")
    arguments = parser.parse_args()
    extractor = medrules.load(profile="full")
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in arguments.file.read_text(encoding="utf-8").splitlines():
        excerpt = json.loads(line)
        # The labels cover these seven types, and say nothing of any other.
        spurious = [fact for fact in extractor.facts(excerpt["text"]) if fact.type in MAIN_SLOTS]
        missed = []
        for gold in excerpt["facts"]:
            match = next((fact for fact in spurious if agrees(gold, fact, extractor)), None)
            counts[gold["type"]]["right" if match else "missed"] += 1
            if match:
                spurious.remove(match)
            else:
                missed.append(gold)
        for fact in spurious:
            counts[fact.type]["spurious"] += 1
        if arguments.errors and (missed or spurious):
            print(repr(excerpt["text"]))
            for gold in missed:
                print(
                    "  missed",
                    gold["type"],
                    gold["modality"],
                    *(f"{n}={v}" for n, v in gold["slots"].items()),
                )
            for fact in spurious:
                print("  spurious", fact.type, stated([fact]))
    for name, count in [*sorted(counts.items()), ("all", sum(counts.values(), Counter()))]:
        right, gold, found = (
            count["right"],
            count["right"] + count["missed"],
            count["right"] + count["spurious"],
        )
        figures = (
            f"P {right / (found or 1):.3f}  R {right / (gold or 1):.3f}  F1 {2 * right / (gold + found):.3f}"
        )
        print(f"{name:14}{gold:5} facts  {figures}")


if __name__ == "__main__":
    main()
