"""ICD10対応標準病名マスター of MEDIS-DC: the main table, with the synonyms of its index as variants."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from medrules.corpus.rows import Row
from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import Table, find_table, list_members, matching
from medrules.exchange.imports.masters import MASTERS, restored_code
from medrules.exchange.imports.ssk_disease import NEEDS_MODIFIER, PLACEHOLDER
from medrules.lexicon.codes import ICD10, numbered_codes
from medrules.lexicon.model import Concept
from medrules.messages import advice, joined, tr

_DELETED = "1"
_SYNONYM_ROW = "3"
_DISEASE = "1"
_SAME_MEANING = "0"


def read(request: Request) -> Dictionary:
    main = find_table(request.paths[0], request.options, "nmain*")
    version = re.search(r"\d+", main.name)
    dictionary = Dictionary(main.name, source={"release": version[0]} if version else {})
    concepts: dict[str, Concept] = {}
    owners: dict[str, str] = {}
    for line, cells, *_ in _rows(main, 17, tr("main table (nmain)"), dictionary):
        if cells[1] in MASTERS:
            raise main.error(
                line,
                tr("this is the {title}", title=MASTERS[cells[1]].title),
                advice("use {option}", f"--as {MASTERS[cells[1]].kind}"),
            )
        if not cells[1].isdigit():
            raise main.error(line, tr("this is not the MEDIS main table, which has a number in column 2"))
        exchange, claims = restored_code(main, line, cells[5], 4), restored_code(main, line, cells[10], 7)
        if cells[0] == _DELETED:
            dictionary.skip("deleted", line)
        elif claims == PLACEHOLDER:
            dictionary.skip(tr("the placeholder for uncoded names"), line)
        elif cells[1] in concepts:
            dictionary.skip(tr("the number of an earlier row"), line)
        elif dictionary.accepts(cells[2], line):
            codes = numbered_codes(ICD10, cells[6:8]) | {
                "ssk": claims,
                "medis": cells[1],
                "medis-exchange": exchange,
            }
            concepts[cells[1]] = Concept(
                f"medis:{cells[1]}",
                cells[2],
                request.label,
                (cells[11],)
                if cells[11] not in ("", cells[2]) and dictionary.accepts(cells[11], line)
                else (),
                dictionary.checked(codes, line),
                cells[3],
                note=NEEDS_MODIFIER if cells[16].lstrip("0") == "1" else "",
            )
            if cells[4] != _SYNONYM_ROW or exchange not in owners:
                owners[exchange] = cells[1]
    if index := _find_index(request, main):
        _add_index(request, index, concepts, owners, dictionary)
    elif request.earlier_source.get("index") and not request.options.force:
        hint = joined(
            tr("import the whole zip or folder"), advice("or pass {option} to drop the synonyms", "--force")
        )
        raise main.error(0, tr("the last import had an index table, and there is none with this file"), hint)
    else:
        dictionary.notes.append(tr("no index table was found with the main table, so there are no synonyms"))
    dictionary.source["index"] = index.name if index else ""
    dictionary.concepts = list(concepts.values())
    return dictionary


def _find_index(request: Request, main: Table) -> Table | None:
    path = request.paths[0]
    place = path if list_members(path) is not None else Path(path).parent
    found = matching(list_members(place) or [], main.name.lower().replace("nmain", "index"))
    found.sort(key=lambda member: member.count("/"))
    return Table(place, found[0], request.options) if found and "nmain" in main.name.lower() else None


def _add_index(
    request: Request,
    index: Table,
    concepts: dict[str, Concept],
    owners: dict[str, str],
    dictionary: Dictionary,
) -> None:
    """Only true synonyms of one disease become variants: a wrong code is worse than none."""
    taken = {request.key(surface) for concept in concepts.values() for surface in concept.surfaces}
    readings = {concept.reading for concept in concepts.values()}
    targets: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for line, cells, *_ in _rows(index, 5, tr("index table"), dictionary):
        term, place = cells[0], tr("index line {line}", line=line)
        owner = owners.get(restored_code(index, line, cells[1], 4))
        if cells[2] != _DISEASE:
            dictionary.skip(tr("index terms for modifiers"), place)
        elif owner is None:
            dictionary.skip(tr("index terms of no live disease"), place)
        elif cells[4] != _SAME_MEANING:
            dictionary.skip(tr("index terms that are only near or related in meaning"), place)
        elif (key := request.key(term)) in taken or term in readings or owner in targets.get(key, ()):
            dictionary.skip(tr("index terms that repeat a name, a reading or another term"), place)
        elif dictionary.accepts(term, place):
            targets[key][owner] = term, place
    for found in targets.values():
        for owner, (term, place) in found.items():
            if len(found) > 1:
                dictionary.skip(tr("index terms of several diseases"), place)
            else:
                concepts[owner] = replace(concepts[owner], variants=(*concepts[owner].variants, term))


def _rows(table: Table, columns: int, title: str, dictionary: Dictionary) -> Iterator[Row]:
    for row in table.rows():
        dictionary.rows += 1
        if len(row.cells) < columns:
            message = tr(
                "this row has {count} columns, too few for the MEDIS {title}",
                count=len(row.cells),
                title=title,
            )
            raise table.error(row.line, message, tr("import the zip as it was downloaded"))
        yield Row(row.line, [cell.strip() for cell in row.cells])
