import random

from medrules.engine import terms
from medrules.project.config import find_project
from medrules.project.sources import load_sources


def test_a_large_lexicon_is_searched_as_a_small_one_is(make_project, monkeypatch):
    chance = random.Random(0)

    def word(longest):
        return "".join(chance.choices("肺炎症", k=chance.randint(1, longest)))

    def lexicon(size):
        labels = ("disease", "anatomy", "drug")
        entries = (f"  - {{id: a, name: {word(7)}, label: {chance.choice(labels)}}}\n" for _ in range(size))
        return "concepts:\n" + "".join(entries)

    files = {
        f"lexicons/{name}.yaml": lexicon(size) for name, size in zip("abcd", (30, 200, 200, 30), strict=True)
    }
    project = find_project(make_project(files=files, profile='labels = ["disease", "drug"]'))
    texts = [word(30) for _ in range(200)]

    def found():
        search = terms.terms_of(load_sources(project)).search
        return [sorted(search(text)) for text in texts]

    expected = found()
    monkeypatch.setattr(terms, "LARGE", 100)
    assert found() == expected
    assert sum(map(len, expected)) > 1000
