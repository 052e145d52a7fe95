"""The file that `medrules export --as json` writes."""

import msgspec

from medrules.corpus.streams import unusable
from medrules.exchange.imports.base import Dictionary, Request, make_id, with_unique_ids
from medrules.exchange.imports.files import require_size
from medrules.exchange.interchange import FORMAT, JsonLexicon
from medrules.files.encoding import decode
from medrules.lexicon.model import Concept


def read(request: Request) -> Dictionary:
    path = request.paths[0]
    require_size(path.stat().st_size, str(path))
    text = decode(path.read_bytes(), str(path), request.options.encoding)
    try:
        lexicon = msgspec.json.decode(text, type=JsonLexicon)
    except (msgspec.DecodeError, RecursionError) as error:
        message = f"this is not the JSON of `medrules export --as json`: {error}"
        raise unusable(str(path), 0, message) from None
    if lexicon.format != FORMAT:
        raise unusable(str(path), 0, f"this file is in format {lexicon.format}", "upgrade medrules")
    dictionary = Dictionary(path.name, rows=len(lexicon.concepts))
    concepts = (
        Concept(
            it.id if it.id.strip() else make_id(request.name, it.name.strip()),
            it.name.strip(),
            request.options.label or it.label or request.label,
            tuple(
                variant.strip() for variant in it.variants if dictionary.accepts(variant, f"concept {number}")
            ),
            it.codes,
            it.reading,
            it.source,
            it.note,
        )
        for number, it in enumerate(lexicon.concepts, 1)
        if dictionary.accepts(it.name, f"concept {number}")
    )
    dictionary.concepts = with_unique_ids(concepts, dictionary)
    return dictionary
