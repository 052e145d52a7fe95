"""JSON Lines: an object on each line. With `mentions`, as `extract --with-text` writes it, it is gold."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from medrules.corpus.columns import ColumnError, Columns, choose_columns
from medrules.corpus.labels import modality_named
from medrules.corpus.source import ENCODING_HINT, Item, ReadOptions, Record, Source
from medrules.corpus.streams import unusable
from medrules.corpus.workbooks import cell_text
from medrules.model.documents import Annotation
from medrules.model.results import DISEASE

_ONE_VALUE = re.compile(r"\s*(\[\s*\{|\{\s*\n\s*\")")


class _Labelled(msgspec.Struct):
    start: int
    end: int
    label: str = DISEASE
    modality: str | None = None
    text: str | None = None


def read(source: Source) -> Iterator[Item]:
    if _ONE_VALUE.match(source.head):
        hint = "write one object on each line, as `jq -c '.[]'` does"
        raise unusable(source.path, 1, "this is one JSON value, not JSON Lines", hint)
    for number, line in enumerate(source.lines(), 1):
        # Files that were joined together may each have brought a BOM.
        if not (line := line.strip("\ufeff\x1a \u3000\t\r\n")):
            continue
        try:
            yield from _records(source, number, msgspec.json.decode(line))
        except UnicodeError:
            yield source.refuse(number, "this line has bytes that are not valid text", ENCODING_HINT)
        except (msgspec.DecodeError, RecursionError):
            yield source.refuse(number, "this line is not valid JSON")
        except ColumnError as problem:
            yield source.refuse(number, *problem.args)


@lru_cache(maxsize=64)
def _columns(keys: tuple[str, ...], options: ReadOptions) -> Columns:
    if options.gold and "mentions" in keys and "text" not in keys and not options.text_columns:
        raise ColumnError("these results do not include their text", "write them with `extract --with-text`")
    return choose_columns(keys, options)


def _records(source: Source, line: int, value: object) -> Iterator[Item]:
    if not isinstance(value, dict):
        raise ColumnError("this line is not a JSON object")
    if isinstance(nested := value.get("fields"), dict):
        value = {**{name: nested[name] for name in source.options.keep if name in nested}, **value}
    columns = _columns(tuple(value), source.options)
    values = list(value.values())
    for name, at in columns.texts.items():
        if not isinstance(values[at], str):
            raise ColumnError(f"the value of {name} is not a string")
    for item in columns.records(source, line, {at: _text(values[at]) for at in columns.used}):
        if source.options.gold and "mentions" in value and isinstance(item, Record):
            gold = _gold(value["mentions"], item.document.text)
            item = Record(msgspec.structs.replace(item.document, gold=gold), item.at)
        yield item


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list | bool) else cell_text(value)


def _gold(mentions: Any, text: str) -> tuple[Annotation, ...]:
    try:
        labelled = msgspec.convert(mentions, list[_Labelled])
    except msgspec.ValidationError as error:
        raise ColumnError(f"the mentions cannot be read: {error}") from None
    for number, it in enumerate(labelled, 1):
        if not 0 <= it.start < it.end <= len(text) or it.text not in (None, text[it.start : it.end]):
            raise ColumnError(f"mention {number} does not match the text", "offsets count code points from 0")
        if it.modality and not modality_named(it.modality):
            raise ColumnError(f"mention {number} has an unknown modality")
    gold = (Annotation(it.start, it.end, it.label, modality_named(it.modality or "")) for it in labelled)
    return tuple(sorted(gold, key=lambda it: (it.start, it.end)))
