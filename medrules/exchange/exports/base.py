"""What every exporter takes."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from medrules.exchange.catalogue import Entry
from medrules.exchange.spellings import CONTROL, Speller, katakana
from medrules.exchange.tally import Tally
from medrules.messages import tr
from medrules.project.sources import Sources

BASE_URI = "urn:medrules:"
_KANA = re.compile("[ァ-ヶー・]+")


@dataclass
class Export:
    """An exporter counts in `left_out` what its target cannot hold, and in `records` what it wrote."""

    sources: Sources
    entries: list[Entry]
    speller: Speller
    base_uri: str = BASE_URI
    left_out: Tally = field(default_factory=Tally)
    notes: list[str] = field(default_factory=list)
    records: int = 0

    def one_line(self, entry: Entry, fault: Callable[[str], str] | None = None) -> list[str]:
        """The terms that fit on a line. `fault` gives the target's own reason to leave one out."""
        terms = []
        for term in entry.terms:
            if CONTROL.search(term + entry.name):
                self.left_out.add(tr("terms with a line break or control character"), term)
            elif reason := fault and fault(term):
                self.left_out.add(reason, term)
            else:
                terms.append(term)
        return terms

    def words(self, fault: Callable[[str], str] | None = None) -> Iterator[tuple[str, str, Entry]]:
        """For a tokenizer that folds nothing: each spelling once, with its reading and its concept."""
        seen: set[str] = set()
        for entry in self.entries:
            for spelling, term in self.speller.spellings(self.one_line(entry, fault), half_kana=True).items():
                if spelling not in seen and not (fault and fault(spelling)):
                    seen.add(spelling)
                    yield spelling, self.reading(entry, term), entry

    def reading(self, entry: Entry, term: str) -> str:
        """In katakana. A concept's reading is that of its name; a term in kana reads as it is written."""
        key = self.sources.normaliser.key
        if entry.reading and (term == entry.name or key(term) == key(entry.name)):
            return CONTROL.sub("", katakana(entry.reading))
        return kana if _KANA.fullmatch(kana := katakana(term)) else ""

    def with_unique_ids(self) -> Iterator[Entry]:
        seen: set[str] = set()
        for entry in self.entries:
            if entry.id in seen:
                self.left_out.add(tr("concepts whose id an earlier one has"), entry.name)
            else:
                seen.add(entry.id)
                yield entry

    def cannot_hold(self, *fields: str) -> None:
        """Say which of `fields` the entries have, as the target has no place for them."""
        if lost := [name for name in fields if any(getattr(entry, name) for entry in self.entries)]:
            self.notes.append(tr("this format has no place for: {lost}", lost=", ".join(lost)))

    def csv(self, rows: Iterable[Sequence[object]]) -> bytes:
        """For a program, not a spreadsheet: UTF-8 with no byte order mark, and cells as they are."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for row in rows:
            writer.writerow(row)
            self.records += 1
        return text.getvalue().encode()

    def lines(self, lines: Iterable[str], newline: str = "\n") -> str:
        ended = [line + newline for line in lines]
        self.records += len(ended)
        return "".join(ended)


def entity_label(label: str) -> str:
    """A label as spaCy's users write it."""
    return label.upper().replace("-", "_")
