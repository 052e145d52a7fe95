"""NTCIR-10 markup: `<c>` around each complaint or diagnosis, with a modality unless it is positive."""

from medrules.corpus.writers.markup import DECLARATION, element, marked_up
from medrules.corpus.writing import Context, Format, Result
from medrules.model.results import DISEASE, Mention


def _render(result: Result, _: Context) -> bytes:
    content = marked_up(result.document.text, [it for it in result.mentions if it.label == DISEASE], _tag)
    return f"{element('record', {'id': result.document.id}, content)}\n".encode()


def _tag(mention: Mention) -> tuple[str, dict[str, str]]:
    return "c", {} if mention.modality == "positive" else {"modality": mention.modality}


FORMAT = Format(
    _render,
    lambda _: f"{DECLARATION}<records>\n".encode(),
    footer=b"</records>\n",
    is_xml=True,
    holds_fields=(),
    holds_labels=(DISEASE,),
)
