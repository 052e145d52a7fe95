import pytest

from medrules.dsl import syntax
from medrules.editing.draft import Draft
from medrules.editing.hover import hover
from medrules.editing.lines import Lines
from medrules.editing.rename import rename
from medrules.editing.symbols import definitions, occurrences, references, symbol_at
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project

MAIN, LOCAL = "rules/main.rules", "rules/local.rules"
RULES = (
    "# @absent stays in a comment\r\n"
    'list absent = "なし" "```"\r\n'
    'modality absent:\r\n    negation when "𠮷@absent" | @absent\r\n'
    'section family:\r\n    heading "家族歴"\r\n'
    'fact a -> one:\r\n    slot size number\r\n    (size: "1")\r\n'
    'fact b -> two:\r\n    slot size text\r\n    (size: "2") # allow: MR204\r\n'
)
FILES = {"lexicons/words.yaml": 'label: drug\nlists: {"absent": [陰性], other: [無]}\n'}


def symbol(draft, path, text):
    return symbol_at(draft, path, draft.text(path).rindex(text))


def renamed(draft, path, text, name):
    texts = {}
    for where, new in sorted(rename(draft, symbol(draft, path, text), name), reverse=True):
        old = texts.get(where.path) or draft.text(where.path)
        texts[where.path] = old[: where.start] + new + old[where.end :]
    return texts


@pytest.fixture
def draft(make_project):
    root = make_project(RULES, files=FILES, profile='disable = ["absent"] # absent\n')
    return Draft(find_project(root), {"rules/unsaved.rules": "concat c:\n    stop @absent (\n"})


def test_a_list_is_renamed_in_saved_unsaved_and_broken_files(draft):
    assert renamed(draft, MAIN, "@absent", "@否定") == {
        MAIN: RULES.replace("list absent", "list 否定").replace("| @absent", "| @否定"),
        "lexicons/words.yaml": FILES["lexicons/words.yaml"].replace("absent", "否定"),
        "rules/unsaved.rules": "concat c:\n    stop @否定 (\n",
    }


def test_a_rule_is_renamed_in_the_settings_too(draft):
    texts = renamed(draft, MAIN, "absent:", "denied")
    assert texts.pop("medrules.toml").endswith('disable = ["denied"] # absent\n')
    assert texts == {MAIN: RULES.replace("modality absent", "modality denied")}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("@absent", "other", "already defines"),
        ("@absent", "drug", "already defines"),
        ("@absent", "a b", "not a name"),
        ("@absent", "import-x", "commands read"),
        ("family", "kin", "results"),
        ("size", "length", "results"),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_refused(draft, old, new, reason):
    with pytest.raises(MedrulesError, match=reason):
        renamed(draft, MAIN, old, new)


@pytest.mark.parametrize(
    ("path", "data", "reason"),
    [
        ("rules/old.rules", 'pattern p = @absent "病棟では認められない"\n'.encode("cp932"), "Shift_JIS"),
        ("lexicons/broken.yaml", "lists: {absent: [", "mend"),
        ("../outside.rules", "pattern p = @absent\n", "outside the project"),
    ],
)
def test_a_rename_that_cannot_reach_every_file_is_refused(make_project, path, data, reason):
    profile = '[profiles.more]\nextends = "default"\nrules = ["../*.rules"]\n'
    draft = Draft(find_project(make_project(RULES, files={path: data}, profile=profile)))
    with pytest.raises(MedrulesError, match=reason):
        renamed(draft, MAIN, "@absent", "denied")


def test_profiles_that_share_no_use_of_a_name_keep_it_apart(make_project):
    profile = '[profiles.other]\nrules = ["other.rules"]\n'
    root = make_project(RULES, files={"other.rules": 'list absent = "無"\n'}, profile=profile)
    assert set(renamed(Draft(find_project(root)), MAIN, "@absent", "denied")) == {MAIN}


def test_a_slot_belongs_to_its_type_and_a_label_to_the_settings(draft):
    [where] = definitions(draft, symbol(draft, MAIN, "size"))
    assert RULES[where.start :].startswith("size text")
    [where] = definitions(draft, symbol(draft, "lexicons/words.yaml", "drug"))
    assert draft.text("medrules.toml")[where.start : where.end] == "drug"


def test_hover_shows_words_as_text_and_describes_a_lint(draft):
    shown = hover(draft, symbol(draft, MAIN, "@absent"))
    assert f"````text\n# {MAIN}\nなし ```\n````" in shown
    assert "陰性" in shown
    assert "unused-list" in hover(draft, symbol(draft, MAIN, "MR204"))
    assert 'heading "家族歴"' in hover(draft, symbol(draft, MAIN, "family"))


def test_packs_are_read_and_never_renamed(project):
    draft = Draft(find_project(project), {LOCAL: "pattern mine = @not-words\n"})
    found = references(draft, symbol(draft, LOCAL, "@not-words"))
    assert found[0].where.path == LOCAL
    assert any(each.defines and draft.project.pack_of(each.where.path) for each in found)
    with pytest.raises(MedrulesError, match="read-only"):
        renamed(draft, LOCAL, "@not-words", "nots")
    assert renamed(draft, LOCAL, "mine", "ours") == {LOCAL: "pattern ours = @not-words\n"}


def test_every_name_that_the_parser_reads_in_the_shipped_rules_is_found(shipped):
    draft = Draft(find_project(shipped), profile="medtxt")
    for file in draft.sources(LOCAL).rule_files:
        lines = Lines(draft.text(file.path))
        found = {each.where.start: each.name for each in occurrences(draft, file.path)}
        clauses = [clause for rule in file.rules for clause in rule.clauses]
        patterns = [each.pattern for each in file.patterns] + [p for each in clauses for p in each.patterns()]
        parts = [part for pattern in patterns for part in syntax.walk(pattern)]
        parsed = {lines.offset_of(ref.at) + 1: ref.name for ref in parts if isinstance(ref, syntax.Ref)}
        parsed |= {lines.offset_of(each.at): each.name for each in (*file.rules, *file.lists, *file.patterns)}
        words = [word for rule in file.rules for word in rule.labels]
        words += [part.slot for part in parts if isinstance(part, syntax.Capture)]
        parsed |= {lines.offset_of(word.at): word.text for word in words}
        assert parsed.items() <= found.items()
