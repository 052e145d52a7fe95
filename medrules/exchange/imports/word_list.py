"""A text file with one term on each line."""

from medrules.corpus.rows import is_total
from medrules.corpus.streams import unusable
from medrules.edits.entries import make_id
from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import require_size
from medrules.exchange.spellings import composed
from medrules.files.encoding import decode
from medrules.lexicon.model import Concept
from medrules.messages import advice, tr
from medrules.text.lines import split_lines

_TABLE_SIGNS = ("\t", ",")


def read(request: Request) -> Dictionary:
    path = request.paths[0]
    require_size(path.stat().st_size, str(path))
    data = path.read_bytes()
    if data.startswith(b"PK\x03\x04"):
        raise unusable(
            str(path), 0, tr("this is a workbook or a zip, not a list"), advice("use {option}", "--as table")
        )
    text = composed(decode(data, str(path), request.options.encoding).removesuffix("\x1a"))
    lines = [(number, line.strip()) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    for sign in _TABLE_SIGNS:
        if len(with_sign := [number for number, line in lines if sign in line]) > max(len(lines) / 2, 1):
            raise unusable(
                str(path),
                with_sign[0],
                tr("most lines have several columns"),
                advice("use {option}", "--as table"),
            )
    dictionary = Dictionary(path.name, rows=len(lines))
    seen = set()
    for number, term in lines:
        # Excel quotes a cell that holds a comma or a quote, even in a file of one column.
        if len(term) > 1 and term[0] == term[-1] == '"':
            term = term[1:-1].replace('""', '"').strip()
        if term.startswith("# ") or term == "#":
            dictionary.skip("comments", number)
        elif is_total([term]):
            dictionary.skip(tr("a total or a closing line"), number)
        elif not any(map(str.isalnum, term)):
            dictionary.skip(tr("a term with no letter or digit"), number)
        elif (key := request.key(term)) in seen:
            dictionary.skip(tr("the term of an earlier row"), number)
        elif dictionary.accepts(term, number):
            seen.add(key)
            dictionary.concepts.append(Concept(make_id(request.name, term), term, request.label))
    return dictionary
