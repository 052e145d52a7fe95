"""What the pipeline calls."""

from medrules.engine.facts.finding import find_facts
from medrules.engine.facts.results import facts_of
from medrules.engine.facts.rules import FactRules
from medrules.engine.matching.patterns import Patterns
from medrules.engine.sentence import Passage, Sentence
from medrules.engine.stages.phrases import Chunker
from medrules.engine.tables import Tables
from medrules.model.results import Fact, Mention
from medrules.project.sources import Sources

# What the automata of facts may remember about words, in dictionary entries: about 60 MB.
_MEMORY_BUDGET = 1_200_000


class FactStage:
    def __init__(self, sources: Sources, tables: Tables, chunk: Chunker) -> None:
        self._patterns = Patterns(sources)
        self._rules = FactRules(sources, self._patterns)
        self._tables = tables
        self._chunk = chunk
        self.compiled = self._rules.compiled

    def read(self, sentences: list[Sentence]) -> None:
        """Add drafts to the readings, which must have their mentions."""
        scanners = [self._rules.anchors, *self._rules.surroundings.values()]
        if self._patterns.size() + sum(scanner.size() for scanner in scanners) > _MEMORY_BUDGET:
            self._patterns.forget()
            for scanner in scanners:
                scanner.clear()
        for sentence in sentences:
            sentence.passage.reading.facts = find_facts(sentence, self._rules, self._tables, self._chunk)

    def of(self, document: list[Passage], mentions: list[Mention]) -> list[Fact]:
        return facts_of(document, mentions, self._tables)
