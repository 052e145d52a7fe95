"""The layout clauses that read characters: what is only an answer, and what begins with a bullet."""

from collections.abc import Sequence

from medrules.dsl.clauses import Answer, Bullet
from medrules.engine.compiled import Compiled
from medrules.engine.matching.patterns import Patterns
from medrules.engine.sentence import Passage
from medrules.text.tokens import END, GUARD, START, Token

_LONGEST = 60


class _Characters(dict[str, Token]):
    """Each character as a token."""

    def __missing__(self, char: str) -> Token:
        token = self[char] = Token(char, "")
        return token


class Lines:
    def __init__(
        self, answers: Sequence[Compiled[Answer]], bullets: Sequence[Compiled[Bullet]], patterns: Patterns
    ) -> None:
        self.has_answers = bool(answers)
        self._answers = patterns.automaton((answer.clause.pattern, answer) for answer in answers)
        self._bullets = patterns.automaton((bullet.clause.pattern, bullet) for bullet in bullets)
        self._characters = _Characters()

    def answer(self, text: str) -> Compiled[Answer] | None:
        """The first `answer` clause that matches the whole of a folded text."""
        state = self._answers.start
        for char in text:
            if (following := state[self._characters[char]]) is None:
                return None
            state = following
        return state.accepts[0] if state.accepts and len(text) <= _LONGEST else None

    def has_bullet(self, passage: Passage) -> bool:
        tokens = [START, *map(self._characters.__getitem__, passage.text[:_LONGEST]), END, GUARD]
        matches = self._bullets.walk(tokens, 1)
        if matches and passage.events is not None:
            reach, bullets = matches[0]
            passage.note("bullet", 0, reach - 1, "", bullets[0])
        return bool(matches)
