"""JSON Lines: one line for each document."""

from medrules.corpus.writing import Context, Format, Result, json_bytes, kept


def render(result: Result, context: Context) -> bytes:
    line: dict[str, object] = {"id": result.document.id, "ruleset": context.ruleset}
    if context.fields:
        line["fields"] = kept(result.document, context)
    if context.with_text:
        line["text"] = result.document.text
    line["mentions"] = result.mentions
    if context.fact_types:
        line["facts"] = result.facts
    return json_bytes(line, line=True)


FORMAT = Format(render)
