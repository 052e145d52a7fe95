"""Tokens from fugashi and unidic-lite, shared between all occurrences of a word."""

import re
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import attrgetter
from pathlib import Path

import fugashi
import unidic_lite

from medrules.text.base_forms import base_form

# MeCab crashes on very long input, so a long sentence is read in overlapping windows.
_WINDOW = 4000
_OVERLAP = 100
_SYMBOL = re.compile(r"([\W_])")
_FORMAT = r"%m\s%phl\t"


class Token:
    """A word as the dictionary knows it. `form` and `base` are empty unless it inflects."""

    __slots__ = ("base", "form", "length", "pos", "surface")

    def __init__(self, surface: str, pos: str, form: str = "", base: str = "") -> None:
        self.surface = surface
        self.length = len(surface)
        self.pos = pos
        self.form = form
        self.base = base

    def __repr__(self) -> str:
        return f"{self.surface}/{self.pos}"


# A sentence's tokens stand between START and END. Nothing matches GUARD, which closes the list and is also
# what index -1 gives, so a scan in either direction stops without a bounds check.
START = Token("", "start")
END = Token("", "end")
GUARD = Token("", "")

_length = attrgetter("length")


@cache
def _tags() -> dict[str, tuple[str, str]]:
    """Part of speech and inflected form, by MeCab's left context id."""
    tags = {}
    for line in Path(unidic_lite.DICDIR, "left-id.def").read_text(encoding="utf-8").splitlines():
        number, features = line.split(" ", 1)
        fields = features.split(",", 6)
        tags[number] = ("-".join(fields[:4]).replace("-*", ""), fields[5].replace("*", ""))
    return tags


@cache
def known_tags() -> frozenset[tuple[str, str]]:
    """Each pair of a part of speech and an inflected form that a token can have."""
    return frozenset(_tags().values())


def _with_parents(tags: set[str]) -> frozenset[str]:
    return frozenset(tag.rsplit("-", cut)[0] for tag in tags if tag for cut in range(4))


@cache
def known_parts_of_speech() -> frozenset[str]:
    return _with_parents({pos for pos, _ in _tags().values()} - {"BOS/EOS"})


@cache
def known_forms() -> frozenset[str]:
    return _with_parents({form for _, form in _tags().values()})


@cache
def _tagger(options: str) -> fugashi.GenericTagger:
    """One for the whole process, since fugashi never gives back a tagger's 250 MB of mapped files."""
    folder = Path(unidic_lite.DICDIR).as_posix()
    return fugashi.GenericTagger(f'-r "{folder}/mecabrc" -d "{folder}" -O "" -B "" -E "" {options}')


def _lattice() -> fugashi.GenericTagger:
    return _tagger(f'-a -F "{_FORMAT}" -U "{_FORMAT}"')


def readings(word: str) -> list[Token]:
    """Every single token that the folded `word` can be, in any sentence."""
    nodes = (node.rpartition(" ") for node in _lattice().parse(word[:_WINDOW]).split("\t"))
    return [Token(word, *_tags()[tag]) for surface, _, tag in nodes if surface and surface == word]


class _Vocabulary(dict[str, Token]):
    """Tokens by MeCab's output for them."""

    def __missing__(self, output: str) -> Token:
        surface, _, tag = output.rpartition(" ")
        pos, form = _tags()[tag]
        token = self[output] = Token(surface, pos, form, base_form(surface, int(tag)) if form else "")
        if len(surface) > 1 and _SYMBOL.search(surface):
            # MeCab glues runs of symbols into one unknown word. A wrong total length exposes that at no cost.
            token.length = 0
        return token


class Tokenizer:
    def __init__(self) -> None:
        self._parse = _tagger(f'-F "{_FORMAT}" -U "{_FORMAT}"').parse
        self.vocabulary = _Vocabulary()

    def many(self, sentences: Sequence[str]) -> list[tuple[list[Token], Sequence[int]]]:
        """The tokens of each folded sentence, and bounds: token i is `sentence[bounds[i]:bounds[i + 1]]`."""
        outputs = [self._parse(sentence[:_WINDOW]) for sentence in sentences]
        known = self.vocabulary.__getitem__
        results = []
        for sentence, output in zip(sentences, outputs, strict=True):
            tokens = [START, *map(known, output.split("\t")), END, GUARD]
            bounds: Sequence[int] = [0, *accumulate(map(_length, tokens))]
            if bounds[-1] != len(sentence):
                tokens = [START, *self._read_carefully(sentence), END, GUARD]
                # For a very long sentence, a list of offsets would take ten times the memory.
                bounds = array("i", accumulate(map(_length, tokens), initial=0))
            results.append((tokens, bounds))
        return results

    def _read_carefully(self, sentence: str) -> list[Token]:
        tokens = []
        done = 0
        while done < len(sentence):
            window = sentence[done : done + _WINDOW]
            enough = done + (len(window) if done + _WINDOW >= len(sentence) else _WINDOW - _OVERLAP)
            for output in self._parse(_SYMBOL.sub(r" \1 ", window)).split("\t"):
                tokens.append(self.vocabulary[output])
                done += tokens[-1].length
                if done >= enough:
                    break
            assert done >= enough, "the tokenizer dropped text"
        return tokens
