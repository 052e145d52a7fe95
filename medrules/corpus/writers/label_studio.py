"""Label Studio tasks, with the mentions as predictions. The config is in docs/reference/formats.md."""

from collections.abc import Iterable
from typing import Any

from medrules.corpus.writing import Context, Format, Result, json_bytes, kept


def regions(mentions: Iterable[Any]) -> list[dict[str, object]]:
    found: list[dict[str, object]] = []
    for number, mention in enumerate(mentions, 1):
        span = {"start": mention.start, "end": mention.end, "text": mention.text}
        # Two results with one id are one region: its label, and the choice made for it.
        for name, kind, value in (
            ("label", "labels", mention.label),
            ("modality", "choices", mention.modality),
        ):
            region = {"id": f"m{number}", "from_name": name, "to_name": "text", "type": kind}
            found.append({**region, "value": {**span, kind: [value]}})
    return found


def _render(result: Result, context: Context) -> bytes:
    document = result.document
    data = {**kept(document, context), "document_id": document.id, "text": document.text}
    prediction = {"model_version": f"medrules {context.ruleset}", "result": regions(result.mentions)}
    return json_bytes({"data": data, "predictions": [prediction]})


FORMAT = Format(_render, lambda _: b"[\n", separator=b",\n", footer=b"\n]\n")
