"""Label Studio tasks, with the mentions as predictions. docs/formats.md has the labelling config."""

from medrules.corpus.writing import Context, Format, Result, json_bytes, kept


def _render(result: Result, context: Context) -> bytes:
    regions = []
    for number, it in enumerate(result.mentions, 1):
        span = {"start": it.start, "end": it.end, "text": it.text}
        # Two results with one id are one region: its label, and the choice made for it.
        for name, kind, value in (("label", "labels", it.label), ("modality", "choices", it.modality)):
            region = {"id": f"m{number}", "from_name": name, "to_name": "text", "type": kind}
            regions.append({**region, "value": {**span, kind: [value]}})
    document = result.document
    data = {**kept(document, context), "document_id": document.id, "text": document.text}
    prediction = {"model_version": f"medrules {context.ruleset}", "result": regions}
    return json_bytes({"data": data, "predictions": [prediction]})


FORMAT = Format(_render, lambda _: b"[\n", separator=b",\n", footer=b"\n]\n")
