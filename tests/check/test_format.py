import json
import re
from io import StringIO

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from medrules.check import formatting
from medrules.check.formatting import format_text
from medrules.lexicon.reader import parse_lexicon
from medrules.model.diagnostics import MedrulesError
from medrules.text.display import columns

UNTIDY_RULES = """

#Header\x20\x20
format  1
list a=“なし”　"#"   # why
  "陰性"
pattern p=(
"x"|/a #b/ {1,2}
      )
match m->time ( age ) :

\tpos ( 名詞,接頭辞 ) + before@a
\t\t\t# inside
\t\t\t|@p ?
\t#last



# About n.
modality n for drug ,disease:
　　negation when ( "a" )*"b"
　　example "[a]\\"b"
pattern q = any
""".replace('\n"x"', '\n "x"')
TIDY_RULES = """\
#Header
format 1
list a = "なし" "#"  # why
    "陰性"
pattern p = (
        "x" | /a #b/{1,2}
    )

match m -> time(age):
    pos(名詞, 接頭辞)+ before @a
        # inside
        | @p?
    #last

# About n.
modality n for drug, disease:
    negation when ("a")* "b"
    example "[a]\\"b"

pattern q = any
"""
UNTIDY_LEXICON = """\
# Header
---
format:   1
label: drug
lists:
    # cues
    a: [ x,y ,   # first
       'z # z' ]
    b:
    - p  # one


    - q
    c: [
        r,
        s ]
concepts:
# Section
-   name: 頭痛   # the name
    id: 0012
    codes:
      ssk: 0000999
    note: |
      two
      lines # not a comment
- {id: b, name: 'no', label: drug, variants: []} #why
# The end
"""
TIDY_LEXICON = """\
# Header
---
format: 1
label: drug
lists:
  # cues
  a: [x, y,  # first
      'z # z']
  b:
    - p  # one

    - q
  c: [
    r,
    s,
  ]
concepts:
# Section
  # the name
  - {id: "0012", name: 頭痛, codes: {ssk: "0000999"}, note: "two\\nlines # not a comment\\n"}
  - {id: "b", name: "no"}  #why
# The end
"""
PAIRS = [("a.rules", UNTIDY_RULES, TIDY_RULES), ("a.yaml", UNTIDY_LEXICON, TIDY_LEXICON)]


@pytest.mark.parametrize(("path", "untidy", "tidy"), PAIRS, ids=["rules", "lexicon"])
def test_layout(path, untidy, tidy):
    assert format_text(untidy, path) == tidy
    assert format_text(tidy, path) == tidy
    assert format_text(untidy.replace("\n", "\r\n"), path) == tidy.replace("\n", "\r\n")


@pytest.mark.parametrize(
    "text", ["", "# Only a comment\n", "concepts:\n", "concepts: []\n", "lists:\n  a:\n"]
)
def test_nearly_empty_lexicons(text):
    assert format_text(text, "a.yaml") == text


def test_entries_in_form_keep_their_place_among_the_others():
    lines = [f'  - {{id: "c{n}", name: 語{n}}}\n' for n in range(9)]
    lines[6:6] = ["  # More\n"]
    untidy = [line.replace('"', "") if n in (2, 3, 9) else line for n, line in enumerate(lines)]
    assert format_text("concepts:\n" + "".join(untidy), "a.yaml") == "concepts:\n" + "".join(lines)


def test_a_layout_that_would_change_the_meaning_is_refused(monkeypatch):
    monkeypatch.setattr(formatting, "format_rules", lambda text: text.replace("なし", "あり"))
    with pytest.raises(MedrulesError, match="cannot be changed safely"):
        format_text(TIDY_RULES, "a.rules")


@given(st.randoms(use_true_random=False))
@settings(max_examples=40)
def test_rules_spaced_at_random_come_back(chance):
    def respace(found):
        return found[0] if found[0] != " " else chance.choice([" ", "  ", "\t", "　"])

    spaced = re.sub(r'^ +|"(?:\\.|[^"\n])*"|/.*/|#.*| ', respace, TIDY_RULES, flags=re.MULTILINE)
    assert format_text(spaced, "a.rules") == TIDY_RULES


LONG = '"' + "語" * 20 + '"'


@pytest.mark.parametrize(
    "wrapped",
    [
        "list a = W W~    W W~    W",
        'pattern p = W W~    | W "a" W',
        "pattern p = (W | W~        | W)+ W",
        "match m -> disease:\n    W | W~        not before W | pos(名詞, 動詞)",
        'match m -> disease:\n    "a" | (W | W) "b"?~        after W',
        "match m -> disease:\n    example W gives W~        fails W",
        'match m -> disease:\n    example "' + "語" * 60 + '"~        gives W',
    ],
)
def test_a_long_line_is_broken_at_its_loosest_joint(wrapped):
    wrapped = wrapped.replace("W", LONG) + "\n"
    assert format_text(re.sub("~ +", " ", wrapped), "a.rules") == wrapped.replace("~", "\n")


def test_what_does_not_fit_starts_the_next_line_of_a_list():
    text, wrapped = "list a = W W W\n    W\n", "list a = W W\n    W W\n"
    assert format_text(text.replace("W", LONG), "a.rules") == wrapped.replace("W", LONG)


def test_wrapping_keeps_a_finding_silenced(check):
    words = " ".join(f'"{char * 20}"' for char in "甲乙丙丙")
    allow = "  # allow: repeated-word"
    text = f"list a = {words}{allow}\nlist b =\n    {words}{allow}\nexclude x:\n    drop @a | @b\n"
    formatted = format_text(text, "a.rules")
    assert formatted.count("\n") > text.count("\n") + 1
    assert format_text(formatted, "a.rules") == formatted
    assert check(formatted) == []


PATTERNS = st.recursive(
    st.sampled_from(
        ['"語"', '"a # | b"', LONG, "@words", "/[ぁ-ん]+/", "pos(名詞, 動詞)", "(any except @a)"]
    ),
    lambda inner: st.builds(
        lambda shape, joint, parts: shape.format(joint.join(parts)),
        st.sampled_from(["{}", "({})", "({}){{1,2}}"]),
        st.sampled_from([" ", " | "]),
        st.lists(inner, min_size=2, max_size=5),
    ),
    max_leaves=25,
)


@given(PATTERNS, PATTERNS, st.sampled_from(["", "  # why"]))
@settings(max_examples=60)
def test_any_pattern_fits_once_wrapped_and_then_stays(pattern, context, comment):
    text = f"pattern p = {pattern}{comment}\n    | {context}\n"
    text += f"modality m:\n    stop {pattern} not after {context} in next{comment}\n"
    once = format_text(text, "a.rules")
    assert max(map(columns, once.splitlines())) <= 110
    assert once.count("# why") == text.count("# why")
    assert format_text(once, "a.rules") == once


WORDS = st.text("aあ痛0 #:,[]{}'\"\\-\n𠮟", min_size=1, max_size=6)
ENTRIES = st.fixed_dictionaries(
    {"id": WORDS, "name": WORDS}, optional={"variants": st.lists(WORDS, max_size=2)}
)


@given(st.lists(ENTRIES, max_size=3), st.lists(WORDS, max_size=3), st.sampled_from([True, False, None]))
@settings(max_examples=60)
def test_any_yaml_keeps_its_meaning_and_settles(concepts, words, flow):
    yaml, stream = YAML(typ="safe", pure=True), StringIO()
    yaml.default_flow_style = flow
    yaml.dump({"lists": {"a": words}, "concepts": concepts}, stream)
    dumped = stream.getvalue()
    assume(not parse_lexicon(dumped, "a.yaml").diagnostics)
    once = format_text(dumped, "a.yaml")
    read = parse_lexicon(once, "a.yaml")
    assert [(concept.id, *concept.surfaces) for concept in read.concepts] == [
        (concept["id"], concept["name"], *concept.get("variants", ())) for concept in concepts
    ]
    assert [word.text for word in read.lists[0].words] == words
    assert format_text(once, "a.yaml") == once


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_the_command_keeps_the_encoding(cli, make_project, encoding):
    root = make_project(files={"lexicons/terms.yaml": UNTIDY_LEXICON.encode(encoding)})
    assert cli("fmt", "--project", root, "--check")[:2] == (1, "lexicons/terms.yaml\n")
    assert "+format: 1" in cli("fmt", "--project", root, "--diff")[1]
    assert (root / "lexicons/terms.yaml").read_bytes() == UNTIDY_LEXICON.encode(encoding)
    assert cli("fmt", "--project", root)[0] == cli("fmt", "--project", root, "--check")[0] == 0
    assert (root / "lexicons/terms.yaml").read_bytes() == TIDY_LEXICON.encode(encoding)


def test_a_broken_file_is_left_alone_and_the_rest_are_formatted(cli, make_project):
    root = make_project("list  a = なし\n", files={"rules/other.rules": 'list  b = "なし"\n'})
    status, out, err = cli("fmt", "--project", root, "--format", "json", root / "rules")
    assert (status, json.loads(out)["changed"]) == (2, ["rules/other.rules"])
    assert "rules/main.rules:1:11: error" in err
    assert (root / "rules/main.rules").read_text(encoding="utf-8") == "list  a = なし\n"
