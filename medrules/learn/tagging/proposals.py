"""Back into rules: the terms that a model finds and the rules miss."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from medrules.dsl.clauses import Clause
from medrules.engine import Extractor, Sentence, Span
from medrules.learn.tagging.extractor import Tagged, TaggedExtractor
from medrules.lexicon.model import CORPUS
from medrules.messages import in_each_language
from medrules.model.documents import Document
from medrules.propose.bootstrap import Result, choose_template
from medrules.propose.describe import describe
from medrules.propose.model import Help, Suggestion, TermChange
from medrules.propose.passages import Corpus, Passage, read_passages, written

LEAST_CONFIDENCE = 0.3


def propose_from_tagger(
    extractor: Extractor,
    tagger: TaggedExtractor,
    documents: Iterable[Document],
    *,
    top: int,
    least: float | None = None,
    template: str | None = None,
) -> Result:
    """`extractor` is the rules-only deployment that should gain. Its profile need not be the model's."""
    shape = extractor.matcher.finder(choose_template(extractor, template).terms)
    curated = (lexicon for lexicon in extractor.sources.lexicons if lexicon.source.get("name") != CORPUS)
    # Dates and doses are found by patterns: a lexicon is no place for them.
    labels = {concept.label for lexicon in curated for concept in lexicon.concepts} & set(
        extractor.sources.labels
    )
    passages: list[Passage] = []
    found: dict[tuple[str, str], list[tuple[str, Help, float]]] = defaultdict(list)
    for document in documents:
        tagged = [guess for guess in tagger.tagged(document.text) if guess.label in labels]
        for _, sentence in read_passages(extractor, [document], passages):
            guesses = list(sentence.within(tagged))
            ruled = sentence.spans
            for start, end, guess in guesses:
                assert isinstance(guess, Tagged)
                for first, last in _terms(sentence, start, end, ruled, shape):
                    if helps := _helps(first, last, guess.label, ruled):
                        sighting = written(sentence, first, last), helps, guess.confidence
                        found[sentence.text[first:last], guess.label].append(sighting)
    corpus = Corpus(passages, extractor.sources.normaliser)
    suggestions = (_suggestion(key, label, sightings, corpus) for (key, label), sightings in found.items())
    least = LEAST_CONFIDENCE if least is None else least
    return Result(
        describe(
            extractor,
            corpus,
            [suggestion for suggestion in suggestions if suggestion.confidence >= least],
            top,
        ),
        [],
        corpus,
    )


def _terms(
    sentence: Sentence,
    start: int,
    end: int,
    ruled: Sequence[Span],
    shape: Callable[[Sentence], list[tuple[int, int, Clause]]],
) -> list[tuple[int, int]]:
    """A model may tag a whole list as one span. The template's `term` clause says where its terms are."""
    places = ((sentence.bounds[first], sentence.bounds[last]) for first, last, _ in shape(sentence))
    parts = [(first, last) for first, last in places if start <= first < last <= end]
    missed = not any(mention.start < end and start < mention.end for mention in ruled)
    return [(start, end)] if missed and len(parts) < 2 and sentence.text[start:end].isalnum() else parts


def _helps(start: int, end: int, label: str, ruled: Sequence[Span]) -> Help | None:
    touching = [mention for mention in ruled if mention.start < end and start < mention.end]
    if end - start < 2 or any(
        mention.start < start or end < mention.end or mention.end - mention.start == end - start
        for mention in touching
    ):
        return None
    same = sum(mention.label == label for mention in touching)
    return None if same > 1 else "improves" if same else "fixes"


def _suggestion(key: str, label: str, sightings: list[tuple[str, Help, float]], corpus: Corpus) -> Suggestion:
    places = max(sum(1 for _ in corpus.find(key)), len(sightings))
    # An entry matches everywhere, so a word that the model tags only now and then is a risk.
    confidence = sum(sighting[2] for sighting in sightings) / (len(sightings) * places) ** 0.5
    helps: Help = "fixes" if any(sighting[1] == "fixes" for sighting in sightings) else "improves"
    reason = in_each_language(
        "the model finds it and the rules do not, in {count} of {places} places",
        count=len(sightings),
        places=places,
    )
    return Suggestion(
        TermChange(term=sightings[0][0], action="add", label=label), confidence, "tagger", reason, helps
    )
