import pytest

import medrules
from medrules.dsl.parser import parse_rules
from medrules.text.tokens import END, START, Token

TOKENS = {
    "肺炎": Token("肺炎", "名詞-普通名詞-一般"),
    "母": Token("母", "名詞-普通名詞-一般"),
    "痛く": Token("痛く", "形容詞-一般", "連用形-一般", "痛い"),
    "start": START,
    "end": END,
}
CASES = {
    "any": "肺炎 母 痛く",
    "start | pos(形容詞)": "痛く start",
    "pos(名詞) except @relatives": "肺炎",
    'any and "痛い"': "痛く",
    "pos(名詞) and /.+炎/": "肺炎",
    "any except /.+炎/ except form(連用形)": "母",
    # A sequence can match one token by its characters, or by one part that is a whole token.
    'any and ("肺" "炎")': "肺炎",
    'any and ("肺"? pos(形容詞) "炎"?)': "痛く",
    'any and ("肺" pos(名詞))': "",
}


def test_tests_that_are_added_later_leave_earlier_answers_right(shipped):
    tests = medrules.load(shipped).tables.patterns.tests
    bits = {}
    for source in CASES:
        [rule] = parse_rules(f"match a -> disease:\n    {source}", "a.rules").rules
        bits[source] = tests.bit(rule.clauses[0].pattern)
        found = {
            it: " ".join(name for name, token in TOKENS.items() if tests[token] & bits[it]) for it in bits
        }
        assert found == {it: CASES[it] for it in bits}


@pytest.mark.parametrize(("other", "shared"), [('any  except "a"', True), ('any and "a"', False)])
def test_patterns_written_alike_share_a_bit(shipped, other, shared):
    tests = medrules.load(shipped).tables.patterns.tests
    [rule] = parse_rules(f'match a -> disease:\n    any except "a"\n    {other}', "a.rules").rules
    first, second = (tests.bit(clause.pattern) for clause in rule.clauses)
    assert (first == second) is shared
