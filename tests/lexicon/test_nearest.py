from medrules.lexicon.nearest import nearest


def test_the_nearest_come_first_and_ties_keep_their_order():
    found = nearest("心筋硬塞", ["肺炎", "心筋炎", "心筋梗塞", "心筋硬化", "心筋硬塞"], limit=None)
    assert [(it.surface, it.distance, it.index) for it in found] == [
        ("心筋硬塞", 0, 4),
        ("心筋梗塞", 1, 2),
        ("心筋硬化", 1, 3),
        ("心筋炎", 2, 1),
    ]


def test_the_least_similarity_is_inclusive():
    assert [it.surface for it in nearest("abcde", ["abcdx", "abcxx"], least=0.8)] == ["abcdx"]
