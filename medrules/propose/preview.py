"""What accepting a proposal would do to the files and to the corpus as they are now."""

from msgspec import Struct

from medrules.engine import Extractor
from medrules.project.config import Project
from medrules.project.loader import Loader
from medrules.project.sources import load_sources
from medrules.propose import approved, queue
from medrules.propose.approved import objection
from medrules.propose.decisions import Answer, amended
from medrules.propose.describe import Neighbours
from medrules.propose.effects import effects
from medrules.propose.model import Effect, Neighbour, Proposal, TermChange
from medrules.propose.passages import Corpus


class Preview(Struct, frozen=True):
    """`diff` is a unified diff of the approved lexicon. With an `objection`, accepting would be refused."""

    change: TermChange
    diff: str
    effect: Effect | None
    objection: str


class Previewer:
    """Keeps the compiled profile and the corpus between previews. Use one in one thread at a time."""

    def __init__(self, project: Project, loader: Loader | None = None) -> None:
        self._loader = loader or Loader()
        self.project = project
        self._extractor: Extractor | None = None
        self._corpus: tuple[object, Corpus | None] = None, None

    def __call__(self, proposal: Proposal, words: str | None = None, concept: str | None = None) -> Preview:
        """`words` and `concept` are the reviewer's edits, as in an `Answer`. An unknown concept raises."""
        extractor = self._current(proposal.profile)
        sources, terms = extractor.sources, extractor.terms
        change = amended(sources, terms, proposal, Answer(proposal.id, "accept", words, concept))
        if reason := objection(sources, terms, change):
            return Preview(change, "", None, reason)
        corpus = self._corpus_of(proposal, extractor)
        effect = effects(extractor, corpus, [change])[0] if corpus else None
        return Preview(change, approved.accepting(self.project, [change]).diff(), effect, "")

    def nearest(self, proposal: Proposal, text: str, limit: int = 9) -> tuple[Neighbour, ...]:
        """Concepts that the proposal could be attached to, by their likeness to `text`."""
        return Neighbours(self._current(proposal.profile))(text, proposal.label, limit)

    def _current(self, profile: str) -> Extractor:
        sources = load_sources(self.project, profile, loader=self._loader)
        known = self._extractor
        if known is None or (known.sources.name, known.sources.revision) != (profile, sources.revision):
            known = self._extractor = Extractor(sources)
        return known

    def _corpus_of(self, proposal: Proposal, extractor: Extractor) -> Corpus | None:
        name = queue.read_queue(self.project).corpora.get(proposal.id, "")
        identity = name, extractor.sources.folding
        if self._corpus[0] != identity:
            passages = queue.read_passages(self.project, name)
            self._corpus = identity, Corpus(passages, extractor.sources.normaliser) if passages else None
        return self._corpus[1]
