"""Material for trial sentences. It all comes from the project, so no Japanese is written here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from medrules.check.spelling import Speller
from medrules.check.surfaces import is_imported, surfaces_of
from medrules.dsl import syntax
from medrules.dsl.marks import Mark, read_marks
from medrules.dsl.rules import Rule
from medrules.dsl.syntax import Pattern
from medrules.engine import Extractor
from medrules.model.results import DISEASE
from medrules.project.sources import Sources
from medrules.text.sentences import sentence_pattern
from medrules.text.tokens import Token, tokenize

_FEW = 4
_WORDS_TOKENIZED = 300
# Stands in where a project has neither a term nor an example.
_PLACEHOLDER = "〓"


class Sampler:
    def __init__(self, sources: Sources, speller: Speller, extractor: Extractor) -> None:
        self._sources = sources
        self._speller = speller
        self._extractor = extractor
        self._terms: dict[str, str] = {}
        self._sampled: dict[int, tuple[Pattern, list[str]]] = {}

    @cached_property
    def examples(self) -> list[tuple[Rule, str, list[Mark]]]:
        return [
            (rule, *read_marks(example.text)) for rule in self._sources.rules for example in rule.examples
        ]

    @cached_property
    def particles(self) -> list[str]:
        """What most often follows a mention in the examples, such as a particle."""
        following = Counter(
            text[mark.end : mark.end + 1] for _, text, marks in self.examples for mark in marks
        )
        return [char for char, _ in following.most_common() if "ぁ" <= char <= "ん"][:3]

    def term(self, label: str) -> str:
        """A term of the label: the one that the examples use most, if a lexicon has it."""
        if label not in self._terms:
            # A term that inflects would be read as the sentence's predicate.
            nouns = (text for text in self._likely_terms(label) if not self.inflects(text) and text.isalpha())
            self._terms[label] = next(nouns, _PLACEHOLDER)
        return self._terms[label]

    def _likely_terms(self, label: str) -> Iterator[str]:
        sources, key = self._sources, self._speller.key
        counts = Counter(
            text[mark.start : mark.end]
            for rule, text, marks in self.examples
            for mark in marks
            if label in mark.notes or (label == DISEASE and label in rule.targets)
        )
        in_examples = [text for text, _ in counts.most_common()]
        keys = set(map(key, in_examples))
        curated = [lexicon for lexicon in sources.lexicons if lexicon.concepts and not is_imported(lexicon)]
        listed = {
            surface.key
            for lexicon in curated or sources.lexicons
            for surface in surfaces_of(sources, lexicon, keys)
            if surface.concept.label == label
        }
        yield from (text for text in in_examples if key(text) in listed)
        for lexicon in sources.lexicons:
            yield from (concept.name for concept in lexicon.concepts if concept.label == label)
        yield from in_examples

    def inflects(self, text: str) -> bool:
        return any(token.base for token in self._tokens([text]))

    def matches(self, pattern: Pattern, text: str) -> bool:
        return self._extractor.matcher.matches(pattern, list(self._tokens([text])))

    def samples(self, pattern: Pattern) -> list[str]:
        """A few strings that the pattern is likely to match, the shortest first."""
        pattern = self._speller.resolved(pattern)
        if id(pattern) not in self._sampled:
            found = dict.fromkeys(islice(self._sample(pattern), 4 * _FEW))
            self._sampled[id(pattern)] = pattern, list(found)[:_FEW]
        return self._sampled[id(pattern)][1]

    def _sample(self, pattern: Pattern) -> Iterator[str]:
        matcher = self._extractor.matcher
        match pattern:
            case syntax.Word(text, _):
                yield text
            case syntax.Ref(name, _):
                yield from (word.text for word in self._sources.lists.get(name, ()))
                if name in self._sources.project.config.labels:
                    yield self.term(name)
            case syntax.Regex(_, tree, _):
                yield from self.samples(tree)
            case syntax.Chars(ranges, False):
                yield from (chr(min(ord(low) + 1, ord(high))) for low, high in ranges)
            case syntax.Chars():
                firsts = (token.surface[0] for token in self.vocabulary)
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
                spelt = [text for part in syntax.children(pattern) for text in self.samples(part)]
                tokens = chain(self._tokens(spelt), self.vocabulary)
                matching = matcher.which([pattern])
                yield from (token.surface for token in tokens if matching([token]))

    @cached_property
    def vocabulary(self) -> list[Token]:
        """The commonest first. They come from the tokenizer alone, which is much faster than the engine."""
        sources = self._sources
        listed = (word.text for words in sources.lists.values() for word in words)
        clauses = (clause for rule in sources.rules for clause in rule.clauses)
        parts = (part for clause in clauses for pattern in clause.patterns() for part in syntax.walk(pattern))
        inline = (part.text for part in parts if isinstance(part, syntax.Word))
        names = (concept.name for lexicon in sources.lexicons for concept in lexicon.concepts)
        words = islice(chain(inline, listed, names), _WORDS_TOKENIZED)
        folded = sources.normaliser("\n\n".join([*(text for _, text, _ in self.examples), *words])).text
        split = [found[0] for found in sentence_pattern(sources.normaliser.sentence_ends).finditer(folded)]
        counts = Counter(token for tokens, _ in tokenize(split) for token in tokens if token.surface)
        return [token for token, _ in counts.most_common()]

    def _tokens(self, texts: Iterable[str]) -> Iterator[Token]:
        sentences = self._extractor.sentences("\n\n".join(texts))
        return (token for sentence in sentences for token in sentence.tokens if token.surface)
