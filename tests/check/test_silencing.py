import pytest

CONFLICT = (
    'modality a:{}\n    negation when "改善"{}\n{}modality b:\n    positive when "増悪"\n        | "改善"\n'
)
SHORT = "concepts:\n{}  - {{id: a, name: 痣}}{}\n  - {{id: b, name: 疣}}\n"


@pytest.mark.parametrize(
    "comments",
    [
        ("  # allow: cue-conflict", "", ""),
        ("", "  # allow: MR101 because the ward asked", ""),
        ("", "", "# allow：short-term、cue-conflict\n# A reason.\n"),
        ("", "", "# allow-file: cue-conflict\nlist variant-x =\n"),
    ],
)
def test_a_comment_at_either_side_silences_a_conflict(check, comments):
    assert check(CONFLICT.format(*comments)) == []


def test_a_comment_reaches_no_further_than_its_statement_or_lint(check):
    rules = CONFLICT.format("  # allow: short-term", "", "list variant-x =  # allow: cue-conflict\n")
    assert [finding.name for finding in check(rules)] == ["cue-conflict"]


@pytest.mark.parametrize("comments", [("  # allow: short-term\n", ""), ("", "  # allow: short-term")])
@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_comment_in_a_lexicon_silences_one_entry(check, comments, encoding):
    [finding] = check(lexicon=SHORT.format(*comments).replace("\n", "\r\n").encode(encoding))
    assert "疣" in finding.message


@pytest.mark.parametrize(
    ("settings", "left"),
    [
        ('ignore = ["MR307"]', 0),
        ('per_file = {"lexicons/*" = ["short-term"]}', 0),
        ('per_file = {"rules/*" = ["short-term"]}', 2),
    ],
)
def test_settings(check, settings, left):
    assert len(check(lexicon=SHORT.format("", ""), profile=f"[lint]\n{settings}\n")) == left


def test_a_load_error_cannot_be_silenced(check):
    found = check(
        'modality a:  # allow: unknown-value\n    negative when "なし"\n',
        profile='[lint]\nignore = ["MR008"]\n',
    )
    assert [finding.name for finding in found] == ["unknown-lint", "unknown-lint", "unknown-value"]
    assert found[0].source_line == 'ignore = ["MR008"]'
