"""The view for a terminal. Modality is always spelt out; colour only repeats it."""

from medrules.corpus.writing import Context, Format, Result, kept, pieces
from medrules.messages import tr, trn
from medrules.model.results import DISEASE, Mention, slot_words
from medrules.text.display import columns, printable

_COLOURS = {"positive": "1;31", "negation": "1;36", "suspicion": "1;33", "family": "1;94", "general": "1;32"}
_OTHER_LABEL, _BOLD, _DIM = "4", "1", "2"
_WIDEST_COLUMN = 30


def render(result: Result, context: Context) -> bytes:
    def paint(text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if context.colour and text else text

    document, mentions = result.document, result.mentions
    count = trn("{count} mention", "{count} mentions", len(mentions)) if mentions else tr("no mentions")
    details = "  ".join(
        [*(f"{name}={value}" for name, value in kept(document, context).items()), f"({count})"]
    )
    lines = [f"{paint(f'== {_one_line(document.id)}', _BOLD)}  {paint(_one_line(details), _DIM)}"]
    marked = (
        paint(f"[{_shown(text)}|{_tag(mention)}]", _style(mention)) if mention else _shown(text)
        for text, mention in pieces(document.text, mentions)
    )
    if body := "".join(marked).strip("\n"):
        lines.append(body)
    rows = [(f"{it.start}-{it.end}", _one_line(it.text), _answer(it)) for it in mentions]
    widths = [min(max(map(columns, cells)), _WIDEST_COLUMN) for cells in zip(*rows, strict=True)]
    lines += [""] * bool(rows)
    for mention, row in zip(mentions, rows, strict=True):
        gaps = [" " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (gaps[0] + paint(row[0], _DIM), row[1] + gaps[1], paint(row[2], _style(mention)) + gaps[2])
        lines.append(f"  {'  '.join(cells)}  {_concept(mention)}".rstrip())
    lines += [""] * bool(result.facts)
    for fact in result.facts:
        answer = paint(f"{fact.type} {fact.modality}", _COLOURS[fact.modality])
        lines.append(f"  {paint(f'{fact.start}-{fact.end}', _DIM)}  {answer}  {_one_line(slot_words(fact))}")
    return "\n".join([*lines, "", ""]).encode()


def _shown(text: str) -> str:
    return printable(text.replace("\r\n", "\n").replace("\r", "\n"))


def _one_line(text: str) -> str:
    return _shown(text).replace("\n", " ").replace("\t", " ")


def _style(mention: Mention) -> str:
    plain = mention.label != DISEASE and mention.modality == "positive"
    return _OTHER_LABEL if plain else _COLOURS[mention.modality]


def _tag(mention: Mention) -> str:
    if mention.label == DISEASE:
        return mention.modality
    return mention.label if mention.modality == "positive" else f"{mention.label} {mention.modality}"


def _answer(mention: Mention) -> str:
    """The one-word answer, and the axes that it hides, as in a relative's negated disease."""
    it = mention.attributes
    usual = (mention.modality, "positive", "patient", "current", None)
    hidden = [value for value in (it.certainty, it.subject, it.time, it.type) if value and value not in usual]
    return ", ".join([_tag(mention), *hidden])


def _concept(mention: Mention) -> str:
    if not (concept := mention.concept):
        return ""
    match = f"({concept.match})" * (concept.match != "exact")
    return _one_line(" ".join(filter(None, [concept.name, concept.codes.get("icd10"), match])))


FORMAT = Format(render)
