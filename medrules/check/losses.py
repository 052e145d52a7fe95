"""Where a clause loses to another. Several lints report parts of this one analysis.

Two clauses that spell the same word are compared as text. A pattern that an earlier one covers is found by
proof. Any other word is tried in the engine, since only the tokenizer knows what `pos(…)` takes from it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from medrules.check import trials
from medrules.check.arenas import Rival, arenas
from medrules.check.covers import prover
from medrules.check.frames import MAX_CONTEXTS, example_frames, frames
from medrules.check.reach import edited_letters
from medrules.check.samples import sampler
from medrules.check.spelling import Spelling, speller
from medrules.check.subject import Subject, shared
from medrules.dsl import syntax
from medrules.dsl.clauses import Skip
from medrules.dsl.syntax import Pattern
from medrules.engine import Contest
from medrules.model.diagnostics import Location, Witness

_MAX_TRIED = 24


@dataclass(frozen=True)
class Loss:
    """`loser` has `part` at `at`, and `winner` takes it. `word` is empty unless the part is spelt out.

    `winner_at` is the place where the winner spells the same word, if it does.
    """

    arena: Contest
    loser: Rival
    winner: Rival
    part: Pattern
    word: str
    at: Location
    winner_at: Location | None = None
    longer: bool = False

    @property
    def disagrees(self) -> bool:
        return self.loser.outcome != self.winner.outcome

    @property
    def only_when_first(self) -> bool:
        """A `skip` hides a predicate cue only until a chain has begun."""
        return self.loser.is_cue and isinstance(self.winner.clause, Skip) and self.arena.place == "predicate"

    @property
    def places(self) -> list[Location]:
        return [self.at, self.loser.at, self.winner_at or self.winner.at, self.winner.at]


@dataclass
class Losses:
    """`dead` holds the clauses that never win at all, with the reasons."""

    parts: list[Loss] = field(default_factory=list)
    dead: dict[Rival, list[Loss]] = field(default_factory=dict)


@shared
def losses(subject: Subject) -> Losses:
    found = Losses()
    lost: dict[Rival, list[list[Loss]]] = defaultdict(list)
    for arena, members in arenas(subject).items():
        if arena.kind not in edited_letters(subject):
            continue
        contest = _Contest(subject, arena)
        for rival in members:
            parts, is_dead = contest.enter(rival)
            found.parts += parts
            if is_dead:
                lost[rival].append(parts)
    for rival, reasons in lost.items():
        if len(reasons) == len(rival.arenas):
            found.dead[rival] = reasons[0]
    return found


def witness_of(subject: Subject, loss: Loss, endings: tuple[str, ...] = ("",)) -> Witness | None:
    words = [loss.word] if loss.word else filter(None, sampler(subject).samples(loss.part))
    tried = (it for word in words for it in frames(subject, loss.loser, loss.arena, word, endings))
    examples = () if loss.word else example_frames(loss.loser, loss.arena)
    return trials.witness(subject, loss.loser, loss.winner, [*examples, *tried])


class _Contest:
    """The clauses of one arena, entered in order of precedence."""

    def __init__(self, subject: Subject, arena: Contest) -> None:
        self._subject = subject
        self._arena = arena
        self._words = speller(subject)
        self._prover = prover(subject)
        self._spelt: dict[str, list[tuple[Rival, Spelling]]] = defaultdict(list)
        self._open_ended: list[Rival] = []

    def enter(self, rival: Rival) -> tuple[list[Loss], bool]:
        """What the clause loses, and whether that is all of it."""
        spellings = self._words.spellings(rival.pattern)
        parts = list(self._words.alternatives(rival.pattern, rival.at))
        # For other clauses, a word that something else takes first does no harm while the rest can win.
        word_by_word = rival.is_cue or rival.rule.kind == "concat"
        found: list[Loss] = []
        is_dead = bool(parts)
        for part, at in parts:
            own = self._words.spellings(part)
            same = [loss for key in own if key in self._spelt and (loss := self._same_word(rival, part, key))]
            found += same
            if own and own.complete and len(same) == len(own):
                continue
            loss = None
            if (is_dead or word_by_word) and at.path not in self._subject.passed_over:
                loss = self._covered(rival, part, at) or self._tried(rival, part, at)
            found += [loss] if loss else []
            is_dead &= loss is not None

        for key, spelling in spellings.items():
            self._spelt[key].append((rival, spelling))
        if not spellings.complete:
            self._open_ended.append(rival)
        return found, is_dead and not any(
            it.only_when_first or self._guarded(it.winner, rival) for it in found
        )

    def _same_word(self, rival: Rival, part: Pattern, key: str) -> Loss | None:
        own = self._words.spellings(part)[key]
        for winner, theirs in self._spelt[key]:
            if not self._can_take(winner, rival) or theirs.at.path in self._subject.passed_over:
                continue
            if theirs.exact > own.exact and sampler(self._subject).inflects(own.text):
                continue
            loss = Loss(
                self._arena,
                rival,
                winner,
                part,
                own.text if key else "",
                own.at if key else rival.at,
                theirs.at if key else None,
            )
            # `not before X` only keeps a word out of X: elsewhere the two still meet, as a witness shows.
            extra = self._prover.unimplied(winner.clause, rival.clause)
            if not extra or (
                winner.rule is not rival.rule
                and (rival.is_cue or rival.rule.kind != "modality")
                and not any(context.wanted for context in extra)
                and loss.disagrees
                and witness_of(self._subject, loss)
            ):
                return loss
        return None

    def _covered(self, rival: Rival, part: Pattern, at: Location) -> Loss | None:
        own = self._words.spellings(part)
        if isinstance(part, syntax.Word):
            return None
        for winner in self._open_ended:
            takes = self._can_take(winner, rival) and not self._guarded(winner, rival)
            if takes and self._prover.covers(winner.pattern, part):
                word = next(iter(own.values())).text if own.complete and own else ""
                return Loss(self._arena, rival, winner, part, word, at)
        return None

    def _tried(self, rival: Rival, part: Pattern, at: Location) -> Loss | None:
        own = self._words.spellings(part)
        if not own.complete or len(own) > _MAX_TRIED:
            return None
        letters = edited_letters(self._subject)[self._arena.kind]
        if letters is not None and letters.isdisjoint("".join(own)):
            return None
        first = None
        for spelling in own.values():
            if not spelling.text:
                continue
            if (lost := self._always_loses(rival, spelling.text)) is None:
                return None
            first = first or Loss(self._arena, rival, lost[0], part, spelling.text, at, longer=lost[1])
        return first

    def _always_loses(self, rival: Rival, word: str) -> tuple[Rival, bool] | None:
        """The clause that takes the word in every trial, and whether it does so by being longer."""
        subject, mode = self._subject, trials.quick_mode(rival)
        lost = []
        for frame in frames(subject, rival, self._arena, word):
            analysis = trials.run(subject, frame, mode)
            if trials.acts(analysis, rival, frame):
                return None
            lost.append((frame, analysis))
        found = None
        for frame, analysis in islice(lost, _MAX_TRIED):
            if defeat := trials.defeat(subject, rival, frame, mode, analysis):
                winner, (start, end) = defeat.winner, defeat.where
                within = frame.word[0] <= start and end <= frame.word[1]
                in_setting = frame.setting[0] <= start and end <= frame.setting[1]
                if within or (in_setting and self._contexts_are_few(rival)):
                    if not self._is_total(winner, rival, word):
                        return None
                    found = found or (winner, not within)
        return found

    def _is_total(self, winner: Rival, rival: Rival, word: str) -> bool:
        """Whether what happened in the trials must happen in every sentence."""
        if self._guarded(winner, rival) or not winner.can_shadow(rival):
            return False
        if any(it.pattern == syntax.MENTION for it in winner.clause.contexts):
            return False
        theirs = self._words.spellings(winner.pattern).get(self._words.key(word))
        if theirs and theirs.at.path in self._subject.passed_over:
            return False
        if not sampler(self._subject).inflects(word):
            return True
        # A regex or a `form(…)` that takes the word as written may leave its other inflections.
        parts = (it for it, _ in self._words.alternatives(winner.pattern) if not isinstance(it, syntax.Word))
        picky = [any(self._picks_forms(it)) for it in parts if sampler(self._subject).matches(it, word)]
        return not picky or not all(picky)

    def _picks_forms(self, pattern: Pattern) -> Iterator[bool]:
        for part in syntax.walk(pattern):
            yield isinstance(part, syntax.Regex) or (isinstance(part, syntax.Tag) and part.feature == "form")
            if isinstance(part, syntax.Ref) and (named := self._words.resolved(part)) is not part:
                yield from self._picks_forms(named)

    def _contexts_are_few(self, rival: Rival) -> bool:
        spelt = (self._words.spellings(it.pattern) for it in rival.clause.contexts if it.wanted)
        return all(it.complete and len(it) <= MAX_CONTEXTS for it in spelt)

    def _can_take(self, winner: Rival, rival: Rival) -> bool:
        return winner.can_shadow(rival) and self._prover.covers(winner.target, rival.target)

    def _guarded(self, winner: Rival, rival: Rival) -> bool:
        return bool(self._prover.unimplied(winner.clause, rival.clause))
