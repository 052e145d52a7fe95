"""Tokens from fugashi and unidic-lite, shared between all occurrences of a word."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from operator import attrgetter
from pathlib import Path
from threading import Lock

import fugashi
import unidic_lite

# MeCab crashes on very long input, so a long sentence is read in overlapping windows.
_WINDOW = 4000
_OVERLAP = 100
_SYMBOL = re.compile(r"([\W_])")
_WRITTEN_BASE = 10
_FORMAT = r"%m\s%phl\t"
# A tagger's nodes last only until its next call, which another thread could make.
_NODES = Lock()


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
    """Tokens by MeCab's output for them. `text` is what that output came from."""

    def __init__(self, tagger: fugashi.GenericTagger) -> None:
        self._tagger = tagger
        self.text = ""

    def __missing__(self, output: str) -> Token:
        surface, _, tag = output.rpartition(" ")
        pos, form = _tags()[tag]
        token = self[output] = Token(surface, pos, form, self._base(output) if form else "")
        if len(surface) > 1 and _SYMBOL.search(surface):
            # MeCab glues runs of symbols into one unknown word. A wrong total length exposes that at no cost.
            token.length = 0
        return token

    def _base(self, output: str) -> str:
        # Printing the dictionary form of every token would double the tokenizer's time. Asking once per
        # distinct word is enough: of entries with one surface and tag, MeCab always takes the same.
        index = self._tagger.parse(self.text).split("\t").index(output)
        return str(self._tagger(self.text)[index].feature_raw.split(",")[_WRITTEN_BASE])


class Tokenizer:
    def __init__(self) -> None:
        tagger = _tagger(f'-F "{_FORMAT}" -U "{_FORMAT}"')
        self._parse = tagger.parse
        self.vocabulary = _Vocabulary(tagger)

    def many(self, sentences: Sequence[str]) -> list[tuple[list[Token], list[int]]]:
        """The tokens of each folded sentence, and bounds: token i is `sentence[bounds[i]:bounds[i + 1]]`."""
        with _NODES:
            return self._many(sentences)

    def _many(self, sentences: Sequence[str]) -> list[tuple[list[Token], list[int]]]:
        outputs = [self._parse(sentence[:_WINDOW]) for sentence in sentences]
        known = self.vocabulary.__getitem__
        results = []
        for sentence, output in zip(sentences, outputs, strict=True):
            self.vocabulary.text = sentence[:_WINDOW]
            tokens = [START, *map(known, output.split("\t")), END, GUARD]
            bounds = [0, *accumulate(map(_length, tokens))]
            if bounds[-1] != len(sentence):
                tokens = [START, *self._read_carefully(sentence), END, GUARD]
                bounds = [0, *accumulate(map(_length, tokens))]
            results.append((tokens, bounds))
        return results

    def _read_carefully(self, sentence: str) -> list[Token]:
        tokens = []
        done = 0
        while done < len(sentence):
            window = sentence[done : done + _WINDOW]
            enough = done + (len(window) if done + _WINDOW >= len(sentence) else _WINDOW - _OVERLAP)
            self.vocabulary.text = _SYMBOL.sub(r" \1 ", window)
            for output in self._parse(self.vocabulary.text).split("\t"):
                tokens.append(self.vocabulary[output])
                done += tokens[-1].length
                if done >= enough:
                    break
            assert done >= enough, "the tokenizer dropped text"
        return tokens
