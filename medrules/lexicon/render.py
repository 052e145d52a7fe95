"""Writing lexicons as YAML that every parser reads back as the same strings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from medrules.lexicon.model import FORMAT, Concept
from medrules.model.results import DISEASE

Value: TypeAlias = str | Sequence[str] | Mapping[str, str]

# What starts with a letter cannot be a number or a date in any version of YAML.
_PLAIN = re.compile(r"[^\W\d_][\w\-・－（）．／＋％]*")
_KEYWORDS = frozenset(["y", "n", "yes", "no", "on", "off", "true", "false", "null"])
_NEEDS_ESCAPE = re.compile('[\\\\"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
_SHORT_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}


def escape(char: str) -> str:
    """How a character is written by number between double quotes."""
    return f"\\u{ord(char):04X}" if char <= "\uffff" else f"\\U{ord(char):08X}"


def in_cp932(text: str) -> bool:
    return text.encode("cp932", "replace").decode("cp932") == text


def quoted(text: str) -> str:
    return '"' + _NEEDS_ESCAPE.sub(lambda found: _SHORT_ESCAPES.get(found[0]) or escape(found[0]), text) + '"'


def scalar(text: str) -> str:
    """Bare where that is safe. What CP932 lacks is quoted, so that a file saved in it can hold an escape."""
    bare = _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS and in_cp932(text)
    return text if bare else quoted(text)


def pair(key: str, text: str) -> str:
    """One of the `codes`, or of a file's `source`."""
    return f"{scalar(key)}: {quoted(text)}"


def flow(value: Value) -> str:
    if isinstance(value, str):
        return scalar(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(pair(key, text) for key, text in value.items()) + "}"
    return "[" + ", ".join(map(scalar, value)) + "]"


def concept_fields(concept: Concept, file_label: str) -> dict[str, Value]:
    """Every key of an entry in the order written, empty where the entry leaves it out."""
    return {
        "id": concept.id,
        "name": concept.name,
        "label": "" if concept.label == file_label else concept.label,
        "variants": concept.variants,
        "reading": concept.reading,
        "codes": concept.codes,
        "source": concept.source,
        "note": concept.note,
    }


def render_concept(concept: Concept, file_label: str = DISEASE) -> str:
    """An entry as `{id: …, name: …}`, without the dash."""
    fields = concept_fields(concept, file_label).items()
    rest = "".join(f", {key}: {flow(value)}" for key, value in fields if value and key != "id")
    return f"{{id: {quoted(concept.id)}{rest}}}"


def render_lexicon(
    concepts: Iterable[Concept] = (),
    *,
    label: str = DISEASE,
    source: Mapping[str, str] | None = None,
    lists: Mapping[str, Sequence[str]] | None = None,
    comment: str = "",
) -> str:
    """A whole file, with one entry or list word on each line."""
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += [f"format: {FORMAT}", f"label: {scalar(label)}"]
    if source:
        lines.append(f"source: {flow(source)}")
    if lists:
        lines.append("lists:")
        for name, words in lists.items():
            lines.append(f"  {scalar(name)}:{'' if words else ' []'}")
            lines += [f"    - {scalar(word)}" for word in words]
    entries = [f"  - {render_concept(concept, label)}" for concept in concepts]
    if entries or not lists:
        lines += ["concepts:", *entries]
    return "\n".join(lines) + "\n"
