"""What a dictionary's cell holds: a value, a sign that it has none, or codes.

The signs are word lists in lexicons/words/importing.yaml.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import Table
from medrules.exchange.imports.masters import restored_code
from medrules.lexicon.codes import ICD10, base_system, is_code, normal_code, numbered_codes

_SEPARATOR = re.compile(r"[;；,，、/／|\n]")
# A system of the user's may have commas and slashes in its codes.
_PLAIN_SEPARATOR = re.compile(r"[;；\n]")
_HYPHENS = str.maketrans("−‐‑–—―ー", "-------")
_CODE_LENGTHS = {"ssk": 7, "medis-exchange": 4}


class CellReader:
    def __init__(self, request: Request, table: Table, dictionary: Dictionary) -> None:
        self._table = table
        self._dictionary = dictionary
        self._read: dict[tuple[str, str], list[str]] = {}
        self._rejections = set(map(_plain, request.words("import-rejected")))
        self._blanks = self._rejections | {"", *map(_plain, request.words("import-no-value"))}

    def is_blank(self, text: str) -> bool:
        return _plain(text) in self._blanks

    def value(self, text: str) -> str:
        return "" if self.is_blank(text) else text

    def is_rejected(self, text: str) -> bool:
        """Whether the cell says only that the publisher found no disease in the row: `-1`, or `-1,-1`."""
        return all(_plain(part) in self._rejections for part in _SEPARATOR.split(text))

    def has_several_names(self, name: str, code_cells: Iterable[str]) -> bool:
        """A name such as 47,XXY has a comma too, so one counts only beside a list of codes or a blank."""
        parts = _SEPARATOR.split(name)
        return len(parts) > 1 and (
            bool(_PLAIN_SEPARATOR.search(name))
            or any(map(self.is_blank, parts))
            or any(len(_SEPARATOR.split(text)) == len(parts) for text in code_cells)
        )

    def codes(self, cells: Mapping[str, str], line: int) -> dict[str, str]:
        """The codes in a row's cells, which are keyed by system."""
        found: dict[str, list[str]] = {}
        for system, text in cells.items():
            if text:
                found.setdefault(base_system(system), []).extend(
                    self._listed(base_system(system), text, line)
                )
        return {
            numbered: code
            for system, codes in found.items()
            for numbered, code in numbered_codes(system, codes).items()
        }

    def restored(self, system: str, code: str, line: int) -> str:
        return restored_code(self._table, line, code, _CODE_LENGTHS.get(system, 0))

    def _listed(self, system: str, text: str, line: int) -> list[str]:
        """All or nothing, since a part of `I20 - I25` or `J18,9` is not what the cell means."""
        if (system, text) in self._read:
            return self._read[system, text]
        separator = _SEPARATOR if system == ICD10 else _PLAIN_SEPARATOR
        parts = [] if self.is_blank(text) else separator.split(text)
        parts = [part for part in parts if not self.is_blank(part)]
        if system == ICD10:
            parts = [word for part in parts for word in part.split()]
        codes = [self.restored(system, normal_code(system, part), line) for part in parts]
        if codes and all(is_code(system, code) for code in codes):
            self._read[system, text] = codes
            return codes
        self._dictionary.skip_code(system, line)
        return []


@lru_cache(maxsize=2**16)  # Names, codes and levels recur in most rows.
def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().translate(_HYPHENS).casefold()
