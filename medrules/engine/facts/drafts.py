"""Facts in the making. They belong to a sentence's reading, so their offsets are the sentence's."""

from typing import Any

from msgspec import Struct

from medrules.engine.compiled import Compiled
from medrules.engine.facts.rules import FactRule
from medrules.engine.facts.values import Value
from medrules.engine.sentence import Verdict
from medrules.engine.trace import Event


class Filled(Struct, frozen=True, gc=False):
    """A slot's words are `text[start:end]`, in `tokens[first:last]`. A slot that was set has an empty span.

    `mention` is the start of the mention that the words are, if they are one.
    """

    value: Value
    by: Compiled[Any]
    start: int = 0
    end: int = 0
    first: int = 0
    last: int = 0
    mention: int | None = None


class Draft(Struct, gc=False):
    """The anchor is `tokens[first:last]`. `cued` are values by axis, and `borrowed` a label's verdicts.

    `last_step` is the latest of its steps in the trace, if there is one.
    """

    rule: FactRule
    first: int
    last: int
    start: int
    end: int
    slots: dict[str, Filled]
    cued: dict[str, str] = {}
    borrowed: dict[str, Verdict] = {}
    last_step: Event | None = None
