"""Writes the TextMate grammar of rule files, from the language's own grammar.

Usage: python tools/textmate_grammar.py
"""

import json
from collections.abc import Iterable
from pathlib import Path

from medrules.dsl import clauses, fact_clauses, keywords
from medrules.model.results import AXES, AXIS_OF

FILE = Path(__file__).parents[1] / "editors" / "vscode" / "syntaxes" / "medrules.tmLanguage.json"


def one_of(words: Iterable[str]) -> str:
    return rf"(?<![\w-])(?:{'|'.join(sorted(set(words)))})(?![\w-])"


def grammar_text() -> str:
    name = keywords.token_regex("NAME")
    constants = (*AXES, *AXIS_OF, *clauses.SCOPES, *clauses.UNITS, *clauses.MEASURES, *fact_clauses.MEANS)
    # Of two that match at one place, the first wins.
    scopes = {
        "comment.line.number-sign": keywords.token_regex("COMMENT"),
        "string.quoted.double": keywords.token_regex("STRING"),
        "string.regexp": keywords.token_regex("REGEX"),
        "variable.other": keywords.token_regex("REF"),
        "variable.parameter": rf"(?<=\(){keywords.token_regex('SLOT')}",
        "support.function": one_of(keywords.pattern_keywords()),
        "keyword.control": rf"(?<!\bin ){one_of(keywords.keywords())}",
        "constant.language": one_of(constants),
        "keyword.operator": rf"->|[|=]|{keywords.token_regex('QUANTIFIER')}",
    }
    header = {
        "match": rf"^({one_of(keywords.statement_keywords())})\s+({name})",
        "captures": {"1": {"name": "storage.type.medrules"}, "2": {"name": "entity.name.function.medrules"}},
    }
    patterns = [header, *({"name": f"{scope}.medrules", "match": regex} for scope, regex in scopes.items())]
    grammar = {
        "name": "medrules",
        "scopeName": "source.medrules",
        "fileTypes": ["rules"],
        "patterns": patterns,
    }
    return json.dumps(grammar, ensure_ascii=False, indent=2) + "\n"


if __name__ == "__main__":
    FILE.write_text(grammar_text(), encoding="utf-8", newline="\n")
