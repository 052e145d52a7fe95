"""A test that is made from a right answer passes, in the workbench and in the command."""

import pytest

MORE = """
section relatives:
    heading "家族歴"
    sets family
"""


def add(api, text, start, term, value, **fields):
    excerpt = api("notes/excerpt", text=text, start=start, end=start + len(term))
    case = {name: excerpt[name] for name in ("text", "term", "occurrence")}
    return excerpt["text"], api.change("notes/case", value=value, **case, **fields)


@pytest.mark.parametrize(
    ("text", "start", "value", "kept"),
    [
        ("山田さん。発熱なし。退院。", 5, "negation", "発熱なし。"),
        ("家族歴\n山田さん。\n𠮟る父。\n発熱。退院。", 15, "family", "家族歴\n発熱。"),
        ("朝は発熱なし、夜は発熱の疑い。", 9, "suspicion", "朝は発熱なし、夜は発熱の疑い。"),
    ],
)
def test_the_example_holds_what_its_answer_needs_and_no_more(api, cli, text, start, value, kept):
    (api.folder / "rules/more.rules").write_text(MORE, encoding="utf-8")
    excerpt, draft = add(api, text, start, "発熱", value)
    assert (excerpt, draft["warnings"]) == (kept, [])
    assert cli("test", "--project", api.folder)[0] == 0


def test_a_test_that_fails_says_so_before_it_is_saved(api, cli):
    api.change("notes/case", text='"朝"に\n発熱\tなし', term="発熱", value="negation")
    assert cli("test", "--project", api.folder)[0] == 0
    [warning] = add(api, "ゼブラ熱あり", 0, "ゼブラ熱", "positive")[1]["warnings"]
    assert warning["at"][:2] == ["rules/cases/local.tsv", 3]
    assert cli("test", "--project", api.folder)[0] == 1
    api("notes/case", 422, text="頭痛あり", term="発熱", value="positive")
    api("notes/case", 422, text="発熱あり", term="発熱", value="positive", occurrence=2)


def test_an_answer_of_one_profile_becomes_a_test_of_that_profile(serve, small, cli):
    with (small / "medrules.toml").open("a", encoding="utf-8") as settings:
        settings.write('[profiles.ward]\nextends = "default"\nrules = ["rules/ward/*.rules"]\n')
    (small / "rules/ward").mkdir()
    (small / "rules/ward/a.rules").write_text('modality gone:\n    negation when "消失"\n', encoding="utf-8")
    api = serve(small)
    api.query = "?profile=ward"
    shared, only_here = (add(api, text, 0, "発熱", "negation")[1] for text in ("発熱なし", "発熱消失"))
    assert [file["path"] for file in shared["files"]] == ["rules/cases/local.tsv"]
    assert "rules/cases/ward/local.tsv" in [file["path"] for file in only_here["files"]]
    for profile, passed in (("default", 2), ("ward", 3)):
        assert f"{passed} passed, 0 failed" in cli("test", "--project", small, "--profile", profile)[1]
