import codecs

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from ruamel.yaml import YAML

from medrules.lexicon import edit
from medrules.lexicon.model import Concept
from medrules.lexicon.reader import parse_lexicon
from medrules.lexicon.render import render_lexicon
from medrules.model.diagnostics import MedrulesError

NEW = Concept("local:1", "胃炎", "disease", ("胃カタル",), {"icd10": "K297"})
LINE = '{id: "local:1", name: 胃炎, variants: [胃カタル], codes: {icd10: "K297"}}'
LAYOUTS = {
    "lines": "# 𠮷 top\nformat: 1\nconcepts:\n  # lungs\n  - {id: a, name: 肺炎}  # seen\n\n"
    "  - {id: b, name: 咳, variants: [せき, 咳嗽], codes: {icd10: R05}}\n  # end\n"
    "lists:\n  stop: [a, b, c]\n",
    "block": "concepts:\n- id: a\n  name: 肺炎  # seen\n  note: |\n    two\n    lines\n\n"
    "# lungs\n-\n  id: b\n"
    "  name: 咳\n  codes:\n    icd10: R05\n  variants:\n    - せき\n    # formal\n    - 咳嗽\n"
    "lists:\n    stop:\n    - a\n    - b\n    - c",
    "wrapped": "---\nlists:\n  stop: [a,  # first\n    b\n    , c,]\n"
    "concepts:\n    - {id: a, name: 肺炎, note: }\n"
    "    - {id: b,  # seen\n       name: 咳, variants: [せき,\n         咳嗽]}\n...\n",
    "json": '{"concepts": [{"id": "a", "name": "肺炎"}, '
    '{"id": "b", "name": "咳", "variants": ["せき", "咳嗽"]}],\n'
    ' "lists": {"stop": ["a", "b", "c"]}}',
    "yaml 1.2": "concepts:\n  - {id: x:a, name: 肺炎}\n  - id: b\n    variants:\n    name: 咳\n"
    "lists:\n  stop: [a, b, c]\n",
}
EMPTY = [
    "",
    "# only a comment",
    "---\n",
    "format: 1",
    "concepts:",
    "concepts:  # none yet\nlists:\nlabel: disease\n",
    "concepts: []  # none yet\nlists: {}\n",
    "lists:\n  stop: []\n  other: [x]\nconcepts:\n  # none yet\n",
    "source: {name: a:b}\nconcepts:\nlists:\n  stop:\n",
    "{}",
    "{concepts: [], lists: {}}",
]
TRICKY = [
    "no",
    "Null",
    "0000999",
    "41E2",
    "1_000",
    "2024-06-01",
    "a: b",
    "a #b",
    "~",
    "=",
    "<<",
    "*a",
    "a,b",
    " a",
]
texts = st.sampled_from(TRICKY) | st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8)


def add_concept(text, concept):
    return edit.edit_concepts(text, add=[concept])


def replace_concept(text, old, new):
    return edit.edit_concepts(text, change=[(old, new)])


def remove_concept(text, old):
    return replace_concept(text, old, None)


def read(text):
    lexicon = parse_lexicon(text, "x.yaml")
    assert lexicon.diagnostics == []
    lists = {it.name: [word.text for word in it.words] for it in lexicon.lists}
    return [replace(concept, line=0) for concept in lexicon.concepts], lists


@given(texts, texts)
def test_every_parser_reads_back_what_was_written(first, second):
    concept = Concept(first, second, "disease", (first,), {second: first}, note=second)
    text = render_lexicon([concept], lists={first: [second]})
    entry = {"id": first, "name": second, "variants": [first], "codes": {second: first}, "note": second}
    for load in (yaml.safe_load, YAML(typ="safe").load, YAML(typ="safe", pure=True).load):
        assert load(text) == {
            "format": 1,
            "label": "disease",
            "lists": {first: [second]},
            "concepts": [entry],
        }
    assert read(text) == ([concept], {first: [second]})


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_edits_in_any_layout(layout, newline):
    text = LAYOUTS[layout].replace("\n", newline)
    first, second = parse_lexicon(text, "x.yaml").concepts
    (one, two), lists = read(text)
    changed = replace(two, name="咳き", variants=("咳嗽", "no"), codes={"local": "007"}, reading="セキ")
    noted = replace(one, note="a: b", label="drug")
    results = {
        add_concept(text, NEW): [one, two, NEW],
        remove_concept(text, first): [two],
        remove_concept(text, second): [one],
        replace_concept(text, second, changed): [one, changed],
        replace_concept(text, first, noted): [noted, two],
        edit.edit_concepts(text, change=[(first, None), (second, None)]): [],
        edit.edit_concepts(text, add=[NEW], change=[(second, None)]): [one, NEW],
        edit.edit_concepts(text, add=[NEW], change=[(second, changed)]): [one, changed, NEW],
    }
    for result, concepts in results.items():
        assert read(result) == (concepts, lists)
        assert result.count("\n") == result.count(newline)
    for comment in ("# seen", "# lungs", "# formal", "# end"):
        assert (comment in text) == (comment in replace_concept(text, second, changed))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("remove", ["", "a", "b", "c", "ab", "bc", "ac", "abc"])
@pytest.mark.parametrize("add", ["", "de"])
def test_list_edits_in_any_layout(layout, remove, add):
    text = LAYOUTS[layout]
    result = edit.edit_list(text, "stop", add=list(add), remove=list(remove))
    assert read(result) == (read(text)[0], {"stop": [word for word in "abc" + add if word not in remove]})
    assert result.count("#") == text.count("#")


@pytest.mark.parametrize("text", EMPTY)
def test_missing_parts_are_made(text):
    result = edit.edit_list(add_concept(text, NEW), "stop", add=["no"])
    concepts, lists = read(result)
    assert (concepts, lists["stop"]) == ([NEW], ["no"])
    assert edit.edit_list(result, "stop", add=["no"]) == result
    assert result.count("#") == text.count("#")


def test_only_the_lines_concerned_change():
    text = LAYOUTS["lines"]
    assert add_concept(text, NEW) == text.replace("  # end", f"  - {LINE}\n  # end")
    first = parse_lexicon(text, "x.yaml").concepts[0]
    assert replace_concept(text, first, NEW) == text.replace("{id: a, name: 肺炎}", LINE)
    assert edit.edit_list(text, "stop", remove=["c"]) == text.replace("b, c]", "b]")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "cp932")],
)
def test_a_file_keeps_its_bytes(mark, encoding):
    data = mark + "# 髙橋さんの用語です\r\nconcepts:\r\n  - {id: a, name: 肺炎}\r\n".encode(encoding)
    # Windows writes 髙 with the other of its two codes.
    data = data.replace("髙".encode("cp932"), b"\xfb\xfc")
    rare = Concept("b", "表皮剝離", "disease", ("𠮷〜",))
    edited = edit.edited_bytes(data, "x.yaml", lambda text: add_concept(text, rare))
    assert edited.startswith(data)
    assert read(edited.removeprefix(mark).decode(encoding))[0][1] == rare


@pytest.mark.parametrize(
    "text", ["concepts:\n  - {id: a\n", "concepts: 肺炎\n", "- a\n", "a: &x [1]\nb: *x\n"]
)
def test_a_broken_file_is_named(text):
    with pytest.raises(MedrulesError, match=r"x\.yaml:\d"):
        edit.edited_bytes(text.encode(), "x.yaml", lambda text: add_concept(text, NEW))


def test_an_entry_that_moved_or_would_not_load_is_refused():
    with pytest.raises(MedrulesError, match="no longer on line"):
        remove_concept(LAYOUTS["lines"], replace(NEW, line=5))
    with pytest.raises(MedrulesError, match="1 to 500"):
        add_concept("", replace(NEW, name="炎" * 501))
