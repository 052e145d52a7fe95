"""The record of what the pipeline did, for `explain`, `test`, `diff` and `check`."""

from typing import Final

from msgspec import Struct

from medrules.model.diagnostics import Location

# The steps by which a mention comes to its concept.
CONCEPT_STEPS: Final = frozenset(
    {"gather", "share", "strip", "omit", "keep", "read", "widen", "respell", "equate", "overlook", "row"}
    | {"recode", "refuse", "concept", "append"}
)
FACT_STEPS: Final = frozenset({"fact", "slot", "set", "fact-cue", "merge", "unless"})


class Event(Struct, frozen=True):
    """One step. Offsets are into the text as given; `at` is the clause or the lexicon entry behind it.

    `rule` is empty for a lexicon entry. `about` is the span of the mention that the step worked on.
    `value_at` is the `when negated` line, if that and not the cue's own clause gave the step's value.

    candidate   a term or a match rule found the span
    misaligned  a term was found, but it starts or ends inside a word
    ignored     an `ignore` clause set a term aside
    excluded    a `drop` clause dropped the candidate
    overlapped  the candidate lost to the one in `about`
    selected    the candidate was kept
    tagged      a trained model gave the span; `detail` names it, with its confidence
    overruled   the rules gave the span, but the model named in `detail` did not
    join, take, absorb, stop   concat; the span is what was added, or refused, and `detail` the side
    skip, link, barrier  on the way to a cue: words passed over, words joining two cues, or a `stop`
    cue         a cue that took part; `detail` is the value that it gave
    overridden  a clause that matched but lost to a longer or earlier one
    decided     `detail` is `axis=value`; the span is the deciding cue or heading, or else the mention
    answer      words from the next sentence or from a table's cell, read together with this sentence
    close, cut  a stray space was closed; tokens were cut anew, by a rule or at the edges of a known word
    aside, item, bullet  the layout of the sentence
    define      an abbreviation was defined; `detail` is what it stands for, empty if no finding
    section     a heading; `detail` is the section's name, empty where one ends
    gather, share   words outside the mention that were read with it
    strip, omit     words set aside to find the concept
    read, widen, respell   words that were taken as those in `detail`
    equate, overlook   `detail` is `word=usual word`, or a word that did not count, in comparing with a term
    row         the line of a table behind the step before
    keep        a word that may not be set aside, in a wording that got no concept
    recode      an entry with no code gave way to another
    refuse      the concept named in `detail` was turned down
    concept     the entry that gave the concept; `detail` is the kind of match
    append      `detail` is a modifier that the mention's modality added
    fact        the anchor of a fact; `detail` is its type, and the steps that follow are its own
    slot, set   words that filled the slot in `detail`; a slot that the clause set, as `slot=value`
    fact-cue    words that gave the fact the value in `detail`
    merge       the anchor of a fact that was joined to an earlier one
    unless      words that kept a fact of the type in `detail` from being made
    phrase      a clause that began, continued or attached a phrase
    """

    kind: str
    start: int
    end: int
    label: str
    rule: str
    at: Location | None
    detail: str
    about: tuple[int, int] | None
    value_at: Location | None = None
