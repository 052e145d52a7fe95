"""What a corpus says of one possible term."""

from dataclasses import dataclass


@dataclass(slots=True)
class Instance:
    """A folded string that could be a term. The counts are of its occurrences."""

    key: str
    written: str
    tags: tuple[str, ...]
    ending: str
    count: int = 0
    # Matched by a `term` clause; and by the first one, which says where a term surely stands whole.
    shaped: int = 0
    whole: int = 0
    # What the rules give there: this very span, and with a concept; nothing; or one shorter mention.
    extracted: int = 0
    coded: int = 0
    missed: int = 0
    partial: int = 0
    # In labelled documents: all, those labelled exactly, and those that touch no label.
    judged: int = 0
    labelled: int = 0
    unlabelled: int = 0
    # How often it stands in brackets after a mention, and each such mention with the spelling there.
    bracketed: int = 0
    definitions: tuple[tuple[str, str], ...] = ()
    # Of the missed occurrences that were `observed`: those joined to a finding, and those stated as one.
    observed: int = 0
    listed: int = 0
    stated: int = 0
    ends_well: bool = False
    ends_badly: bool = False
