"""Masked-language-model replacement of the informative words outside mentions."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from medrules.learn.augment.options import Setting
from medrules.learn.augment.segments import Line, Method, Word, all_words, reworded
from medrules.learn.extras import require

# Takes the text around the masks of one sentence, and gives the likeliest words for each mask.
Fill = Callable[[tuple[str, ...]], list[list[str]]]

# One pass of the model masks every third word, which costs a fifth of one pass for each word.
_STRIDE = 3
# Characters in one pass; a model reads 512 subwords at most.
_WINDOW = 300


def prepare(setting: Setting) -> Method:
    require("neural", "masked-language-model replacement")
    from medrules.learn.augment.fill import load_filler

    return replacing(setting, load_filler(setting.options.model))


def replacing(setting: Setting, fill: Fill) -> Method:
    options, fold = setting.options, setting.extractor.sources.folder.key
    weigh, fill = tf_idf(setting.lines), cache(fill)

    def change(line: Line, random: Random) -> Line:
        words, weights = list(all_words(line)), weigh(line)
        outside = [segment.mark is None for segment in line for _ in segment.words]
        maskable = [at for at, word in enumerate(words) if outside[at] and word.key.isalpha()]
        wanted = {at for at in maskable if weights[words[at].key] > options.threshold}
        result = list(words)
        for window in _windows(words):
            own = [at for at in maskable if at in window]
            for masks in (own[shift::_STRIDE] for shift in range(_STRIDE)):
                if not wanted.intersection(masks):
                    continue
                for at, guesses in zip(masks, fill(_around(words, window, masks)), strict=True):
                    others = [guess for guess in guesses if fold(guess) != words[at].key][: options.top_n]
                    if at in wanted and others:
                        result[at] = Word(random.choice(others))
        remaining = iter(result)
        return [reworded(segment, [next(remaining) for _ in segment.words]) for segment in line]

    return change


def tf_idf(lines: Sequence[Line]) -> Callable[[Line], dict[str, float]]:
    """Each sentence is a document. The paper gives no formula: this is tf × ln(N / df), at unit length."""
    spread = Counter(key for line in lines for key in {word.key for word in all_words(line)})

    def weigh(line: Line) -> dict[str, float]:
        counts = Counter(word.key for word in all_words(line))
        raw = {key: count * math.log(len(lines) / spread[key]) for key, count in counts.items()}
        length = math.hypot(*raw.values()) or 1
        return {key: value / length for key, value in raw.items()}

    return weigh


def _windows(words: Sequence[Word]) -> list[range]:
    starts, size = [0], 0
    for at, word in enumerate(words):
        size += len(word.text)
        if size > _WINDOW:
            starts.append(at)
            size = len(word.text)
    return list(map(range, starts, [*starts[1:], len(words)]))


def _around(words: Sequence[Word], window: range, masks: Sequence[int]) -> tuple[str, ...]:
    bounds = zip([window.start - 1, *masks], [*masks, window.stop], strict=True)
    return tuple("".join(word.text for word in words[after + 1 : end]) for after, end in bounds)
