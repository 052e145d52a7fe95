import re

import pytest

import medrules
from medrules.dsl.marks import Mark, read_marks
from medrules.dsl.parser import parse_rules
from medrules.edits.fixing import apply_fixes
from medrules.text.display import render_diagnostic


def problems(make_project, rules):
    with pytest.raises(medrules.MedrulesError) as caught:
        medrules.load(make_project(rules))
    return caught.value.diagnostics


@pytest.mark.parametrize(
    ("rules", "place", "said"),
    [
        ('mach a -> disease:\n    "炎"', (1, 1), "did you mean match?"),
        ('match a -> disease\n    "炎"', (1, 19), "expected ( or :"),
        ('match a -> disease：\n    "炎"', (1, 19), "type : with the IME off"),
        ('match a -> disease:\n    "炎', (2, 5), "never closed"),
        ("match a -> disease:\n    肺炎", (2, 5), "double quotes"),
        ('match a -> desease:\n    "炎"', (1, 12), "did you mean disease?"),
        ('list sites = "肺"\nmatch a -> disease:\n    @site "炎"', (3, 5), "did you mean @sites?"),
        ("concat a:\n    join pos(名詞-数)", (2, 14), "did you mean 名詞-数詞?"),
        ('concat a:\n    jion "型"', (2, 5), "did you mean join?"),
        ('modality a:\n    negaton when "なし"', (2, 5), "did you mean negation?"),
        ('modality a:\n    family when "母" in earlyer', (2, 24), "did you mean earlier?"),
        ('modality a:\n    family when "母"', (2, 5), "in earlier"),
        ("modality a:\n    positive when negated", (2, 5), "has no cue above it"),
        ('concat a:\n    join "型" after mention', (2, 5), "only modality clauses"),
        ("match a -> disease:\n    /(a|b/", (2, 10), "never closed"),
        ("match a -> disease:\n    /(a)\\1/", (2, 10), "has no \\1"),
        ('match a -> disease:\n    "a"{9,2}', (2, 8), "cannot repeat"),
        ('match a -> disease:\n    "炎"\n    example "[肺炎"', (3, 13), "no partner"),
        ('pattern a = "x" @a', (1, 17), "defined through itself"),
        ('pattern a = (("x"{64}){64}){64}', (1, 9), "20,000 parts"),
        ("pattern a = " + "(" * 3000 + '"x"' + ")?" * 3000, (1, 1), "nests more than"),
        ('list a = "x"\n    "y"\n\n    z', (4, 5), "unexpected z"),
        ('    "炎"', (1, 5), "no rule has begun"),
        ("format 2", (1, 8), "upgrade medrules"),
        ('exclude a:\n    drop "x"\nconcat a:\n    join "y"', (3, 8), "already a rule named a"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_place_and_the_cure(make_project, rules, place, said):
    [problem] = problems(make_project, rules)
    assert (problem.at.path, problem.at.line, problem.at.column) == ("rules/main.rules", *place)
    assert said in render_diagnostic(problem)


def test_the_caret_stands_under_wide_characters(make_project):
    [problem] = problems(make_project, 'match a -> disease:\n    "肺炎" @nope')
    assert render_diagnostic(problem).splitlines()[1:3] == ['        "肺炎" @nope', " " * 15 + "^"]


def test_one_run_reports_every_broken_line(make_project):
    rules = 'concat a\n    jion "x"\n    join "y"\nlist = \nmodality b:\n    negation when @nope\n'
    assert [problem.at.line for problem in problems(make_project, rules)] == [1, 2, 4, 6]


INDENTED = """\
list sites = "肺"
    "胃"
modality absent:
    negation when "なし"
        | "ない"
    suspicion when "疑い"
    example "[発熱](negation)なし"
concat parts:
    join @sites
"""


@pytest.mark.parametrize(
    ("line", "indent"),
    [(2, 0), (3, 1), (3, 4), (4, 0), (5, 4), (5, 0), (6, 0), (7, 0), (7, 5), (8, 4), (9, 0)],
)
def test_a_slip_of_the_indent_is_named_and_mended(line, indent):
    lines = INDENTED.split("\n")
    lines[line - 1] = " " * indent + lines[line - 1].lstrip()
    problem = parse_rules("\n".join(lines), "x").diagnostics[0]
    assert problem.at.line == line and "indent" in problem.hint
    assert apply_fixes("\n".join(lines), [problem.fix])[0] == INDENTED


def test_a_misspelt_header_under_a_rule_is_no_slip_of_the_indent():
    [problem] = parse_rules('modality a:\n    negation when "なし"\nsectoin b:\n', "x").diagnostics
    assert "section" in problem.hint and not problem.fix


def test_what_an_ime_types_is_accepted():
    file = parse_rules("list　a　=　“肺”　＂胃＂\r\nmatch b -> disease:\r\n　@a ”炎” # 注\r\n", "x")
    assert not file.diagnostics
    assert [word.text for word in file.lists[0].words] == ["肺", "胃"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
def test_rule_files_as_windows_saves_them(make_project, encoding):
    rules = '# 炎症の名前を拾う規則です。\r\nmatch a -> disease:\r\n    "胆管" "炎"\r\n'
    extract = medrules.load(make_project(files={"rules/main.rules": rules.encode(encoding)}))
    assert [mention.text for mention in extract("胆管炎を併発")] == ["胆管炎"]


def test_marks():
    assert read_marks(r"\[母\]に[DM](family, negation)(-)") == (
        "[母]にDM(-)",
        [Mark(4, 6, ("family", "negation"))],
    )


def test_the_language_page_example_holds(root, make_project, cli):
    page = (root / "docs/reference/language.md").read_text(encoding="utf-8")
    sites = "label: anatomy\nconcepts: [{id: a, name: 胆管}]"
    folder = make_project(
        re.search(r"```rules\n(.*?)```", page, re.DOTALL)[1], files={"lexicons/sites.yaml": sites}
    )
    assert cli("test", "--project", folder)[0] == 0


def test_a_stray_character_after_a_complete_line():
    (problem,) = parse_rules("format 1!", "a.rules").diagnostics
    assert (problem.message, problem.hint) == ("unexpected !", "expected the end of the line")
