"""From the words in a slot to its value. Numerals are Unicode's; units and eras come from tables."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Final, TypeAlias

from medrules.dsl.fact_clauses import Slot
from medrules.model.results import Mention
from medrules.project.sources import Sources
from medrules.text.characters import NARROW

Value: TypeAlias = str | int | float | date

# The value is the words as their author wrote them, which differs between copies of a folded sentence.
AS_WRITTEN: Final = ""

_ROMAN = [
    tens + ones for tens in ("", "x") for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+"
_NUMERAL_PART = re.compile(rf"{_FIGURE}|.")
_MINUS = ("-", "−")
# From this power of ten on, a numeral multiplies all that stands before it.
_MYRIAD = 10_000
# More is no measurement, and would not fit a table's number column exactly.
_LARGEST = 10**15


def as_written(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def read_number(text: str) -> tuple[Decimal, str] | None:
    """The number that a text starts with, and the rest of the text."""
    sign = -1 if text.startswith(_MINUS) else 1
    text = text.lstrip("".join(_MINUS) + "+ ")
    if text and text in _ROMAN:
        return Decimal(_ROMAN.index(text)), ""
    total = group = Decimal(0)
    digits: Decimal | None = None
    read = 0
    for part in _NUMERAL_PART.findall(text):
        if re.fullmatch(_FIGURE, part):
            if digits is not None:
                break
            digits = Decimal(part.replace(",", ""))
        elif (numeral := unicodedata.numeric(part, -1)) < 0 or numeral % 1:
            break
        elif numeral < 10:
            digits = (digits or Decimal(0)) * 10 + int(numeral)
        elif numeral < _MYRIAD:
            group, digits = group + (1 if digits is None else digits) * int(numeral), None
        else:
            total, group, digits = total + ((group + (digits or 0)) or 1) * int(numeral), Decimal(0), None
        read += len(part)
    return (sign * (total + group + (digits or 0)), text[read:].strip()) if read else None


def _plain(number: Decimal) -> int | float | None:
    if abs(number) >= _LARGEST:
        return None
    return int(number) if number == number.to_integral_value() else float(number)


def _numbers(text: str) -> tuple[list[Decimal], str]:
    """Every number in a text, and what follows the last."""
    numbers, rest = [], ""
    while text:
        if found := None if text.startswith(_MINUS) or text in _ROMAN else read_number(text):
            numbers.append(found[0])
            text = rest = found[1]
        else:
            text = text[1:]
    return numbers, rest


class SlotReader:
    """Call `read` on folded words. It gives None if none of the slot's means can read them."""

    def __init__(self, slot: Slot, sources: Sources) -> None:
        self.means = [word.text for word in slot.means] or ["text"]
        self._key = sources.normaliser.key
        name = slot.table.name if slot.table else ""
        rows = [(word.text, word.text) for word in sources.lists.get(name, ())]
        rows += [(word.text, word.under) for word in reversed(sources.rows.get(name, ()))]
        self._table = {self._narrow(self._key(word)): head for word, head in rows}
        self.read = lru_cache(maxsize=4000)(self._read)

    def of_mention(self, mention: Mention) -> Value | None:
        if (value := self.read(self._key(mention.text))) != AS_WRITTEN:
            return value
        if "concept" in self.means and mention.concept and mention.concept.match != "broader":
            return mention.concept.name
        return as_written(mention.text)

    @staticmethod
    def _narrow(folded: str) -> str:
        return folded.translate(NARROW).strip()

    def _read(self, folded: str) -> Value | None:
        text = self._narrow(folded)
        readers: dict[str, Callable[[str], Value | None]] = {
            "text": self._text,
            "concept": self._text,
            "number": self._number,
            "largest": self._largest,
            "difference": self._difference,
            "date": self._date,
            "roman": self._roman,
            "upper": lambda text: text.upper().replace(" ", ""),
            "lower": lambda text: text.replace(" ", ""),
        }
        return next((value for name in self.means if (value := readers[name](text)) is not None), None)

    def _text(self, text: str) -> str:
        return self._table.get(text) or self._table.get(text.replace(" ", ""), AS_WRITTEN)

    def _factor(self, word: str) -> Decimal | None:
        """The number that heads the word's row."""
        head = read_number(self._table.get(word, ""))
        return head[0] if head and not head[1] else None

    def _number(self, text: str) -> Value | None:
        if (named := self._factor(text)) is not None:
            return _plain(named)
        if (found := read_number(text)) is None:
            return None
        number, unit = found
        factor = self._factor(unit) if unit else 1
        return None if factor is None else _plain(number * factor)

    def _largest(self, text: str) -> Value | None:
        numbers, unit = _numbers(text)
        factor = self._factor(unit) if unit else 1
        return _plain(max(numbers) * factor) if numbers and factor is not None else None

    def _difference(self, text: str) -> Value | None:
        numbers, _ = _numbers(text)
        return _plain(numbers[1] - numbers[0]) if len(numbers) == 2 and numbers[0] < numbers[1] else None

    def _roman(self, text: str) -> str:
        text = self._table.get(text, text).replace(" ", "")
        return re.sub(r"^1?[1-9](?![0-9])", lambda found: _ROMAN[int(found[0])], text).upper()

    def _date(self, text: str) -> date | None:
        """The table gives the year before each era's first. A year with no figure is an era's first."""
        era = max(
            (word for word in self._table if text.startswith(word) and word.isalpha()), key=len, default=""
        )
        numbers, _ = _numbers(text.removeprefix(era).replace(".", " "))
        if era and not read_number(text.removeprefix(era)):
            numbers.insert(0, Decimal(1))
        if len(numbers) != 3 or not (era or numbers[0] > 999):
            return None
        try:
            return date(int(numbers[0] + (self._factor(era) or 0)), int(numbers[1]), int(numbers[2]))
        except (ValueError, OverflowError):
            return None
