"""医薬品マスター: each generic name with its brand names, without strengths, dosage forms and makers.

The words at which a product's name ends are in lexicons/words/importing.yaml.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from medrules.exchange.imports.base import Dictionary, Request, make_id, numbered_codes
from medrules.exchange.imports.files import find_table
from medrules.exchange.imports.masters import master_rows
from medrules.exchange.spellings import narrow
from medrules.lexicon.model import Concept

_GENERIC_MARK = "【般】"
# The first seven digits of 薬価基準コード stand for an ingredient and its route.
_INGREDIENT = 7
_BRACKETS = re.compile(r"「.*?」|\(.*?\)|〔.*?〕|〈.*?〉|\[.*?\]|“.*?”")
_NUMBER = r"\d[\d.,]*"
_KATAKANA = re.compile("[ァ-ヶー]{4,}")
_SHORTEST = 2


class _Names:
    def __init__(self, request: Request) -> None:
        forms, before, units, salts = (
            _either(request.words(f"import-drug-{name}"))
            for name in ("forms", "form-prefixes", "units", "salts")
        )
        self._leading = re.compile(rf"^(?:{_NUMBER}(?:{units})+ *)+")
        # A form in katakana, such as ゲル, may also be a part of a name, but then more katakana follows.
        form = rf"(?:{before}|{_NUMBER})*(?:{forms})(?:(?<![ァ-ヶー])|(?![ァ-ヶー])|(?={forms}))"
        self._end = re.compile(
            rf"{form}|(?<![\d.,]){_NUMBER}(?:{units})|(?<![\dA-Za-z.,-]){_NUMBER}(?![\d-]*[A-Z])|:"
        )
        self._trailing = re.compile(rf"(?:(?<![A-Za-z])(?:{before})|[ ・-])+$")
        self._salt = re.compile(rf"(?:{salts})+$")

    def stem(self, product: str) -> str:
        text = self._leading.sub("", _BRACKETS.sub("", narrow(product)).strip())
        end = self._end.search(text, _SHORTEST)
        stem = self._trailing.sub("", text[: end.start()] if end else text)
        return stem if len(stem) >= _SHORTEST else ""

    def without_salt(self, name: str) -> str:
        """Only an ingredient's own name is left whole by this: 炭酸水素 is no drug."""
        base = self._salt.sub("", name)
        return base if _KATAKANA.fullmatch(base) else name


def read(request: Request) -> Dictionary:
    table = find_table(request.paths[0], request.options, "y_*")
    dictionary = Dictionary(table.name)
    names = _Names(request)
    codes: dict[str, set[str]] = defaultdict(set)
    generics: dict[str, set[str]] = defaultdict(set)
    by_code: dict[str, set[str]] = defaultdict(set)
    for line, cells, _ in master_rows(table, "Y", dictionary):
        if not cells[31]:
            dictionary.skip("billing items with no 薬価基準コード", line)
        elif not (stem := names.stem(cells[34] or cells[4])):
            dictionary.skip("no name is left without the strength and the form", line)
        elif dictionary.accepts(stem, line):
            code = cells[31][:_INGREDIENT]
            codes[stem].add(code)
            if (generic := names.stem(cells[37].removeprefix(_GENERIC_MARK))) and dictionary.accepts(
                generic, line
            ):
                generics[stem].add(generic)
                by_code[code].add(generic)

    known = {generic for found in generics.values() for generic in found}
    members: dict[str, set[str]] = {generic: set() for generic in known}
    for stem in codes:
        found = generics[stem] or {generic for code in codes[stem] for generic in by_code[code]}
        # A brand that is sold with different ingredients stays a concept of its own.
        name = next(iter(found)) if len(found) == 1 and stem not in known else stem
        members.setdefault(name, set()).add(stem)
    bases: dict[str, set[str]] = defaultdict(set)
    for name, stems in members.items():
        for spelling in (name, *stems):
            bases[names.without_salt(spelling)].add(name)
    for base, owners in bases.items():
        if len(owners) == 1:
            members[next(iter(owners))].add(base)
    ingredients: dict[str, set[str]] = defaultdict(set)
    for code, found in by_code.items():
        for generic in found:
            ingredients[generic].add(code)
    for name, stems in sorted(members.items()):
        own = ingredients[name].union(*(codes.get(stem, ()) for stem in stems))
        variants = tuple(sorted(stems - {name}))
        concept = Concept(
            make_id("ssk-drug", name), name, request.label, variants, numbered_codes("yakka7", sorted(own))
        )
        dictionary.concepts.append(concept)
    return dictionary


def _either(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(map(narrow, words), key=len, reverse=True))) or "(?!)"
