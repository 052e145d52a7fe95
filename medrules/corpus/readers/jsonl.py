"""JSON Lines, or a JSON array, of objects. One with `mentions` as well as its text is gold."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec

from medrules.corpus import limits
from medrules.corpus.columns import ColumnError, Columns, choose_columns, choose_hint
from medrules.corpus.details import with_details
from medrules.corpus.headers import is_sentence, listing
from medrules.corpus.labels import modality_named
from medrules.corpus.readers.label_studio import as_task, task_data, task_mentions
from medrules.corpus.rows import header_key
from medrules.corpus.source import Item, ReadOptions, Record, Source, encoding_hint
from medrules.corpus.streams import unusable
from medrules.corpus.workbooks import cell_text
from medrules.messages import advice, tr
from medrules.model.diagnostics import Diagnostic, Location
from medrules.model.documents import Annotation
from medrules.model.results import DISEASE

_SPREAD = re.compile(r'\s*(\[\s*(\{|\]\s*$)|\{[ \t\r]*\n\s*")')
_BETWEEN = re.compile(r"[\s,\[\]]*")


class _Labelled(msgspec.Struct):
    start: int
    end: int
    label: str = DISEASE
    modality: str | None = None
    text: str | None = None


def read(source: Source) -> Iterator[Item]:
    unseen = set(source.options.keep)
    for line, value in _spread(source) if _SPREAD.match(source.head) else _lines(source):
        if isinstance(value, Diagnostic):
            yield value
            continue
        try:
            yield from _records(source, line, value, unseen)
        except ColumnError as problem:
            yield source.refuse(line, *problem.args)
        except (UnicodeError, RecursionError):
            yield source.refuse(line, tr("this record has a value that is not valid text"))
    for name in sorted(unseen) if source.head.strip() else ():
        at = Location(source.path)
        yield Diagnostic(
            "no-field",
            tr("no record has the key {name}", name=name),
            at,
            advice("check {option}", "--keep"),
            "warning",
        )


def _lines(source: Source) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(source.lines(), 1):
        # Files that were joined together may each have brought a BOM.
        if not (line := line.strip("\ufeff\x1a \u3000\t\r\n")):
            continue
        try:
            value = msgspec.json.decode(line)
        except UnicodeError:
            value = source.refuse(number, tr("this line has bytes that are not valid text"), encoding_hint())
        except (msgspec.DecodeError, RecursionError):
            value = source.refuse(number, tr("this line is not valid JSON"))
        yield number, value


def _spread(source: Source) -> Iterator[tuple[int, object]]:
    """The objects of an array, or of indented JSON. No line end says where to go on after a fault."""
    decode = json.JSONDecoder().raw_decode
    blocks = source.blocks()
    text, at, line = "", 0, 1
    while True:
        gap = _BETWEEN.match(text, at)
        assert gap
        line, at = line + gap[0].count("\n"), gap.end()
        try:
            value, end = decode(text, at)
        except (ValueError, RecursionError):
            # Doubling what is held keeps the retries on one long record linear.
            more = "".join(islice(blocks, 1 + (len(text) - at) // 16_000))
            text, at = text[at:] + more, 0
            if not text:
                return
            if not more or len(text) > limits.LINE_CHARACTERS:
                raise unusable(
                    source.path, line, tr("this is not valid JSON, and the rest was not read")
                ) from None
        else:
            yield line, value
            line, at = line + text.count("\n", at, end), end


@lru_cache(maxsize=64)
def _columns(keys: tuple[str, ...], options: ReadOptions) -> Columns:
    if options.gold and "mentions" in keys and "text" not in keys and not options.text_columns:
        raise ColumnError(
            tr("these results do not include their text"),
            advice("write them with `extract {option}`", "--with-text"),
        )
    # Labels are for `text`, whatever else a record holds.
    if options.gold and "text" in keys and not options.text_columns:
        options = replace(options, text_columns=("text",))
    return choose_columns(keys, options)


def _records(source: Source, line: int, value: object, unseen: set[str]) -> Iterator[Item]:
    if not isinstance(value, dict):
        raise ColumnError(tr("this line is not a JSON object"))
    if task := as_task(value):
        value = task_data(task)
        if source.options.gold:
            value["mentions"] = task_mentions(task)
            if value["mentions"] is None:
                message = tr("this task has no annotation, and is left out")
                yield Diagnostic("skipped", message, Location(source.path, line), "", "warning")
                return
    # JSON often leaves out a key that has no value. medrules' own results have theirs under `fields`.
    for name in source.options.keep:
        nested = value.get("fields")
        if name in value or header_key(name) in map(header_key, value):
            unseen.discard(name)
        elif isinstance(nested, dict) and name in nested:
            unseen.discard(name)
            value[name] = nested[name]
        else:
            value[name] = None
    columns = _columns(tuple(value), source.options)
    values = list(value.values())
    for name, at in columns.texts.items():
        if not isinstance(values[at], str):
            raise ColumnError(tr("the value of {name} is not a string", name=name))
    if more := [at for at in columns.unread if isinstance(values[at], str) and is_sentence(values[at])]:
        raise ColumnError(
            tr("another key holds text too: {value}", value=listing(list(value), more)), choose_hint()
        )
    for item in columns.records(source, line, {at: _text(values[at]) for at in columns.used}):
        if source.options.gold and "mentions" in value and isinstance(item, Record):
            gold = _gold(value["mentions"], item.document.text, source.options)
            item = Record(msgspec.structs.replace(item.document, gold=gold), item.at)
        yield item


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list | bool) else cell_text(value)


def _gold(mentions: Any, text: str, options: ReadOptions) -> tuple[Annotation, ...]:
    try:
        labelled = msgspec.convert(mentions, list[_Labelled])
    except msgspec.ValidationError as error:
        raise ColumnError(tr("the mentions cannot be read: {error}", error=error)) from None
    for number, span in enumerate(labelled, 1):
        if not 0 <= span.start < span.end <= len(text) or span.text not in (
            None,
            text[span.start : span.end],
        ):
            raise ColumnError(
                tr("mention {number} does not match the text", number=number),
                tr("offsets count code points from 0"),
            )
        if span.modality and not modality_named(span.modality):
            raise ColumnError(tr("mention {number} has an unknown modality", number=number))
    gold = (
        with_details(
            Annotation(span.start, span.end, options.label(span.label), modality_named(span.modality or "")),
            _named_values(mention),
        )
        for span, mention in zip(labelled, mentions, strict=True)
    )
    return tuple(sorted(gold, key=lambda span: (span.start, span.end)))


def _named_values(mention: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A mention's own values, then those that medrules' results hold further in."""
    concept = mention.get("concept")
    codes = concept.get("codes") if isinstance(concept, dict) else None
    for part in (mention, mention.get("codes"), codes, mention.get("attributes")):
        if isinstance(part, dict):
            yield from ((name, str(value)) for name, value in part.items() if isinstance(value, str | int))
