from medrules.dsl import keywords
from medrules.dsl.clauses import Clause
from medrules.dsl.parser import KINDS


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_every_kind_of_rule_and_clause_has_its_keyword():
    assert set(keywords.statement_keywords()) == {*KINDS, "format", "list", "pattern"}
    written = {kind.keyword for kind in descendants(Clause) if hasattr(kind, "keyword")}
    assert written <= set(keywords.keywords())
    assert set(keywords.clause_keywords()).isdisjoint(keywords.pattern_keywords())


def test_what_may_follow_depends_on_the_rule_and_on_the_line_so_far():
    assert "join" in keywords.expected_after("", "concat").keywords
    assert "join" not in keywords.expected_after("", "modality").keywords
    assert "in" in keywords.expected_after('negation when "なし"', "modality").keywords
    assert "in" not in keywords.expected_after('join "性"', "concat").keywords
    assert keywords.expected_after("match mine ->", "top") == (set(), {"NAME"})
    assert keywords.expected_after("join join", "concat") == (set(), set())
