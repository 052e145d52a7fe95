import json
import random

import pytest

from medrules.engine.term_patches import terms_of
from medrules.engine.terms import Terms
from medrules.project.config import find_project
from medrules.project.memory import remembering
from medrules.project.sources import load_sources

WORDS = ["熱", "発熱", "発熱性", "不明熱発", "痛い", "頭が痛い", "頭", "頸部痛", "頚部痛"]


def everything(terms):
    found = [
        (last, length, it.label, it.name, it.source) for last, (length, it) in terms.search("".join(WORDS))
    ]
    assert all(origin in terms.origins for _, (_, origin) in terms.search("".join(WORDS)))
    entries = [(key, terms.entries(key), terms.concept(key, "disease", "exact")) for key in terms.keys()]  # noqa: SIM118
    return found, entries, len(terms), {label: sorted(keys) for label, keys in terms.inflecting.items()}


@pytest.mark.parametrize("large", [100_000, 2])
def test_patched_terms_are_what_a_fresh_compilation_gives(make_project, monkeypatch, large):
    monkeypatch.setattr("medrules.engine.terms.LARGE", large)
    project = find_project(make_project(profile='labels = ["disease", "anatomy"]\n'))
    chance = random.Random(0)

    def lexicon():
        concepts = [
            {"id": f"c{n}", "name": name, "variants": variants, "label": chance.choice(project.config.labels)}
            for n, (name, *variants) in enumerate(chance.sample(WORDS, 2) for _ in range(chance.randrange(4)))
        ]
        header = {"format": 1, "source": {"name": chance.choice(["corpus", "own"])}}
        return json.dumps({**header, "concepts": concepts}, ensure_ascii=False)

    overlay = {f"lexicons/{name}.yaml": lexicon() for name in "abc"}
    kinds = set()
    with remembering({}):
        for _ in range(60):
            overlay[chance.choice(list(overlay))] = lexicon()
            sources = load_sources(project, "default", overlay)
            kinds.add(type(terms_of(sources)))
            assert everything(terms_of(sources)) == everything(Terms(sources))
    assert len(kinds) == 2
