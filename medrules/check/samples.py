"""Material for trial sentences. It all comes from the project, so no Japanese is written here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from medrules.check.spelling import speller
from medrules.check.subject import Subject, shared
from medrules.check.words import surfaces_of
from medrules.dsl import syntax
from medrules.dsl.marks import Mark, read_marks
from medrules.dsl.rules import Example
from medrules.dsl.syntax import Pattern
from medrules.model.results import DISEASE
from medrules.text.tokens import Token

_FEW = 4
_WORDS_TOKENIZED = 300
# Stands in where a project has neither a term nor an example.
_PLACEHOLDER = "〓"


class Sampler:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._words = speller(subject)
        self._terms: dict[str, str] = {}
        self._sampled: dict[int, tuple[Pattern, list[str]]] = {}

    @cached_property
    def examples(self) -> list[tuple[Example, str, list[Mark]]]:
        return [(it, *read_marks(it.text)) for rule in self._subject.sources.rules for it in rule.examples]

    @cached_property
    def gaps(self) -> list[str]:
        """What most often follows a mention in the examples, such as a particle."""
        following = Counter(text[it.end : it.end + 1] for _, text, marks in self.examples for it in marks)
        return [char for char, _ in following.most_common() if "ぁ" <= char <= "ん"][:3]

    def term(self, label: str) -> str:
        """A term of the label: the one that the examples use most, if a lexicon has it."""
        if label not in self._terms:
            sources = self._subject.sources
            labelled = {it.at: rule.targets for rule in sources.rules for it in rule.examples}
            used = Counter(
                text[it.start : it.end]
                for example, text, marks in self.examples
                for it in marks
                if label in it.notes or (label == DISEASE and label in labelled[example.at])
            )
            favourites = [text for text, _ in used.most_common()]
            listed = (it.name for file in sources.lexicons for it in file.concepts if it.label == label)
            key = self._words.key
            wanted = set(map(key, favourites))
            files = [it for it in sources.lexicons if it.concepts and it.path not in self._subject.imported]
            found = (
                it for file in files or sources.lexicons for it in surfaces_of(self._subject, file, wanted)
            )
            own = {it.key for it in found if it.concept.label == label}
            known = (it for it in favourites if key(it) in own)
            # A term that inflects would be read as the sentence's predicate.
            nouns = (it for it in chain(known, listed, favourites) if not self.inflects(it) and it.isalpha())
            self._terms[label] = next(nouns, _PLACEHOLDER)
        return self._terms[label]

    def inflects(self, text: str) -> bool:
        return any(token.base for token in self._tokens([text]))

    def matches(self, pattern: Pattern, text: str) -> bool:
        return self._subject.stage().matcher.matches(pattern, list(self._tokens([text])))

    def samples(self, pattern: Pattern) -> list[str]:
        """A few strings that the pattern is likely to match, the shortest first."""
        pattern = self._words.resolved(pattern)
        if id(pattern) not in self._sampled:
            found = dict.fromkeys(islice(self._sample(pattern), 4 * _FEW))
            self._sampled[id(pattern)] = pattern, list(found)[:_FEW]
        return self._sampled[id(pattern)][1]

    def _sample(self, pattern: Pattern) -> Iterator[str]:
        matcher = self._subject.stage().matcher
        match pattern:
            case syntax.Word(text, _):
                yield text
            case syntax.Ref(name, _):
                yield from (word.text for word in self._subject.sources.lists.get(name, ()))
                if name in self._subject.sources.project.config.labels:
                    yield self.term(name)
            case syntax.Regex(_, tree, _):
                yield from self.samples(tree)
            case syntax.Chars(ranges, False):
                yield from (chr(min(ord(low) + 1, ord(high))) for low, high in ranges)
            case syntax.Chars():
                firsts = (it.surface[0] for it in self._vocabulary)
                yield from (char for char in firsts if matcher.has_character(pattern, char))
            case syntax.Choice(items):
                for rank in range(_FEW):
                    yield from (text for item in items for text in self.samples(item)[rank : rank + 1])
            case syntax.Sequence(items):
                parts = [self.samples(item) for item in items]
                for rank in range(_FEW) if all(parts) else ():
                    yield "".join(part[min(rank, len(part) - 1)] for part in parts)
            case syntax.Repeat(item, least, _):
                yield from [""] * (not least) + [text * max(least, 1) for text in self.samples(item)]
            case syntax.Special("start" | "end" | "mention"):
                yield ""
            case _:
                own = [text for part in syntax.children(pattern) for text in self.samples(part)]
                tokens = chain(self._tokens(own), self._vocabulary)
                matching = matcher.which([pattern])
                yield from (token.surface for token in tokens if matching([token]))

    @cached_property
    def _vocabulary(self) -> list[Token]:
        sources = self._subject.sources
        listed = (word.text for words in sources.lists.values() for word in words)
        parts = (
            it
            for _, clause in self._subject.clauses()
            for own in clause.patterns()
            for it in syntax.walk(own)
        )
        inline = (part.text for part in parts if isinstance(part, syntax.Word))
        names = (concept.name for lexicon in sources.lexicons for concept in lexicon.concepts)
        words = islice(chain(inline, listed, names), _WORDS_TOKENIZED)
        counts = Counter(self._tokens([*(text for _, text, _ in self.examples), *words]))
        return [token for token, _ in counts.most_common()]

    def _tokens(self, texts: Iterable[str]) -> Iterator[Token]:
        sentences = self._subject.stage().sentences("\n\n".join(texts))
        return (token for sentence in sentences for token in sentence.tokens if token.surface)


@shared
def sampler(subject: Subject) -> Sampler:
    return Sampler(subject)
