"""A Label Studio task, as exported or as medrules writes it, turned into a record with `mentions`."""

from typing import Any

import msgspec

from medrules.corpus.columns import ColumnError
from medrules.corpus.headers import ID_COLUMNS, has_name
from medrules.corpus.labels import combined_modality, modality_named
from medrules.messages import tr


class _Value(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    text: str | list[str] | None = None
    labels: list[str] = []
    choices: list[str] = []


class _Result(msgspec.Struct):
    from_name: str = ""
    value: _Value = msgspec.field(default_factory=_Value)


class _Labelling(msgspec.Struct):
    result: list[_Result] = []
    was_cancelled: bool = False
    ground_truth: bool = False


def as_task(record: dict[str, Any]) -> dict[str, Any] | None:
    """The record in the shape of the JSON export, or None if it is no task."""
    if isinstance(record.get("data"), dict) and ("annotations" in record or "predictions" in record):
        return record
    if "annotation_id" not in record or "annotator" not in record:
        return None
    # JSON-MIN has the data and each control's values side by side, and a lone choice without its region.
    regions, choices = record.get("label") or [], record.get("modality") or []
    choices = choices if isinstance(choices, list) else [choices]
    if not isinstance(regions, list) or not all(isinstance(region, dict) for region in regions):
        raise ColumnError(tr("this is not a Label Studio task: its regions cannot be read"))
    if not all(isinstance(choice, dict) for choice in choices):
        if len(choices) != len(regions):
            raise ColumnError(
                tr("JSON-MIN does not say which region has which modality"), tr("export as JSON")
            )
        choices = [
            {**region, "labels": [], "choices": [choice]}
            for region, choice in zip(regions, choices, strict=True)
        ]
    results = [{"value": region} for region in regions]
    results += [{"from_name": "modality", "value": choice} for choice in choices]
    data = {key: value for key, value in record.items() if key not in ("id", "label", "modality")}
    return {"id": record.get("id"), "data": data, "annotations": [{"result": results}]}


def task_data(task: dict[str, Any]) -> dict[str, Any]:
    data = dict(task["data"])
    return data if has_name(list(data), ID_COLUMNS) else {**data, "id": task.get("id")}


def task_mentions(task: dict[str, Any]) -> list[dict[str, Any]] | None:
    """None for a task that no one has labelled. In an export, predictions are only a draft."""
    try:
        given = msgspec.convert(task.get("annotations", task.get("predictions")), list[_Labelling])
    except msgspec.ValidationError as error:
        raise ColumnError(tr("this is not a Label Studio task: {error}", error=error)) from None
    done = [labelling for labelling in given if not labelling.was_cancelled]
    readings = [_mentions(each) for each in [each for each in done if each.ground_truth] or done]
    if any(reading != readings[0] for reading in readings):
        raise ColumnError(tr("this task's annotations differ"), tr("keep one, or mark one as ground truth"))
    return readings[0] if readings else None


def _mentions(labelling: _Labelling) -> list[dict[str, Any]]:
    """A region's label and its choices are separate results with the same span."""
    labels: list[tuple[int, int, str, object]] = []
    modalities: dict[tuple[int, int], list[str]] = {}
    details: dict[tuple[int, int], dict[str, str]] = {}
    for result in labelling.result:
        value = result.value
        if value.start is None or value.end is None:
            if value.labels:
                raise ColumnError(tr("a region of this task has no start or end"))
            continue
        labels += [(value.start, value.end, label, value.text) for label in value.labels]
        # What was typed for a region is a list, and the region's own text is not.
        for answer in value.text if isinstance(value.text, list) else value.choices:
            details.setdefault((value.start, value.end), {})[result.from_name] = answer
        for choice in value.choices:
            if modality := modality_named(choice):
                modalities.setdefault((value.start, value.end), []).append(modality)
            elif result.from_name.lower() in ("modality", "certainty"):
                raise ColumnError(tr("a region of this task has an unknown modality"))
    return [
        {
            "start": start,
            "end": end,
            "label": label,
            "text": text,
            "attributes": details.get((start, end), {}),
            "modality": combined_modality(modalities.get((start, end), [])),
        }
        for start, end, label, text in sorted(labels, key=lambda span: span[:3])
    ]
