import pytest

from medrules.lexicon.reader import parse_lexicon


def test_every_scalar_stays_a_string():
    text = "concepts:\n  - {id: 0000999, name: no, codes: {a: 41E2, b: 0340006, c: 2024-06-01, d: null}}\n"
    [concept] = parse_lexicon(text, "x").concepts
    assert (concept.id, concept.name) == ("0000999", "no")
    assert concept.codes == {"a": "41E2", "b": "0340006", "c": "2024-06-01", "d": "null"}


def test_block_style_an_unquoted_colon_and_a_late_label():
    text = "concepts:\n  - {id: local:1, name: 肺}\n  - id: b\n    name: 肺炎\n"
    text += "    label: disease\nlabel: anatomy\n"
    concepts = parse_lexicon(text, "x").concepts
    assert [(it.id, it.label, it.line) for it in concepts] == [("local:1", "anatomy", 2), ("b", "disease", 3)]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("{id: b, name: 咳, varients: [せき]}", "did you mean variants?"),
        ("{id: b}", "has no name"),
        ("{name: 咳}", 'such as id: "local:1"'),
        ("{id: b, name: 咳, variants: せき}", "expected a list"),
        ("{id: b, name: 咳, name: せき}", "appears twice"),
        ("{id: b, name: [咳]}", "expected text"),
        ("咳", "expected keys with values"),
        ("{id: b, name: 咳", "not valid YAML"),
        ("{id: b, name: *alias}", "no YAML aliases"),
        ("[" * 5000, "nests more than"),
        ("{id: b, name: \x07}", "U+0007"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_have_a_line(entry, said):
    text = f"format: 1\nconcepts:\n  - {{id: a, name: 発熱}}\n  - {entry}\n  - {{id: c, name: 頭痛}}\n"
    [problem] = parse_lexicon(text, "x.yaml").diagnostics
    assert problem.at.line == 4
    assert said in str(problem)


def test_a_bad_entry_hides_no_other():
    lexicon = parse_lexicon("concepts:\n  - {id: a}\n  - {id: b, name: 咳}\n  - {name: 熱}\n", "x")
    assert [problem.at.line for problem in lexicon.diagnostics] == [2, 4]
    assert [concept.name for concept in lexicon.concepts] == ["咳"]


def test_a_newer_format_is_refused():
    assert "upgrade medrules" in str(parse_lexicon("format: 2\n", "x").diagnostics[0])


@pytest.mark.parametrize("escape", ["U99999999", "U00110000", "ud800"])
@pytest.mark.parametrize("name", ["a", "local:1"])
def test_an_escape_that_is_no_character(name, escape):
    [problem] = parse_lexicon(f'concepts:\n  - {{id: {name}, name: "\\{escape}"}}\n', "x").diagnostics
    assert (problem.name, problem.at.line) == ("syntax", 2)
