"""万病辞書 of NAIST, down to a level of reliability."""

import unicodedata

from medrules.corpus.rows import Row
from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.columns import find_columns
from medrules.exchange.imports.files import find_table
from medrules.exchange.imports.table import cell, read_table
from medrules.messages import advice, tr
from medrules.model.diagnostics import MedrulesError

LEVELS = ("S", "A", "B", "C", "D", "E", "F")
# Below this, codes were assigned by a program.
DEFAULT_LEVEL = "C"


def read(request: Request) -> Dictionary:
    least = (request.options.min_level or request.earlier_source.get("min-level") or DEFAULT_LEVEL).upper()
    if least not in LEVELS:
        raise MedrulesError(tr("--min-level takes one of {levels}", levels=", ".join(LEVELS)))
    table = find_table(request.paths[0], request.options, "manbyo*")
    columns, rows = find_columns(table, request.options)
    if "level" not in columns.roles:
        raise table.error(
            1,
            tr("this is not 万病辞書, which has a column 信頼度レベル"),
            advice("use {option}", "--as table"),
        )
    wanted = LEVELS[: LEVELS.index(least) + 1]

    def fault(row: Row) -> str:
        level = unicodedata.normalize("NFKC", cell(row, columns.roles["level"])).upper()
        if level in wanted:
            return ""
        return (
            tr("below reliability level {least}", least=least)
            if level in LEVELS
            else tr("no known reliability level")
        )

    dictionary = read_table(request, table, columns, rows, fault, code_decides=True)
    dictionary.source["min-level"] = least
    return dictionary
