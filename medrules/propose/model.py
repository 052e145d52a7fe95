"""What is proposed, and the evidence for it. The field names are those of the JSONL output and the queue."""

import hashlib
from typing import Literal

from msgspec import Struct, field

from medrules.messages import tr, trn
from medrules.model.results import DISEASE
from medrules.testing.mention_diff import KINDS, tallied

Action = Literal["add", "variant", "exclude", "cue"]
# What accepting does for the results. `fixes`: a mention appears or goes. `improves`: one gets a longer span
# or an existing concept. `records`: the rules extract the term already, and it only becomes a concept.
Help = Literal["fixes", "improves", "records"]


class ConceptRef(Struct, frozen=True):
    id: str
    name: str


class TermChange(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One edit of the approved lexicon.

    A variant names its `concept`. An exclusion holds inside `phrase`, or everywhere if that is empty. A
    cue joins `word_list`.
    """

    term: str
    action: Action
    concept: ConceptRef | None = None
    phrase: str = ""
    label: str = DISEASE
    word_list: str = ""

    @property
    def words(self) -> str:
        """The text that goes into the lexicon."""
        return self.phrase or self.term

    def __str__(self) -> str:
        if self.action == "cue":
            return tr("add {term} to the list @{word_list}", term=self.term, word_list=self.word_list)
        if self.action == "exclude":
            if self.phrase:
                return tr("exclude {term} in {phrase}", term=self.term, phrase=self.phrase)
            return tr("exclude {term} everywhere", term=self.term)
        if self.concept:
            return tr("add {term} as a variant of {name}", term=self.term, name=self.concept.name)
        return tr("add {term}", term=self.term)


class PatternHit(Struct, frozen=True):
    """A context, with ◇ for the term; how often the term stands in it; and known terms that do too."""

    text: str
    reliability: float
    count: int
    seeds: tuple[str, ...]


class Suggestion(Struct, frozen=True):
    """What a source of proposals has to supply. `confidence` is from 0 to 1; `count` is of occurrences."""

    change: TermChange
    confidence: float
    source: str
    reason: dict[str, str]
    helps: Help = "fixes"
    count: int = 1
    patterns: tuple[PatternHit, ...] = ()


class Snippet(Struct, frozen=True):
    document: str
    before: str
    term: str
    after: str


class Neighbour(Struct, frozen=True):
    """A lexicon entry that is spelt like the term. `at` is its file and line."""

    surface: str
    concept: ConceptRef
    codes: dict[str, str]
    similarity: float
    at: str


class Evidence(Struct, frozen=True):
    reason: str
    patterns: tuple[PatternHit, ...]
    sentences: tuple[Snippet, ...]
    nearest: tuple[Neighbour, ...]
    # `reason` is in English, whoever made the proposal. These are by language.
    translations: dict[str, str] = {}


class BriefMention(Struct, frozen=True):
    """A mention in an example. Offsets are into the example's text."""

    start: int
    end: int
    label: str
    modality: str
    concept: str
    codes: dict[str, str]

    @property
    def summary(self) -> str:
        concept = " ".join(filter(None, [self.concept or tr("no concept"), self.codes.get("icd10")]))
        return ", ".join([*([self.label] if self.label != DISEASE else []), self.modality, concept])


class Example(Struct, frozen=True):
    """Part of a sentence, with the mentions that differ."""

    document: str
    text: str
    before: tuple[BriefMention, ...]
    after: tuple[BriefMention, ...]


class Effect(Struct, frozen=True, kw_only=True):
    """The differences of each kind, in the first `tried` of the `sentences` that hold the term."""

    sentences: int
    tried: int
    # Programs and stored queues know these two by their names in JSON.
    gained: int = field(default=0, name="added")
    lost: int = field(default=0, name="removed")
    resized: int = 0
    relabelled: int = 0
    recoded: int = 0
    examples: tuple[Example, ...]

    def __str__(self) -> str:
        if not self.sentences:
            return tr("no change: the notes do not hold this text")
        counts = {kind: getattr(self, kind) for kind in KINDS}
        text = tr(", ").join(tallied(counts)) or tr("no change")
        if self.tried < self.sentences:
            return tr(
                "{text} in the first {tried:,} of {sentences:,} sentences",
                text=text,
                tried=self.tried,
                sentences=self.sentences,
            )
        return trn("{text} in {count:,} sentence", "{text} in {count:,} sentences", self.sentences, text=text)


class Proposal(Struct, frozen=True, kw_only=True):
    """`score` orders proposals: by `helps` first, then by `confidence` and `frequency`."""

    id: str
    term: str
    action: Action
    concept: ConceptRef | None = None
    phrase: str = ""
    label: str = DISEASE
    word_list: str = ""
    score: float
    confidence: float
    helps: Help
    frequency: int
    documents: int
    source: str
    profile: str
    evidence: Evidence
    effect: Effect

    @property
    def change(self) -> TermChange:
        return TermChange(
            term=self.term,
            action=self.action,
            concept=self.concept,
            phrase=self.phrase,
            label=self.label,
            word_list=self.word_list,
        )


def short_hash(*parts: str, length: int = 8) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:length]


def proposal_id(action: Action, key: str) -> str:
    """The same for a folded term on every run. It starts with a letter, so Excel never reads a number."""
    return {"exclude": "x", "cue": "c"}.get(action, "p") + short_hash(key)
