"""傷病名マスター, the disease master for claims."""

from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import find_table
from medrules.exchange.imports.masters import master_rows, restored_code
from medrules.lexicon.codes import ICD10, numbered_codes
from medrules.lexicon.model import Concept
from medrules.messages import tr

PLACEHOLDER = "0000999"
NEEDS_MODIFIER = "not for claims without a modifier"


def read(request: Request) -> Dictionary:
    table = find_table(request.paths[0], request.options, "b_*")
    dictionary = Dictionary(table.name)
    for line, cells, *_ in master_rows(table, "B", dictionary):
        code, name, short, reading = cells[2], cells[5], cells[7], cells[9]
        if code == PLACEHOLDER:
            dictionary.skip(tr("the placeholder for uncoded names"), line)
            continue
        codes = numbered_codes(ICD10, cells[15:17])
        codes |= {"ssk": code, "medis": cells[10], "medis-exchange": restored_code(table, line, cells[12], 4)}
        dictionary.concepts.append(
            Concept(
                f"ssk:{code}",
                name,
                request.label,
                (short,) if short not in ("", name) and dictionary.accepts(short, line) else (),
                dictionary.checked(codes, line),
                reading,
                note=NEEDS_MODIFIER if cells[18].lstrip("0") == "1" else "",
            )
        )
    return dictionary
