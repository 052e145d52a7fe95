"""What one note says about the criteria of some conditions."""

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from msgspec import Struct
from rapidfuzz import fuzz, process

from medrules.lexicon.codes import CodeRange, base_system
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.results import DISEASE
from medrules.project.sources import Sources
from medrules.study.conditions import Condition, Criterion, SlotTest, criteria
from medrules.study.notes import Note
from medrules.study.saved import Fact, Finding, Slot

# How a mention bears on a criterion, if it does not simply meet it.
UNCODED, UNSPECIFIC, OTHER_CODE = "uncoded", "unspecific", "other-code"
# It meets the criterion by its name, although its own code lies elsewhere.
RELATED_CODE = "related-code"
# The rule of this name denies a finding that has ended, and so says that there was one.
RESOLVED = "resolved"
_LEAST_SIMILARITY = 80
# PA is as similar to PAF as a misspelling is to a long name.
_SHORTEST_LATIN_MISSPELLING = 6
_MOST_REMEMBERED = 100_000
_AROUND = 120
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Hit(Struct, frozen=True, array_like=True, gc=False):
    """`criterion` counts through all the conditions, and `note` tells notes apart even if ids repeat.

    `name` is the concept's. It is empty in a denial that does not dispute the diagnosis itself.
    """

    criterion: int
    note: int
    note_id: str
    day: date | None
    modality: str
    doubt: str
    name: str
    before: str
    text: str
    after: str
    is_related: bool = False


class Selector:
    """Picks the hits out of notes.

    `outside` counts the findings with similar names but other codes, by criterion, bearing, code and name.
    """

    def __init__(self, conditions: Sequence[Condition], sources: Sources) -> None:
        self.conditions = conditions
        self.criteria = [criterion for each in conditions for criterion in criteria(each.clause)]
        self.outside: Counter[tuple[int, str, str, str]] = Counter()
        self._key = sources.normaliser.key
        self._sentence_end = re.compile(f"[\r\n{re.escape(''.join(sources.normaliser.sentence_ends))}]")
        concepts = [concept for lexicon in sources.lexicons for concept in lexicon.concepts if concept.codes]
        # For each criterion, the terms that have its codes, with those codes.
        self.terms = [
            {
                self._key(surface): concept.codes
                for concept in (concepts if criterion.codes else ())
                if any(codes.holds(concept.codes) for codes in criterion.codes)
                for surface in concept.surfaces
            }
            for criterion in self.criteria
        ]
        self._prefixes, self._suffixes = (
            ["", *(self._key(word.text) for word in sources.lists.get(name, ()))]
            for name in ("cohort-prefixes", "cohort-suffixes")
        )
        self._on_facts = [(number, each) for number, each in enumerate(self.criteria) if each.fact]
        self._known: dict[object, list[tuple[int, str]]] = {}

    def hits(self, note: Note, number: int) -> Iterator[Hit]:
        result = note.result
        for finding in result.mentions:
            for index, bearing in self._bearings(finding):
                criterion, concept = self.criteria[index], finding.concept
                if criterion.sections and finding.section not in criterion.sections:
                    continue
                if bearing in (RELATED_CODE, OTHER_CODE) and concept and finding.modality == "positive":
                    code = concept.codes.get(criterion.codes[0].system, "")
                    self.outside[index, bearing, code, concept.name] += 1
                elif bearing == OTHER_CODE:
                    continue
                is_related = bearing == RELATED_CODE
                doubt = "" if is_related else bearing
                if not doubt and finding.modality == "negation" and RESOLVED in finding.rules:
                    doubt = RESOLVED
                place, quote = (index, number, result.id, note.day), self._quote(note, finding)
                yield Hit(*place, finding.modality, doubt, _name(finding), *quote, is_related)
        for index, criterion in self._on_facts:
            if result.facts is None:
                raise MedrulesError(
                    tr("these results have no facts: save them as JSONL with `extract --profile full`")
                )
            for fact in result.facts:
                if fact.type == criterion.fact and all(_passes(test, fact) for test in criterion.where):
                    place = index, number, result.id, note.day
                    yield Hit(*place, fact.modality, "", "", *self._quote(note, fact))

    def _bearings(self, finding: Finding) -> list[tuple[int, str]]:
        concept = finding.concept
        key = finding.text, finding.label, concept and (concept.name, *concept.codes.items())
        if (known := self._known.get(key)) is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            each = (
                (index, self._bearing(finding, criterion, self.terms[index]))
                for index, criterion in enumerate(self.criteria)
                if criterion.codes
            )
            known = self._known[key] = [(index, doubt) for index, doubt in each if doubt is not None]
        return known

    def _bearing(
        self, finding: Finding, criterion: Criterion, terms: dict[str, dict[str, str]]
    ) -> str | None:
        """Empty if the finding has one of the codes, and None if it has nothing to do with them."""
        codes = finding.concept.codes if finding.concept else {}
        if any(each.holds(codes) for each in criterion.codes):
            return ""
        if finding.label != DISEASE:
            return None
        wording = self._key(finding.text)
        name = self._key(finding.concept.name) if finding.concept else wording
        if self.is_related(name, criterion):
            return RELATED_CODE
        # An abbreviation such as DM stands inside many other words.
        contains = any(
            term in wording or term in name for term in terms if len(term) > 1 and not term.isascii()
        )
        systems = {each.system for each in criterion.codes}.intersection(map(base_system, codes))
        if not systems:
            is_head = any(term[1:] == name for term in terms if len(term) > 2 and not term.isascii())
            return UNCODED if contains or is_head or _is_misspelt(wording, terms) else None
        # 糖尿病 (E14) may be 2型糖尿病 (E11), but 高血圧症 (I10) is no vaguer word for 肺高血圧症 (I27).
        for term, its_codes in terms.items():
            if term.endswith(name) and any(_is_near(codes, its_codes, each) for each in criterion.codes):
                return UNSPECIFIC
        return OTHER_CODE if contains else None

    def is_related(self, name: str, criterion: Criterion) -> bool:
        """Whether `name` is a term of the criterion with listed words before or after it."""
        key, terms = self._key(name), self.terms[self.criteria.index(criterion)]
        cores = {
            key.removeprefix(start).removesuffix(end) for start in self._prefixes for end in self._suffixes
        }
        return any(core in terms for core in cores - {key})

    def _quote(self, note: Note, span: Finding | Fact) -> tuple[str, str, str]:
        """The sentence in three parts, of which the second is the span."""
        text = note.result.text
        if text is not None:
            before = self._sentence_end.split(text[max(span.start - _AROUND, 0) : span.start])[-1]
            end = self._sentence_end.search(text, span.end, span.end + _AROUND)
            after = text[span.end : end.end() if end else span.end + _AROUND]
            return before.lstrip(), text[span.start : span.end], after.rstrip()
        if isinstance(span, Fact):
            return "", " ".join(slot.text for slot in span.slots.values() if slot.text), ""
        before, found, after = span.sentence.partition(span.text)
        return (before[-_AROUND:], found, after[:_AROUND]) if found else ("", span.text, "")


def _is_misspelt(wording: str, terms: Iterable[str]) -> bool:
    if wording.isascii() and len(wording) < _SHORTEST_LATIN_MISSPELLING:
        return False
    return bool(process.extractOne(wording, list(terms), scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY))


def _is_near(codes: dict[str, str], others: dict[str, str], wanted: CodeRange) -> bool:
    """Only the code that was asked for counts: 慢性腎臓病 is no vaguer word for diabetes."""
    start = codes.get(wanted.system, "?")[:2]
    return any(code.startswith(start) and wanted.holds({system: code}) for system, code in others.items())


def _name(finding: Finding) -> str:
    """心不全症状なし denies less than its concept."""
    concept = finding.concept
    if not concept:
        return ""
    is_partial = concept.match in ("core", "broader")
    return "" if finding.modality == "negation" and is_partial else concept.name


def _passes(test: SlotTest, fact: Fact) -> bool:
    slot = fact.slots.get(test.slot)
    if slot is None:
        return False
    if test.operator == "=":
        written = {_plain(value) for value in (slot.value, slot.text) if value is not None}
        return not written.isdisjoint(map(_plain, test.values))
    if not isinstance(slot.value, int | float):
        return False
    limit = float(test.values[0])
    # A bound, as in EF<40, passes only if every value within it would.
    bound = str(fact.slots.get("comparator", Slot("")).value) if test.slot == "value" else ""
    if bound in _COMPARISONS and (bound[0] != test.operator[0] or (slot.value == limit and len(bound) == 1)):
        return bound[0] == test.operator[0]
    return bool(_COMPARISONS[test.operator](slot.value, limit))


def _plain(value: object) -> str:
    return unicodedata.normalize("NFKC", f"{value:g}" if isinstance(value, float) else str(value)).casefold()
