"""Where one clause shadows another: it takes words that the other then never gets.

Two clauses that spell the same word are compared as text. A pattern that an earlier one covers is found by
proof. Any other word is tried in the engine, since only the tokenizer knows what `pos(…)` takes from it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from medrules.check import trials
from medrules.check.active_clause import ActiveClause
from medrules.check.affected import affected, edited_letters
from medrules.check.profile import CheckedProfile, once_per_check
from medrules.check.spelling import Spelling
from medrules.check.trial_sentences import example_sentences, trial_sentences, tries_every_context
from medrules.dsl import syntax
from medrules.dsl.clauses import Skip
from medrules.dsl.syntax import Pattern
from medrules.engine import Contest
from medrules.model.diagnostics import Location, Witness

_MAX_TRIED = 24


@dataclass(frozen=True)
class Shadowing:
    """`loser` has `part` at `at`, and `winner` takes it. `word` is empty unless the part is spelt out.

    `winner_at` is the place where the winner spells the same word, if it does.
    """

    contest: Contest
    loser: ActiveClause
    winner: ActiveClause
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
        return (
            self.loser.is_cue and isinstance(self.winner.written, Skip) and self.contest.place == "predicate"
        )

    @property
    def places(self) -> list[Location]:
        return [self.at, self.loser.at, self.winner_at or self.winner.at, self.winner.at]


class Shadowings(NamedTuple):
    """`unreachable` holds the clauses that never win in any of their contests, with the reasons."""

    parts: list[Shadowing]
    unreachable: dict[ActiveClause, list[Shadowing]]


@once_per_check
def find_shadowings(profile: CheckedProfile) -> Shadowings:
    parts: list[Shadowing] = []
    lost_contests: dict[ActiveClause, list[list[Shadowing]]] = defaultdict(list)
    kinds = {clause.rule.kind for clause in profile.active_clauses.values() if affected(profile, clause)}
    for contest, members in profile.contests.items():
        if contest.kind in kinds:
            earlier = _EarlierClauses(profile, contest)
            for clause in members:
                shadowed, is_whole = earlier.shadow(clause)
                earlier.add(clause)
                parts += shadowed
                if is_whole:
                    lost_contests[clause].append(shadowed)
    unreachable = {
        clause: lost[0] for clause, lost in lost_contests.items() if len(lost) == len(clause.contests)
    }
    return Shadowings(parts, unreachable)


def witness_of(
    profile: CheckedProfile, shadowing: Shadowing, endings: tuple[str, ...] = ("",)
) -> Witness | None:
    words = [shadowing.word] if shadowing.word else filter(None, profile.sampler.samples(shadowing.part))
    tried = (
        sentence
        for word in words
        for sentence in trial_sentences(profile, shadowing.loser, shadowing.contest, word, endings)
    )
    examples = () if shadowing.word else example_sentences(shadowing.loser, shadowing.contest)
    return trials.witness(profile, shadowing.loser, shadowing.winner, [*examples, *tried])


class _EarlierClauses:
    """The clauses of one contest that come before the one being compared."""

    def __init__(self, profile: CheckedProfile, contest: Contest) -> None:
        self._profile = profile
        self._contest = contest
        self._speller = profile.speller
        self._prover = profile.prover
        self._by_word: dict[str, list[tuple[ActiveClause, Spelling]]] = defaultdict(list)
        self._open_ended: list[ActiveClause] = []

    def add(self, clause: ActiveClause) -> None:
        spellings = self._speller.spellings(clause.pattern)
        for key, spelling in spellings.items():
            self._by_word[key].append((clause, spelling))
        if not spellings.complete:
            self._open_ended.append(clause)

    def shadow(self, clause: ActiveClause) -> tuple[list[Shadowing], bool]:
        """The parts of the clause that are shadowed, and whether that is all of it."""
        parts = list(self._speller.alternatives(clause.pattern, clause.at))
        # For other clauses, a word that something else takes first does no harm while the rest can win.
        word_by_word = clause.is_cue or clause.rule.kind == "concat"
        found: list[Shadowing] = []
        is_whole = bool(parts)
        for part, at in parts:
            words = self._speller.spellings(part)
            same = list(filter(None, (self._by_same_word(clause, part, key) for key in words)))
            found += same
            if words and words.complete and len(same) == len(words):
                continue
            worth_asking = (is_whole or word_by_word) and at.path not in self._profile.skipped
            if worth_asking and (
                shadowing := self._by_proof(clause, part, at) or self._by_trial(clause, part, at)
            ):
                found.append(shadowing)
            else:
                is_whole = False
        return found, is_whole and not any(
            shadowing.only_when_first or self._asks_more(shadowing.winner, clause) for shadowing in found
        )

    def _by_same_word(self, clause: ActiveClause, part: Pattern, key: str) -> Shadowing | None:
        for winner, earlier in self._by_word.get(key, ()):
            later = self._speller.spellings(part)[key]
            if not self._can_take(winner, clause) or earlier.at.path in self._profile.skipped:
                continue
            if earlier.exact > later.exact and self._profile.sampler.inflects(later.text):
                continue
            word, at, winner_at = (later.text, later.at, earlier.at) if key else ("", clause.at, None)
            shadowing = Shadowing(self._contest, clause, winner, part, word, at, winner_at)
            # `not before X` only keeps a word out of X: elsewhere the two still meet, as a witness shows.
            extra = self._prover.extra_contexts(winner.written, clause.written)
            if not extra or (
                winner.rule is not clause.rule
                and (clause.is_cue or clause.rule.kind != "modality")
                and not any(context.wanted for context in extra)
                and shadowing.disagrees
                and witness_of(self._profile, shadowing)
            ):
                return shadowing
        return None

    def _by_proof(self, clause: ActiveClause, part: Pattern, at: Location) -> Shadowing | None:
        if isinstance(part, syntax.Word):
            return None
        for winner in self._open_ended:
            takes = self._can_take(winner, clause) and not self._asks_more(winner, clause)
            if takes and self._prover.covers(winner.pattern, part):
                words = self._speller.spellings(part)
                word = next(iter(words.values())).text if words.complete and words else ""
                return Shadowing(self._contest, clause, winner, part, word, at)
        return None

    def _by_trial(self, clause: ActiveClause, part: Pattern, at: Location) -> Shadowing | None:
        words = self._speller.spellings(part)
        if not words.complete or len(words) > _MAX_TRIED:
            return None
        letters = edited_letters(self._profile).get(self._contest.kind, set())
        if letters is not None and letters.isdisjoint("".join(words)):
            return None
        first = None
        for word in filter(None, (spelling.text for spelling in words.values())):
            if (taken := self._taken_in_every_trial(clause, word)) is None:
                return None
            winner, longer = taken
            first = first or Shadowing(self._contest, clause, winner, part, word, at, longer=longer)
        return first

    def _taken_in_every_trial(self, clause: ActiveClause, word: str) -> tuple[ActiveClause, bool] | None:
        """The clause that takes the word, and whether it does so by being longer."""
        mode: trials.Mode = "grown" if clause.rule.kind == "concat" else "fixed"
        lost = []
        for trial in trial_sentences(self._profile, clause, self._contest, word):
            analysis = trials.run(self._profile, trial, mode)
            if trials.acts(analysis, clause, trial):
                return None
            lost.append((trial, analysis))
        found = None
        for trial, analysis in lost[:_MAX_TRIED]:
            if takeover := trials.takeover(self._profile, clause, trial, mode, analysis):
                start, end = takeover.where
                within = trial.word[0] <= start and end <= trial.word[1]
                in_setting = trial.setting[0] <= start and end <= trial.setting[1]
                if within or (in_setting and tries_every_context(self._profile, clause)):
                    if not self._holds_everywhere(takeover.winner, clause, word):
                        return None
                    found = found or (takeover.winner, not within)
        return found

    def _holds_everywhere(self, winner: ActiveClause, clause: ActiveClause, word: str) -> bool:
        """Whether what happened in the trials must happen in every sentence."""
        if self._asks_more(winner, clause) or not winner.can_shadow(clause):
            return False
        if any(context.pattern == syntax.MENTION for context in winner.contexts):
            return False
        spelling = self._speller.spellings(winner.pattern).get(self._speller.key(word))
        if spelling and spelling.at.path in self._profile.skipped:
            return False
        if not self._profile.sampler.inflects(word):
            return True
        # A regex or a `form(…)` that takes the word as written may leave its other inflections.
        parts = (
            part
            for part, _ in self._speller.alternatives(winner.pattern)
            if not isinstance(part, syntax.Word)
        )
        picky = [any(self._picks_forms(part)) for part in parts if self._profile.sampler.matches(part, word)]
        return not picky or not all(picky)

    def _picks_forms(self, pattern: Pattern) -> Iterator[bool]:
        for part in syntax.walk(pattern):
            yield isinstance(part, syntax.Regex) or (isinstance(part, syntax.Tag) and part.feature == "form")
            if isinstance(part, syntax.Ref) and (named := self._speller.resolved(part)) is not part:
                yield from self._picks_forms(named)

    def _can_take(self, winner: ActiveClause, clause: ActiveClause) -> bool:
        return winner.can_shadow(clause) and self._prover.covers(winner.target, clause.target)

    def _asks_more(self, winner: ActiveClause, clause: ActiveClause) -> bool:
        return bool(self._prover.extra_contexts(winner.written, clause.written))
