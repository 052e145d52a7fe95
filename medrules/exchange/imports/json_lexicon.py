"""The file that `medrules export --as json` writes."""

import msgspec

from medrules.corpus.streams import unusable
from medrules.edits.entries import make_id
from medrules.exchange.imports.base import Dictionary, Request
from medrules.exchange.imports.files import require_size
from medrules.exchange.interchange import FORMAT, JsonLexicon
from medrules.files.encoding import decode
from medrules.lexicon.model import Concept
from medrules.messages import tr


def read(request: Request) -> Dictionary:
    path = request.paths[0]
    require_size(path.stat().st_size, str(path))
    text = decode(path.read_bytes(), str(path), request.options.encoding)
    try:
        lexicon = msgspec.json.decode(text, type=JsonLexicon)
    except (msgspec.DecodeError, RecursionError) as error:
        message = tr("this is not the JSON that `medrules export` writes: {error}", error=error)
        raise unusable(str(path), 0, message) from None
    if lexicon.format != FORMAT:
        raise unusable(
            str(path), 0, tr("this file is in format {format}", format=lexicon.format), tr("upgrade medrules")
        )
    dictionary = Dictionary(path.name, rows=len(lexicon.concepts))
    for number, entry in enumerate(lexicon.concepts, 1):
        place, name = tr("concept {number}", number=number), entry.name.strip()
        if dictionary.accepts(entry.name, place):
            dictionary.concepts.append(
                Concept(
                    entry.id if entry.id.strip() else make_id(request.name, name),
                    name,
                    request.options.label or entry.label or request.label,
                    tuple(
                        variant.strip() for variant in entry.variants if dictionary.accepts(variant, place)
                    ),
                    dictionary.checked(entry.codes, place),
                    entry.reading,
                    entry.source,
                    entry.note,
                )
            )
    return dictionary
