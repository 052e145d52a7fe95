"""Facts as examples and case files state them: `item=CRP value=5.2; item=体温 value=38 general`."""

import re
import unicodedata
from collections.abc import Sequence

from medrules.dsl.fact_types import fact_types
from medrules.engine import Extractor
from medrules.messages import tr, trn
from medrules.model.diagnostics import suggest
from medrules.model.results import MODALITIES, Fact, slot_words

_BEFORE_A_PART = re.compile(rf"\s+(?=[\w-]+=|(?:{'|'.join(MODALITIES)})(?:\s|$))")


def stated(facts: Sequence[Fact]) -> str:
    words = (slot_words(fact) + f" {fact.modality}" * (fact.modality != "positive") for fact in facts)
    return "; ".join(words) or "none"


def try_fact_case(extractor: Extractor, fact_type: str, text: str, answer: str) -> tuple[str, str]:
    """What was found, and what is wrong with it."""
    types = fact_types(extractor.sources.rules)
    fact_type = fact_type if fact_type in types else _narrow(fact_type).lower()
    if fact_type not in types:
        hint = suggest(fact_type, types) or tr("keep the file in rules/facts/")
        return "", tr(
            "profile {profile} has no type of fact {fact_table}; {hint}",
            profile=extractor.sources.name,
            fact_table=fact_type,
            hint=hint,
        )
    facts = [fact for fact in extractor.facts(text) if fact.type == fact_type]
    return stated(facts), mismatch(answer, facts) if answer else tr("write the answer as slot=value, or none")


def mismatch(answer: str, facts: Sequence[Fact]) -> str:
    """Why the facts, all of one type, are not those stated; empty if they are.

    A slot that is not stated is not checked, and `slot=none` says that it is unfilled. A fact is positive
    unless another modality is stated.
    """
    answer = _narrow(answer).strip()
    wanted = [] if answer.lower() == "none" else answer.split(";")
    if len(wanted) != len(facts):
        return trn(
            "there is {count} fact, not {wanted}",
            "there are {count} facts, not {wanted}",
            len(facts),
            wanted=len(wanted),
        )
    for words, fact in zip(wanted, facts, strict=True):
        parts = [part for part in _BEFORE_A_PART.split(words.strip()) if part]
        modality = next((part for part in parts if part in MODALITIES), "positive")
        if fact.modality != modality:
            return tr("the fact is {modality}, not {other}", modality=fact.modality, other=modality)
        for name, is_pair, value in (part.partition("=") for part in parts if part not in MODALITIES):
            if not is_pair:
                return tr("write slot=value or a modality, not {name}", name=name)
            actual = str(fact.slots[name].value) if name in fact.slots else "none"
            if _narrow(actual) != value:
                return tr("{name} is {actual}, not {value}", name=name, actual=actual, value=value)
    return ""


def _narrow(text: str) -> str:
    """A case may be typed with the IME on."""
    return unicodedata.normalize("NFKC", text)
