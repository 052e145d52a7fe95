"""The built-in chunker: phrases (bunsetsu) and their heads, from `phrase` rules."""

from medrules.engine.automaton import Entry
from medrules.engine.sentence import Phrase, Sentence
from medrules.engine.tables import Tables


def chunk(sentence: Sentence, tables: Tables) -> list[Phrase]:
    phrases = divide(sentence, tables)
    _attach(sentence, phrases, tables)
    return phrases


def divide(sentence: Sentence, tables: Tables) -> list[Phrase]:
    """Phrases with no heads. A token that no `begin` clause matches stays in the phrase before it."""
    tokens = sentence.tokens
    end = len(tokens) - 2
    phrases: list[Phrase] = []
    at = 1
    while at < end:
        match = tables.chunks.longest(tokens, at) if tables.chunks else None
        reach = min(match[0], end) if match else at + 1
        if not phrases or (match and match[1].verb == "begin"):
            phrases.append(Phrase(at, reach))
        phrases[-1].last = reach
        if match and sentence.events is not None:
            sentence.note(
                "phrase", sentence.bounds[at], sentence.bounds[reach], "", match[1], detail=match[1].verb
            )
        at = reach
    return phrases


def _attach(sentence: Sentence, phrases: list[Phrase], tables: Tables) -> None:
    """A phrase depends on the nearest later one that its `attach` clause asks for, else on the next."""
    tokens = sentence.tokens
    nearest: dict[Entry, int] = {}
    for index in reversed(range(len(phrases))):
        phrase = phrases[index]
        if index + 1 < len(phrases):
            phrase.head = index + 1
            for reach, entry in tables.attachments.matches(tokens, phrase.last) if tables.attachments else ():
                if reach >= phrase.first and entry in nearest:
                    phrase.head = nearest[entry]
                    if sentence.events is not None:
                        start, end = sentence.bounds[phrase.first], sentence.bounds[phrase.last]
                        sentence.note("phrase", start, end, "", entry, detail="attach")
                    break
        for at in range(phrase.first, phrase.last):
            for _, entry in tables.targets.matches(tokens, at):
                nearest[entry] = index
