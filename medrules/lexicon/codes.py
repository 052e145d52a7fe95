"""Codes as a user types them: J18, J18.9, I20-I25, ssk=8848176."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from medrules.model.diagnostics import MedrulesError

ICD10 = "icd10"
_ICD10 = re.compile(r"[A-Z]\d\d\d{0,3}(-\d|[a-z])?")
_DOTTED = re.compile(r"([A-Za-z])(\d\d)\.?(\S*)")
# T08-1 is a code, so a hyphen makes a range only between two of a kind.
_RANGE = re.compile(r"(.+)(?:\.\.|~)(.+)|([A-Za-z][\w.]*)[-‐–]([A-Za-z][\w.]*)|(\d[\w.]*)[-‐–](\d[\w.]*)")


class CodeRange(NamedTuple):
    """Both ends are prefixes, and both are included."""

    system: str
    low: str
    high: str

    def holds(self, codes: Mapping[str, str]) -> bool:
        own = (
            normal_code(self.system, it) for system, it in codes.items() if base_system(system) == self.system
        )
        return any(self.low <= code and code[: len(self.high)] <= self.high for code in own if code)


def base_system(system: str) -> str:
    """icd10 for icd10-2, which is a second code of that system."""
    name, _, number = system.rpartition("-")
    return name if number.isdigit() and name else system


def normal_code(system: str, code: str) -> str:
    """ICD-10 is kept as the masters write it: half-width and with no dot. Other codes stay as they are."""
    code = code.strip()
    if base_system(system) == ICD10 and (found := _DOTTED.fullmatch(unicodedata.normalize("NFKC", code))):
        return found[1].upper() + found[2] + found[3]
    return code


def numbered_codes(system: str, codes: Iterable[str]) -> dict[str, str]:
    """Several codes of one system, as icd10, icd10-2 and so on."""
    distinct = dict.fromkeys(code for code in codes if code)
    return {system if number == 1 else f"{system}-{number}": code for number, code in enumerate(distinct, 1)}


def by_system(texts: Iterable[str]) -> dict[str, str]:
    """Repeated options of the form `[SYSTEM=]VALUE`."""
    pairs = [parse_code(text) for text in texts]
    groups = (numbered_codes(system, (it for own, it in pairs if own == system)) for system, _ in pairs)
    return {system: value for group in groups for system, value in group.items()}


def is_icd10(code: str) -> bool:
    """Whether `code` has the shape of one."""
    return bool(_ICD10.fullmatch(normal_code(ICD10, code)))


def parse_code(text: str) -> tuple[str, str]:
    """`SYSTEM=CODE`, or an ICD-10 code alone."""
    system, equals, code = unicodedata.normalize("NFKC", text).rpartition("=")
    if not code.strip() or (equals and not system.strip()):
        raise MedrulesError(f"{text!r} is not a code: write J189, or SYSTEM=CODE")
    return system.strip() or ICD10, code.strip()


def parse_range(text: str) -> CodeRange:
    system, code = parse_code(text)
    found = _RANGE.fullmatch(code.replace(" ", ""))
    ends = [end for end in found.groups() if end] if found else [code, code]
    low, high = (normal_code(system, end[0].upper() + end[1:] if system == ICD10 else end) for end in ends)
    if low[: len(high)] > high:
        raise MedrulesError(f"the range {text} ends before it starts")
    return CodeRange(system, low, high)
