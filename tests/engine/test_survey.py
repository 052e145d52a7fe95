import pytest

import medrules
from medrules.dsl.parser import parse_rules
from medrules.engine import survey
from medrules.engine.direction import rarer_at_end
from medrules.project.config import find_project
from medrules.project.sources import load_sources


@pytest.mark.parametrize(
    ("pattern", "from_the_end"),
    [
        ('pos(名詞)+ "症"', True),
        ('"抗" pos(名詞)+', False),
        ('"の"? any{0,3} "既往"', True),
        ('"既往" ("に" | "は")', False),
        ('start pos(名詞){1,4} "歴" ":"', True),
        ("/.+炎/", True),
    ],
)
def test_a_pattern_is_read_from_its_rarer_end(shipped, pattern, from_the_end):
    [rule] = parse_rules(f"match a -> disease:\n    {pattern}", "a.rules").rules
    assert rarer_at_end(rule.clauses[0].pattern, medrules.load(shipped).tables.patterns) is from_the_end


@pytest.mark.parametrize("profile", ["default", "medtxt"])
def test_the_direction_changes_no_hit(shipped, monkeypatch, profile):
    sources = load_sources(find_project(shipped), profile)
    texts = [example.text for rule in sources.rules for example in rule.examples]
    # Around the longest match that is allowed.
    texts += ["発熱" + "、嘔吐" * items + "の既往" for items in range(29, 35)]

    def hits(backward):
        monkeypatch.setattr(survey, "rarer_at_end", lambda *_: backward)
        return [
            [[(first, last, entry.order) for first, last, entry in own] for own in sentence.survey.values()]
            for sentence in medrules.Extractor(sources).sentences(*texts)
        ]

    forward = hits(False)
    assert max(last - first for sentence in forward for own in sentence for first, last, _ in own) == 64
    assert hits(True) == forward
