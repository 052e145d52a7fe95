"""A compiled profile, and what can be asked of it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from threading import RLock

from medrules.engine.matcher import Matcher
from medrules.engine.pipeline import Finder, Found, Given, Run, find_spans, run
from medrules.engine.repeats import Repeats
from medrules.engine.sentence import Passage, Phrase, Sentence
from medrules.engine.stages.candidates import Candidate
from medrules.engine.stages.phrases import chunker, divide
from medrules.engine.stages.tokens import CHARACTERS_AT_ONCE as CHARACTERS_AT_ONCE
from medrules.engine.stages.tokens import in_batches, tokenized
from medrules.engine.tables import Tables
from medrules.engine.trace import Event
from medrules.messages import trn
from medrules.model.diagnostics import Location, MedrulesError
from medrules.model.documents import Annotation
from medrules.model.results import DISEASE, Alternative, ConceptMatch, Extraction, Fact, Mention
from medrules.project.sources import Sources
from medrules.text.sentences import sentence_pattern


@dataclass(frozen=True)
class Analysis:
    mentions: list[Mention]
    sentences: list[Sentence]
    facts: list[Fact]

    @property
    def events(self) -> list[Event]:
        """The trace, sentence by sentence."""
        return [event for sentence in self.sentences for event in sentence.passage.events or ()]


class Extractor:
    """A compiled profile. Call it on a text. Threads may share one, and it can be pickled."""

    def __init__(self, sources: Sources, find: Finder | None = None) -> None:
        """`find` picks the spans of a sentence in place of the rules, as a tagger does."""
        if errors := sources.diagnostics:
            raise MedrulesError(
                trn(
                    "profile {name} cannot run: {count} error in its files",
                    "profile {name} cannot run: {count} errors in its files",
                    len(errors),
                    name=sources.name,
                ),
                errors,
            )
        self.sources = sources
        self.ruleset = sources.ruleset
        self._tables = Tables(sources)
        self._run = Run(self._tables, chunker(self._tables, sources.profile.phrases), find, Repeats())
        if any(rule.kind == "fact" for rule in sources.rules):
            from medrules.engine.facts.stage import FactStage

            self._run = replace(self._run, facts=FactStage(sources, self._tables, self._run.chunk))
        self._split = sentence_pattern(sources.normaliser.sentence_ends).finditer
        # The automata grow as they meet new words, so one thread reads at a time.
        self._lock = RLock()
        self.terms = self._tables.terms
        self.matcher = Matcher(self._tables, self._lock)

    def __reduce__(self) -> tuple[object, ...]:
        return Extractor, (self.sources,)

    def __call__(self, text: str) -> list[Mention]:
        """The mentions in `text`, from left to right. They never overlap."""
        return self._extract([self._passages(text)], self._run)[0].mentions

    def facts(self, text: str) -> list[Fact]:
        """The facts in `text`. There are none unless the profile has fact rules, as `full` has."""
        return self._extract([self._passages(text)], self._run)[0].facts

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """The mentions of each text in turn. This is faster than a loop, as it reads a little ahead."""
        return (found.mentions for found in self.results(texts))

    def results(self, texts: Iterable[str]) -> Iterator[Extraction]:
        """As `pipe`, but with the facts of each text beside its mentions."""
        if isinstance(texts, str | bytes):
            raise TypeError("pipe takes several texts, such as a list: for one text, call the extractor")
        batches = in_batches(map(_require_text, texts), len)
        return (
            found for batch in batches for found in self._extract(list(map(self._passages, batch)), self._run)
        )

    def analyse(
        self, text: str, given: Given | None = None, *, without: Collection[Location] = (), trace: bool = True
    ) -> Analysis:
        """Extract by the same code as a plain call, keeping the sentences and a trace of every step.

        The clauses at the places in `without` never match.
        """
        sentences: dict[Passage, Sentence] = {}
        compiled = [*self._tables.compiled, *(self._run.facts.compiled if self._run.facts else ())]
        off = [each for each in compiled if each.clause.at in without] if without else ()
        find = partial(given.find, tables=self._tables) if given else self._run.find
        how = replace(
            self._run,
            find=find,
            repeats=None,
            sentences=sentences,
            tracing=trace,
            switched_off=frozenset(off),
        )
        [found] = self._extract([self._passages(text)], how)
        return Analysis(found.mentions, list(sentences.values()), found.facts)

    def code(self, wording: str, label: str = DISEASE) -> ConceptMatch | None:
        """The concept of a bare name, such as a line of a diagnosis list. All of it is read as one name."""
        text = _require_text(wording).strip()
        whole = Annotation(0, len(text), label)
        mentions = self.analyse(text, Given([whole], "wording", grow=False), trace=False).mentions
        concept = mentions[0].concept if len(mentions) == 1 else None
        # A list of several findings is no kind of the last one.
        if concept and concept.match == "broader" and sum(found.label == label for found in self(text)) > 1:
            return None
        return concept

    def alternatives(self, wording: str, limit: int = 5, label: str = DISEASE) -> list[Alternative]:
        """The concepts whose terms are spelt most like a bare name, the best first. They are guesses."""
        with self._lock:
            return self._tables.labels[label].coder.alternatives(self.sources.normaliser.key(wording), limit)

    def sentence_spans(self, text: str) -> list[tuple[int, int]]:
        """Where the sentences stand in a text."""
        return [passage.original(0, len(passage.text)) for passage in self._passages(text)]

    def sentences(self, text: str) -> Iterator[Sentence]:
        """The sentences with their tokens, and with no stage run on them."""
        for batch in in_batches(self._passages(text), lambda passage: len(passage.text)):
            with self._lock:
                sentences = [sentence for some in tokenized(batch, self._tables) for sentence in some]
            yield from sentences

    def find(self, sentence: Sentence, keep: Callable[[Candidate], bool] | None = None) -> Found:
        """What the rules find in a sentence. A candidate for which `keep` is false is passed over."""
        with self._lock:
            return find_spans(sentence, self._tables, keep)

    def phrases(self, sentence: Sentence, *, heads: bool = True) -> list[Phrase]:
        """Without `heads` they may have none, which halves the cost."""
        with self._lock:
            if not heads and self.sources.profile.phrases == "rules":
                sentence.headless = sentence.headless or divide(sentence, self._tables)
                return sentence.headless
            return self._run.chunk(sentence)

    def _passages(self, text: str) -> list[Passage]:
        document = self.sources.normaliser(_require_text(text))
        return [Passage(document, found.start(), found[0]) for found in self._split(document.text)]

    def _extract(self, documents: list[list[Passage]], how: Run) -> list[Extraction]:
        with self._lock:
            return run(documents, how)


def _require_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a text, not {type(text).__name__}")
    return text
