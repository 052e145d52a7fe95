import pytest

from medrules.editing.completion import complete
from medrules.editing.draft import Draft
from medrules.project.config import find_project

SHARED = (
    'list absent = "なし"\npattern gone = @absent "。"\n'
    'section family:\n    heading "家族歴"\n'
    'fact dose -> medication:\n    slot amount number\n    (amount: "1")\n'
    'fact smoke -> smoking:\n    slot years number\n    (years: "1")\n'
)
RULES, LEXICON, CASES = "rules/new.rules", "lexicons/new.yaml", "cases/new.tsv"


@pytest.fixture
def offered(make_project):
    project = find_project(make_project(SHARED, profile='cases = ["cases/*.tsv"]\n'))

    def at_cursor(path, marked):
        text = marked.replace("‸", "")
        found = complete(Draft(project, {path: text}), path, marked.index("‸"))
        return text[found.where.start : found.where.end], {item.text for item in found.items}

    return at_cursor


@pytest.mark.parametrize(
    ("path", "text", "wanted", "unwanted"),
    [
        (RULES, "mod‸", {"modality", "list"}, {"when", "@absent"}),
        (RULES, "match a -> ‸", {"disease", "drug"}, {"when", "medication"}),
        (RULES, "modality a for disease, ‸", {"drug"}, {"certainty"}),
        (RULES, "fact a -> ‸", {"medication"}, {"disease"}),
        (RULES, "modality a:\r\n    ‸", {"negation", "skip", "example"}, {"join", "@absent"}),
        (RULES, "modality a:\n    negation when ‸", {"@absent", "@gone", "@drug", "pos"}, {"negation"}),
        (RULES, 'modality a:\r\n    skip "𠮷"\r\n        in ‸', {"earlier"}, {"@absent"}),
        (RULES, "concat a:\n    join pos(名詞, ‸)", {"助詞", "名詞-普通名詞"}, {"disease"}),
        (RULES, "concat a:\n    join form(‸", {"連用形"}, {"助詞"}),
        (RULES, "concat a:\n    join ＠‸", {"@absent"}, {"pos"}),
        (RULES, "fact a -> medication:\n    with (‸", {"amount:"}, {"years:"}),
        (RULES, "fact a -> medication:\n    needs ‸", {"amount"}, {"years"}),
        (RULES, "fact a -> medication:\n    under ‸", {"family"}, {"dose"}),
        (RULES, 'modality a:\n    example "[咳](‸)なし"', {"negation", "drug"}, {"when"}),
        (RULES, "# allow: short-term, ‸", {"unused-list"}, {"list"}),
        (LEXICON, "label: ‸", {"drug", "prefix"}, {"label:"}),
        (LEXICON, "lists:\n  ‸", {"absent:"}, {"id:"}),
        (LEXICON, "concepts:\n  - {id: a, variants: [咳, 痰], ‸}", {"codes:"}, {"lists:"}),
        (CASES, "text\texpected\n咳なし\t咳=‸", {"negation", "none"}, {"amount="}),
        (CASES, "fact\ttext\texpected\nsmoking\t喫煙\t‸", {"years="}, {"amount="}),
    ],
)
def test_what_is_offered_fits_the_place(offered, path, text, wanted, unwanted):
    _, names = offered(path, text)
    assert wanted <= names
    assert not unwanted & names


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (RULES, 'concat a:\n    join "ab‸c"'),
        (RULES, 'concat a:\n    join "ab ‸'),
        (RULES, "concat a:\n    join # ‸"),
        (RULES, "# ‸"),
        (LEXICON, "concepts:\n  - {id: a, variants: [咳, ‸]}"),
        ("notes/a.txt", "‸"),
    ],
)
def test_nothing_is_offered_in_text(offered, path, text):
    assert not offered(path, text)[1]


def test_the_whole_word_is_replaced(offered):
    assert offered(RULES, 'concat a:\r\n    join "𠮷" @ab‸s-x "a"')[0] == "@abs-x"
