"""Masked-language-model replacement of the informative words outside mentions."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from random import Random

from medrules.extras import require
from medrules.learn.augment.options import Fill, Setting
from medrules.learn.augment.segments import Line, Method, Piece, all_words, reworded
from medrules.messages import tr

# A pass of the model for each word would be slow, so one pass masks the odd words and one the even.
_PASSES = 2
# Characters in one pass; a model reads 512 subwords at most.
_WINDOW = 300


def prepare(setting: Setting) -> Method:
    require("neural", tr("masked-language-model replacement"))
    from medrules.learn.augment.fill import load_filler

    return replacing(setting, load_filler(setting.options.model))


def replacing(setting: Setting, fill: Fill) -> Method:
    options, fold = setting.options, setting.extractor.sources.normaliser.key
    weigh, fill = tf_idf(setting.lines), cache(fill)

    def change(line: Line, random: Random) -> Line:
        words, weights = list(all_words(line)), weigh(line)
        outside = [segment.mark is None for segment in line for _ in segment.words]
        wanted = [
            at
            for at, word in enumerate(words)
            if outside[at] and word.key.isalpha() and weights[word.key] > options.threshold
        ]
        result = list(words)
        for window, turn in product(_windows(words), range(_PASSES)):
            if masks := [at for at in wanted if at in window and at % _PASSES == turn]:
                for at, guesses in zip(masks, fill(_around(words, window, masks)), strict=True):
                    if others := [guess for guess in guesses if fold(guess) != words[at].key]:
                        result[at] = Piece(random.choice(others[: options.top_n]))
        remaining = iter(result)
        return [reworded(segment, [next(remaining) for _ in segment.words]) for segment in line]

    return change


def tf_idf(lines: Sequence[Line]) -> Callable[[Line], dict[str, float]]:
    """Each sentence is a document. The paper gives no formula: this is count / length × ln(N / df)."""
    spread = Counter(key for line in lines for key in {word.key for word in all_words(line)})

    def weigh(line: Line) -> dict[str, float]:
        counts = Counter(word.key for word in all_words(line))
        return {
            key: count / counts.total() * math.log(len(lines) / spread[key]) for key, count in counts.items()
        }

    return weigh


def _windows(words: Sequence[Piece]) -> list[range]:
    starts, size = [0], 0
    for at, word in enumerate(words):
        size += len(word.text)
        if size > _WINDOW:
            starts.append(at)
            size = len(word.text)
    return list(map(range, starts, [*starts[1:], len(words)]))


def _around(words: Sequence[Piece], window: range, masks: Sequence[int]) -> tuple[str, ...]:
    bounds = zip([window.start - 1, *masks], [*masks, window.stop], strict=True)
    return tuple("".join(word.text for word in words[after + 1 : end]) for after, end in bounds)
