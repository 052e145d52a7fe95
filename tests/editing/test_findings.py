import pytest

from medrules.editing.draft import Draft
from medrules.editing.findings import edit_for, extent, findings
from medrules.editing.lines import Lines
from medrules.model.diagnostics import Fix, Location
from medrules.project.config import find_project

MAIN = "rules/main.rules"
RULES = 'modality absent:\n    negation when "なし"\n    example "[肺炎](negation)なし"\n'


@pytest.fixture
def found(make_project):
    project = find_project(make_project(RULES, ["肺炎"], profile='cases = ["cases/*.tsv"]\n'))

    def names(path, text, **options):
        return {(each.name, each.at.line) for each in findings(Draft(project, {path: text}), path, **options)}

    return names


def test_a_quick_check_has_conflicts_and_examples_and_a_thorough_one_adds_to_it(found):
    text = RULES + 'modality doubt:\n    suspicion when "なし"\n    example "[肺炎](suspicion)か"\n'
    quick = found(MAIN, text, thorough=False)
    assert quick == {("cue-conflict", 5), ("failing-example", 6)}
    assert found(MAIN, text) == quick | {("unexercised-clause", 5)}


def test_another_rules_example_exercises_a_clause_in_any_inflection(found):
    other = 'modality gone:\n    negation when "消える"\n'
    assert found(MAIN, other + RULES) == {("unexercised-clause", 2)}
    assert not found(MAIN, other + RULES + '    counterexample "[肺炎](negation)は消えた"\n')


def test_a_checkpoint_can_give_up_the_check(found):
    def checkpoint():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        found(MAIN, RULES, checkpoint=checkpoint)


def test_a_case_file_that_was_never_saved_runs(found):
    assert found("cases/new.tsv", "text\texpected\n肺炎なし\t肺炎=positive\n") == {("failing-example", 2)}
    assert found("cases/new.tsv", "肺炎\n") == {("invalid-cases", 1)}


def test_a_file_that_no_profile_reads_is_not_examined(found):
    assert found("notes/a.tsv", "肺炎\n") == set()
    assert found("elsewhere/a.rules", "?") == {("unused-file", 0)}


def test_a_fix_takes_an_emptied_line_along_and_never_fits_other_text():
    lines = Lines('list a =\r\n    "𠮷"\r\n    "b" "𠮷"')
    assert edit_for(lines, Fix(Location(MAIN, 2, 1), '    "𠮷"', "")) == ((MAIN, 10, 19), "")
    assert edit_for(lines, Fix(Location(MAIN, 3, 5), '"𠮷"', "")) is None
    assert extent(lines, Location(MAIN, 3, 9)) == (MAIN, 27, 30)
