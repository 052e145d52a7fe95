"""Replacing a mention with another lexicon entry of its label."""

from collections import defaultdict
from random import Random

from medrules.learn.augment.options import Setting
from medrules.learn.augment.segments import Line, Method, Piece, Segment, reworded
from medrules.lexicon.model import CORPUS


def prepare(setting: Setting) -> Method:
    sources = setting.extractor.sources
    # Corpus terms may have come from the very documents that a model will be scored on.
    curated = [lexicon for lexicon in sources.lexicons if lexicon.source.get("name") != CORPUS]
    pools: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for lexicon in curated:
        for concept in lexicon.concepts:
            pools[concept.label][lexicon.path].append(concept.name)
    # A lexicon is drawn first, or a master of 27,000 rare diseases would crowd out every common complaint.
    names = {label: list(by_lexicon.values()) for label, by_lexicon in pools.items()}

    def replaced(segment: Segment, random: Random) -> Segment:
        if (
            not segment.mark
            or segment.mark.label not in names
            or random.random() >= setting.options.mention_p
        ):
            return segment
        lexicons = names[segment.mark.label]
        pool = random.choices(lexicons, [len(pool) ** 0.5 for pool in lexicons])[0]
        others = [name for name in random.sample(pool, min(len(pool), 2)) if name != segment.text]
        return reworded(segment, [Piece(others[0])]) if others else segment

    def change(line: Line, random: Random) -> Line:
        return [replaced(segment, random) for segment in line]

    return change
