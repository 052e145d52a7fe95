"""What the methods are given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from medrules.engine import Extractor
from medrules.learn.augment.segments import Line

# Takes the text around the masks of one sentence, and gives the likeliest words for each mask.
Fill = Callable[[tuple[str, ...]], list[list[str]]]

# Trained on words from fugashi and unidic-lite, as medrules cuts them, so one mask stands for one whole word.
DEFAULT_MODEL = "tohoku-nlp/bert-base-japanese-v3"


@dataclass(frozen=True)
class Options:
    """The probabilities and the threshold are the paper's."""

    seed: int = 0
    copies: int = 1
    wordnet: Path | None = None
    synonym_p: float = 0.2
    shuffle_p: float = 0.5
    mention_p: float = 0.3
    model: str = DEFAULT_MODEL
    threshold: float = 0.1
    top_n: int = 5


@dataclass(frozen=True)
class Setting:
    """`lines` are all the sentences that are being augmented, and no others."""

    lines: list[Line]
    extractor: Extractor
    options: Options
