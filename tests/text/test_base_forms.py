from pathlib import Path

import fugashi
import pytest
import unidic_lite

from medrules.text.base_forms import base_form


def tagger(options=""):
    folder, layout = Path(unidic_lite.DICDIR).as_posix(), r"%m\t%phl\t%H\n"
    return fugashi.GenericTagger(
        f'-r "{folder}/mecabrc" -d "{folder}" -O "" -E "" -F "{layout}" -U "{layout}" {options}'
    )


def inflected(output):
    for line in output.splitlines():
        surface, left_id, features = line.split("\t")
        if (fields := features.split(","))[5] != "*":
            yield surface, int(left_id), fields[10]


def test_base_forms_are_those_that_mecab_prints(shipped):
    parse = tagger().parse
    lines = [line for it in shipped.glob("rules/cases/*.tsv") for line in it.read_text("utf-8").splitlines()]
    words = {word for line in lines for word in inflected(parse(line))}
    assert len(words) > 300
    assert [word for word in words if base_form(*word[:2]) != word[2]] == []


@pytest.mark.parametrize(("surface", "left_id", "base"), [("あおう", 5174, "あわい"), ("おう", 1454, "あう")])
def test_of_entries_that_differ_only_in_cost_the_cheapest_counts(surface, left_id, base):
    assert base_form(surface, left_id) == base
