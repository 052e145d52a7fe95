"""医薬品マスター: each generic name with its brand names, without strengths, dosage forms and makers.

The words at which a product's name ends are in lexicons/words/importing.yaml.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from medrules.edits.entries import make_id
from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import find_table
from medrules.exchange.imports.masters import master_rows
from medrules.exchange.spellings import narrow
from medrules.lexicon.codes import numbered_codes
from medrules.lexicon.model import Concept
from medrules.messages import tr

_GENERIC_MARK = "【般】"
# The first seven digits of 薬価基準コード stand for an ingredient and its route.
_INGREDIENT = 7
_BRACKETS = re.compile(r"「.*?」|\(.*?\)|〔.*?〕|〈.*?〉|\[.*?\]|“.*?”")
_NUMBER = r"\d[\d.,]*(?![\d.,])"
_KATAKANA = re.compile("[ァ-ヶー]{4,}")
# Such a start is often an ordinary word without its form: 赤血球液, 副腎エキス, SPトローチ.
_WEAK = re.compile(r".*[一-鿿]|[A-Za-z・]{2,3}")
_SHORTEST = 2


class _Names:
    def __init__(self, request: Request) -> None:
        forms, before, units, salts, endings, ordinary = (
            _either(request.words(f"import-drug-{name}"))
            for name in ("forms", "form-prefixes", "units", "salts", "endings", "ordinary-words")
        )
        self._leading = re.compile(rf"^(?:{_NUMBER}(?:{units})+ *|(?:{forms})(?:{before})(?=[ァ-ヶ]))+")
        # A form in katakana, such as ゲル, may also be a part of a name, but then more katakana follows.
        form = rf"(?:{before}|(?<![\dB]){_NUMBER}){{0,4}}(?:{forms})(?:(?<![ァ-ー])|(?![ァ-ー])|(?={forms}))"
        self._end = re.compile(
            rf"(?P<form>{form})|(?<![\d.,]){_NUMBER}(?:{units})|:"
            # A bare number is a strength, except in a name such as B12, 5-FU or 30R.
            rf"|(?<![\dB.,-])(?:(?<![A-Za-z])|(?=\d\d)){_NUMBER}(?![\d-]*[A-Z])"
        )
        self._trailing = re.compile(rf"(?:(?<![A-Za-z])(?:{before})|[ ・-])+$")
        self._salt = re.compile(rf"(?:{salts})+$|[A-Z]+$")
        self._complete = re.compile(rf"(?:{endings})$")
        self._ordinary = re.compile(ordinary)

    def stem(self, product: str, known: Container[str] | None = None) -> str:
        """With `known`, a weak start that is not in it keeps its form. Empty if no name is left."""
        text = self._leading.sub("", _BRACKETS.sub("", narrow(product)).strip())
        end = self._end.search(text, _SHORTEST)
        stem = self._trailing.sub("", text[: end.start()] if end else text)
        weak = known is not None and stem not in known and _WEAK.fullmatch(stem)
        if (
            end
            and end["form"]
            and (self._ordinary.fullmatch(stem) or (weak and not self._complete.search(stem)))
        ):
            stem += re.sub(_NUMBER, "", text[len(stem) : end.end()])
        # Two letters are any abbreviation.
        return stem if len(stem) >= _SHORTEST + stem.isascii() and not self._ordinary.fullmatch(stem) else ""

    def base(self, name: str) -> str:
        """A name without its salt or its letters, if a name is then left: 炭酸水素 is no drug."""
        base = self._salt.sub("", name)
        return base if _KATAKANA.fullmatch(base) and not self._ordinary.fullmatch(base) else name


def read(request: Request) -> Dictionary:
    table = find_table(request.paths[0], request.options, "y_*")
    dictionary = Dictionary(table.name)
    names = _Names(request)
    products = []
    for line, cells, *_ in master_rows(table, "Y", dictionary):
        product, wording = cells[34] or cells[4], cells[37].removeprefix(_GENERIC_MARK)
        if not cells[31]:
            dictionary.skip(tr("billing items with no 薬価基準コード"), line)
        elif dictionary.accepts(product + wording, line):
            products.append((line, product, names.stem(wording), cells[31][:_INGREDIENT]))

    known = {generic for _, _, generic, _ in products if generic}
    codes: dict[str, set[str]] = defaultdict(set)
    generics: dict[str, set[str]] = defaultdict(set)
    by_code: dict[str, set[str]] = defaultdict(set)
    for line, product, generic, code in products:
        if not (stem := names.stem(product, known) or generic):
            dictionary.skip(tr("no name is left without the strength and the form"), line)
            continue
        codes[stem].add(code)
        if generic:
            codes[generic].add(code)
            generics[stem].add(generic)
            by_code[code].add(generic)

    members: dict[str, set[str]] = defaultdict(set)
    for stem, stem_codes in codes.items():
        found = generics[stem] or {generic for code in stem_codes for generic in by_code[code]}
        # A brand that is sold with different ingredients stays a concept of its own.
        members[next(iter(found)) if len(found) == 1 and stem not in known else stem].add(stem)
    _add_bases(names, members)
    for name, stems in sorted(members.items()):
        numbered = numbered_codes("yakka7", sorted(code for stem in stems for code in codes[stem]))
        variants = tuple(sorted(stems - {name}))
        dictionary.concepts.append(
            Concept(make_id("ssk-drug", name), name, request.label, variants, numbered)
        )
    return dictionary


def _add_bases(names: _Names, members: dict[str, set[str]]) -> None:
    owners: dict[str, set[str]] = defaultdict(set)
    for name, stems in members.items():
        for stem in stems:
            owners[stem].add(name)
            owners[names.base(stem)].add(name)
    for base, found in owners.items():
        if len(found) == 1:
            members[found.pop()].add(base)


def _either(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(map(narrow, words), key=len, reverse=True))) or "(?!)"
