"""Folding whole texts, so that one key matches every spelling of a word."""

import re
import unicodedata
from collections.abc import Iterator

from medrules.model.folding import Folding, WordEdges
from medrules.text.characters import SPACE, CharacterTable, fold_cluster
from medrules.text.edges import Edges
from medrules.text.offsets import Edit, OffsetMap, rewrite

_LOOK_AROUND = 200


class Folded:
    __slots__ = ("_maps", "original", "text")

    def __init__(self, original: str, text: str, maps: list[OffsetMap]) -> None:
        self.original = original
        self.text = text
        self._maps = maps

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the folded text stands in the original."""
        for offsets in self._maps:
            start, end = offsets.span(start, end)
        return start, end


class Normaliser:
    def __init__(self, folding: Folding) -> None:
        singles: dict[str, str] = {}
        longer = []
        for variant in folding.variants:
            for spelling in variant.spellings:
                key, to = fold_cluster(spelling), fold_cluster(variant.to)
                one_to_one = len(spelling) == len(variant.to) == len(key) == len(to) == 1
                if one_to_one and not (variant.not_after or variant.not_before):
                    singles.setdefault(key, to)
                else:
                    longer.append((spelling, variant))
        self._table = CharacterTable(singles)
        self.sentence_ends = self.characters(folding.sentence_ends)
        self.edges = Edges(folding.word_edges or WordEdges("", ()), self._set)
        self._keep_case: dict[str, set[str]] = {}
        for word in folding.keep_case:
            self._keep_case.setdefault(self.characters(word), set()).add(unicodedata.normalize("NFKC", word))

        # Every branch starts with a literal, which lets `re` skip quickly between candidates.
        self._replacements: dict[str, str] = {}
        branches = []
        for spelling, variant in sorted(longer, key=lambda pair: -len(pair[0])):
            if (word := self.characters(spelling)) and word not in self._replacements:
                self._replacements[word] = self.characters(variant.to)
                branches.append(self._guarded(word, variant.not_after, variant.not_before))
        branches += [self._guarded(word, "a-z", "a-z") for word in self._keep_case if word]
        branches.append(f"{SPACE}{SPACE}+")
        self._wrapping = folding.wrapping
        if wrapping := folding.wrapping:
            ends = re.escape(self.sentence_ends)
            opens, goes_on = self._set(wrapping.ends_with), self._set(wrapping.starts_with)
            long_line = rf"[^\n]{{{wrapping.prose_width}}}"
            # `_is_wrap` decides. These spare it the short lines of a chart.
            for newline, closed in ((r"\r\n", rf"[{ends}\n]"), (r"\n", rf"[{ends}\r\n]")):
                likely = rf"(?<={opens}{newline})|(?={goes_on})|(?<={long_line}{newline})"
                branches.append(rf"{newline}(?<!{closed}{newline})(?:{likely})")
            self._open_line = re.compile(opens)
            self._continuation = re.compile(goes_on)
            self._prose = re.compile(rf"[^\r\n{ends}]*{self._set(wrapping.prose_ends)}[{ends}\0]")
        self._words = re.compile("|".join(branches))

    def __call__(self, original: str) -> Folded:
        text, first = self._by_character(original)
        text, second = rewrite(text, self._by_word(text, original, first))
        return Folded(original, text, [offsets for offsets in (second, first) if offsets])

    def key(self, word: str) -> str:
        """The form under which a lexicon term or a rule's word is matched."""
        text = self._table.translate(word)
        return self(word).text if "\0" in text or self._words.search(text) else text

    def characters(self, text: str) -> str:
        """Fold character by character, leaving the spellings of whole words alone."""
        return self._by_character(text)[0]

    def _by_character(self, original: str) -> tuple[str, OffsetMap | None]:
        text = self._table.translate(original)
        if "\0" not in text:
            return text, None
        return rewrite(text, self._table.irregular(original, text))

    def _by_word(self, text: str, original: str, offsets: OffsetMap | None) -> Iterator[Edit]:
        for found in self._words.finditer(text):
            start, end = found.span()
            word = found[0]
            if word in self._replacements:
                yield start, end, self._replacements[word]
            elif word in self._keep_case:
                written = original[slice(*offsets.span(start, end))] if offsets else original[start:end]
                if unicodedata.normalize("NFKC", written) in self._keep_case[word]:
                    yield start, end, word.upper()
            elif word[0] == SPACE:
                yield start, end, SPACE
            elif self._is_wrap(text, start, end):
                yield start, end, ""

    def _is_wrap(self, text: str, start: int, end: int) -> bool:
        assert self._wrapping
        line = text[max(start - _LOOK_AROUND, 0) : start].rpartition("\n")[2]
        if len(line) < max(self._wrapping.width, 1) or text[end : end + 1] in "\r\n":
            return False
        if self._open_line.match(text, start - 1) or self._continuation.match(text, end):
            return True
        running = len(line) >= self._wrapping.prose_width and self._open_line.search(line)
        return bool(running and self._prose.match(text, end, end + _LOOK_AROUND))

    def _guarded(self, word: str, not_after: str, not_before: str) -> str:
        literal = re.escape(word)
        behind = f"(?<!{self._set(not_after)}{literal})" if not_after else ""
        return literal + behind + (f"(?!{self._set(not_before)})" if not_before else "")

    def _set(self, characters: str) -> str:
        """A regex class from a set such as "ァ-ヶー". NUL, which no folded text has, keeps it valid."""
        ranges = re.findall(r"(.)-(.)|(.)", characters)
        parts = (
            "-".join(map(re.escape, sorted((low, high)))) if low else re.escape(self.characters(single))
            for low, high, single in ranges
        )
        return f"[\0{''.join(parts)}]"
