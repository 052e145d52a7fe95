import pytest

from medrules.batch.job import tapered


@pytest.mark.parametrize("count", range(7))
def test_tapering_keeps_every_item_in_order(count):
    batches = [list(range(at * 10, at * 10 + 10)) for at in range(count)]
    cut = list(tapered(iter(batches), 2))
    assert [item for batch in cut for item in batch] == list(range(count * 10))
    whole = max(count - 2, min(count, 1))
    assert cut[:whole] == batches[:whole]
    assert all(0 < len(batch) <= 3 for batch in cut[whole:])


def test_tapering_does_not_hold_back_the_first_batch():
    batches = iter([[1], [2], [3]])
    assert next(tapered(batches, 2)) == [1]
    assert next(batches) == [2]
