"""Codes as a user types them: J18, J18.9, I20-I25, ssk=8848176."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError

ICD10 = "icd10"
SHAPES = {
    ICD10: re.compile(r"[A-Z][0-9]{2}(\.?[0-9][0-9a-z]?|-[0-9])?"),
    "ssk": re.compile("[0-9]{7}"),
    "medis": re.compile("[0-9]{8}"),
    "medis-exchange": re.compile("[0-9A-Z]{4}"),
}
# As ICD-10 is printed: J18.9, J18.- for a whole category, and a dagger or an asterisk in a pair of codes.
_PRINTED = re.compile(r"([A-Za-z])(\d\d)(?:\.-|\.?([^\s.]*?))[†*]?")
# T08-1 is a code, so a hyphen makes a range only between two of a kind, or before two digits as in I20-25.
_RANGE = re.compile(r"(.+)(?:\.\.|~)(.+)|([A-Za-z][\w.]*)-([A-Za-z][\w.]*|\d\d[\w.]*)|(\d[\w.]*)-(\d[\w.]*)")
# The signs of a range as an input method gives them, after NFKC.
_SIGNS = "‐–—―−ー〜"
_RANGE_SIGNS = str.maketrans(_SIGNS, "------~")


class CodeRange(NamedTuple):
    """Both ends are prefixes, and both are included."""

    system: str
    low: str
    high: str

    def holds(self, codes: Mapping[str, str]) -> bool:
        held = (normal_code(name, code) for name, code in codes.items() if base_system(name) == self.system)
        return any(self.low <= code and code[: len(self.high)] <= self.high for code in held if code)


def base_system(system: str) -> str:
    """icd10 for icd10-2, which is a second code of that system."""
    name, _, number = system.rpartition("-")
    return name if number.isdigit() and name else system


def normal_code(system: str, code: str) -> str:
    """Codes are kept as the masters write them: half-width, and ICD-10 with no dot. Other systems' stay."""
    code = code.strip()
    if base_system(system) not in SHAPES:
        return code
    narrow = unicodedata.normalize("NFKC", code)
    if base_system(system) != ICD10:
        return narrow
    found = _PRINTED.fullmatch(narrow)
    return found[1].upper() + found[2] + (found[3] or "") if found else code


def numbered_codes(system: str, codes: Iterable[str]) -> dict[str, str]:
    """Several codes of one system, as icd10, icd10-2 and so on."""
    distinct = dict.fromkeys(code for code in codes if code)
    return {system if number == 1 else f"{system}-{number}": code for number, code in enumerate(distinct, 1)}


def by_system(texts: Iterable[str]) -> dict[str, str]:
    """Repeated options of the form `[SYSTEM=]VALUE`."""
    pairs = [parse_code(text) for text in texts]
    return {
        numbered: value
        for system, _ in pairs
        for numbered, value in numbered_codes(
            system, (code for name, code in pairs if name == system)
        ).items()
    }


def is_code(system: str, code: str) -> bool:
    """Whether `code` has the shape of one. In a system of the user's, anything has."""
    shape = SHAPES.get(base_system(system))
    return not shape or bool(shape.fullmatch(normal_code(system, code)))


def is_icd10(code: str) -> bool:
    return is_code(ICD10, code)


def parse_code(text: str) -> tuple[str, str]:
    """`SYSTEM=CODE`, or an ICD-10 code alone."""
    system, equals, code = unicodedata.normalize("NFKC", text).rpartition("=")
    if not code.strip() or (equals and not system.strip()):
        raise MedrulesError(tr("{text!r} is not a code: write J189, or SYSTEM=CODE", text=text))
    return system.strip() or ICD10, code.strip()


def parse_range(text: str) -> CodeRange:
    system, code = parse_code(text)
    found = _RANGE.fullmatch(code.translate(_RANGE_SIGNS).replace(" ", ""))
    ends = [end for end in found.groups() if end] if found else [code, code]
    if system == ICD10 and ends[0][0].isalpha() and ends[1][0].isdigit():
        ends[1] = ends[0][0] + ends[1]
    low, high = (normal_code(system, end[0].upper() + end[1:] if system == ICD10 else end) for end in ends)
    if low[: len(high)] > high:
        raise MedrulesError(tr("the range {text} ends before it starts", text=text))
    return CodeRange(system, low, high)


def code_ranges(text: str) -> tuple[CodeRange, ...]:
    """As in `I50,E10-E14`. A slip is refused, as it would only give an empty list."""
    plain = re.sub(rf"\s*([-~={_SIGNS}]|\.\.)\s*(?=\w)", r"\1", unicodedata.normalize("NFKC", text))
    ranges = tuple(parse_range(word) for word in re.split(r"[,、;\s]+", plain) if word)
    ends = [end for each in ranges if each.system == ICD10 for end in (each.low, each.high)]
    if not ranges or not all(is_icd10(end) or re.fullmatch(r"[A-Z]\d?", end) for end in ends):
        raise MedrulesError(
            tr("{text!r} is not a list of codes: write I50, I50.9, E10-E14 or SYSTEM=CODE", text=text)
        )
    return ranges
