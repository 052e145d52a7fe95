"""Tokens from fugashi and unidic-lite, shared between all occurrences of a word."""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from operator import attrgetter
from pathlib import Path
from threading import Lock
from typing import TypeAlias

import fugashi
import unidic_lite

# MeCab crashes on very long input, so a long sentence is read in overlapping windows.
_WINDOW = 4000
_OVERLAP = 100
_SYMBOL = re.compile(r"([\W_])")
_FORMAT = r"%m\s%phl\t"
_WRITTEN_BASE = 10
_KANA = 17
_MOST_WORDS = 100_000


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
# Tokens by MeCab's output for them. MeCab serves one thread at a time.
_vocabulary: dict[str, Token] = {}
_lock = Lock()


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


def _best_path() -> fugashi.GenericTagger:
    return _tagger(f'-F "{_FORMAT}" -U "{_FORMAT}"')


def _lattice() -> fugashi.GenericTagger:
    return _tagger(f'-a -F "{_FORMAT}" -U "{_FORMAT}"')


def readings(word: str) -> list[Token]:
    """Every single token that the folded `word` can be, in any sentence."""
    with _lock:
        nodes = [node.rpartition(" ") for node in _lattice().parse(word[:_WINDOW]).split("\t")]
    return [Token(word, *_tags()[tag]) for surface, _, tag in nodes if surface and surface == word]


def pronunciations(word: str, most: int = 1) -> set[str]:
    """Up to `most` ways to read a short, folded word, in katakana. One with an unknown token is left out."""
    with _lock:
        paths = _best_path().nbestToNodeList(word, most)
        sounds = [[node.feature_raw.split(",")[_KANA : _KANA + 1] for node in path] for path in paths]
    return {"".join(kana for [kana] in path) for path in sounds if all(path)}


# Tokens and their bounds: token i is `text[bounds[i]:bounds[i + 1]]`.
Tokenized: TypeAlias = tuple[list[Token], Sequence[int]]


def tokenize(sentences: Sequence[str]) -> list[Tokenized]:
    """The tokens of each folded sentence. Many at once are faster than one by one."""
    with _lock:
        if len(_vocabulary) > _MOST_WORDS:
            _vocabulary.clear()
        parse = _best_path().parse
        outputs = [parse(sentence[:_WINDOW]) for sentence in sentences]
        return list(map(_tokenized, sentences, outputs))


def tokenize_cut(sentence: str, cuts: Iterable[int]) -> Tokenized:
    """The tokens of a folded sentence, with a boundary at each of these offsets."""
    edges = [0, *sorted(cuts), len(sentence)]
    # MeCab ends a token at an ASCII space, and weighs the tokens on its two sides as neighbours all the same.
    spaced = " ".join(sentence[start:end] for start, end in pairwise(edges))
    with _lock:
        return _tokenized(spaced, _best_path().parse(spaced[:_WINDOW]), len(edges) - 2)


def _tokenized(sentence: str, output: str, spaces: int = 0) -> Tokenized:
    tokens = [START, *_tokens(sentence[:_WINDOW], output), END, GUARD]
    bounds = [0, *accumulate(map(_length, tokens))]
    if bounds[-1] == len(sentence) - spaces:
        return tokens, bounds
    tokens = [START, *_read_carefully(sentence), END, GUARD]
    # For a very long sentence, a list of offsets would take ten times the memory.
    return tokens, array("i", accumulate(map(_length, tokens), initial=0))


def _tokens(text: str, output: str) -> list[Token]:
    words = output.split("\t")
    try:
        return list(map(_vocabulary.__getitem__, words))
    except KeyError:
        for index, word in enumerate(words):
            if word not in _vocabulary:
                _vocabulary[word] = _new_token(word, text, index)
        return list(map(_vocabulary.__getitem__, words))


def _new_token(word: str, text: str, index: int) -> Token:
    surface, _, tag = word.rpartition(" ")
    pos, form = _tags()[tag]
    # Printing every token's dictionary form would double MeCab's time, so only a new word's is asked for.
    base = _best_path()(text)[index].feature_raw.split(",")[_WRITTEN_BASE] if form else ""
    token = Token(surface, pos, form, base)
    if len(surface) > 1 and _SYMBOL.search(surface):
        # MeCab glues runs of symbols into one unknown word. A wrong total length exposes that at no cost.
        token.length = 0
    return token


def _read_carefully(sentence: str) -> list[Token]:
    tokens = []
    done = 0
    while done < len(sentence):
        window = sentence[done : done + _WINDOW]
        enough = done + (len(window) if done + _WINDOW >= len(sentence) else _WINDOW - _OVERLAP)
        spaced = _SYMBOL.sub(r" \1 ", window)
        for token in _tokens(spaced, _best_path().parse(spaced)):
            tokens.append(token)
            done += token.length
            done += sentence.startswith(" ", done)
            if done >= enough:
                break
        assert done >= enough, "the tokenizer dropped text"
    return tokens
