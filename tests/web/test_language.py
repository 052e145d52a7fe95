import json
import re

from medrules.dsl.parser import parse_rules
from medrules.web.sections import section_titles


def ask(api, name, language, body, query=""):
    return json.loads(api.request("POST", f"/api/{name}?language={language}&{query}", body).body)


def test_each_request_is_answered_in_its_pages_language(api):
    (api.folder / "rules/broken.rules").write_text("modality broken\n", encoding="utf-8")
    stamp = ""
    for language in ("ja", "en", "ja"):
        state = ask(api, "state", language, json.dumps({"stamp": stamp}))
        stamp = state["stamp"]
        assert bool(re.search("[ぁ-ん]", state["errors"][0]["message"])) == (language == "ja")


def test_a_refusal_names_no_flag(api):
    for language in ("ja", "en"):
        for table in ("番号,甲,乙\n1,2,3\n".encode(), "id,text\n1,肺炎\n".encode() + b"2,\x81\xff\n"):
            refusal = ask(api, "texts/upload", language, table, "kind=corpus&name=notes.csv")
            problems = ask(api, "state", language, "{}")["texts"]["corpus"]["problems"]
            problems += refusal["diagnostics"] if refusal else []
            assert problems
            assert all(
                problem["hint"] and "--" not in problem["message"] + problem["hint"] for problem in problems
            )


def test_a_section_is_called_by_its_description_or_else_its_heading():
    rules = """\
section described:
    description "家族歴。ここに書かれた所見は家族のもの"
    heading "FH"

section plain:
    heading "看護" "記録" | "看護経過"

section nameless:
    heading /[SO]/
"""
    titles = section_titles(parse_rules(rules, "main.rules").rules)
    assert titles == {"described": "家族歴", "plain": "看護経過", "nameless": "nameless"}
