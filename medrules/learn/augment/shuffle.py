"""Shuffle within segments."""

from itertools import groupby
from random import Random

from medrules.learn.augment.options import Setting
from medrules.learn.augment.segments import Line, Method, Piece, Segment, reworded


def prepare(setting: Setting) -> Method:
    def change(line: Line, random: Random) -> Line:
        return [
            _shuffled(segment, random) if random.random() < setting.options.shuffle_p else segment
            for segment in line
        ]

    return change


def _shuffled(segment: Segment, random: Random) -> Segment:
    words: list[Piece] = []
    # A full stop that moved would cut the sentence, or a mention, in two.
    for fixed, run in groupby(segment.words, key=lambda word: word.fixed or word.text.isspace()):
        pieces = list(run)
        words += pieces if fixed else random.sample(pieces, len(pieces))
    return reworded(segment, words)
