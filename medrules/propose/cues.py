"""Cue words that would mend wrong modalities, each with the word list that it belongs in.

Compiling the rules is slow, and extracting from a sentence is quick. So each word near a wrong mention is
first swapped for a word of each list, and only the pairs that mend something in that way are compiled.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from medrules.dsl.syntax import Ref, written_out
from medrules.engine import Extractor, Sentence
from medrules.messages import in_each_language
from medrules.model.results import DISEASE, Mention
from medrules.project.sources import Sources
from medrules.propose import approved
from medrules.propose.model import Suggestion, TermChange
from medrules.propose.shapes import word_test
from medrules.study.judgements import JudgedSpan

# In tokens from the mention.
_BEFORE, _AFTER = 3, 6
_MOST_MISTAKES = 400
_MOST_COMPILATIONS = 60
_MOST_SENTENCES = 200


class Case(NamedTuple):
    """A sentence with its labelled findings, all of which the rules find."""

    text: str
    spans: tuple[JudgedSpan, ...]


def suggest_cues(extractor: Extractor, cases: Sequence[Case], *, family: bool) -> Iterator[Suggestion]:
    """A word must mend something and break nothing. Labels without `family` say general for it."""
    sources, texts = extractor.sources, [case.text for case in cases]

    def wrong(case: Case, mentions: list[Mention]) -> set[JudgedSpan]:
        return {span for span in case.spans if not _is_right(span, mentions, family)}

    before = [wrong(*pair) for pair in zip(cases, extractor.pipe(texts), strict=True)]
    mistakes = [(at, span) for at, spans in enumerate(before) for span in sorted(spans)][:_MOST_MISTAKES]
    hopeful = _screened(extractor, cases, mistakes, family)
    holding: dict[str, set[int]] = defaultdict(set)
    words = {word for word, _ in hopeful}
    for at, text in enumerate(texts):
        for word in (word for sentence in extractor.sentences(text) for word, *_ in _words(sentence)):
            if word in words and (before[at] or len(holding[word]) < _MOST_SENTENCES):
                holding[word].add(at)
    mends: dict[tuple[str, str], set[tuple[int, JudgedSpan]]] = {}
    for batch in _batches(hopeful, holding):
        trial = Extractor(approved.applied(sources, [_change(*pair) for pair in batch]))
        for pair in batch:
            after = {at: wrong(cases[at], trial(texts[at])) for at in holding[pair[0]]}
            if all(spans <= before[at] for at, spans in after.items()):
                mends[pair] = {(at, span) for at, spans in after.items() for span in before[at] - spans}
    answered: set[tuple[int, JudgedSpan]] = set()
    for pair in sorted(filter(mends.__contains__, hopeful), key=lambda pair: -len(mends[pair])):
        if count := len(mends[pair] - answered):
            answered |= mends[pair]
            reason = in_each_language("judged modalities that it mends: {count}; it breaks none", count=count)
            yield Suggestion(_change(*pair), count / (count + 1.5), "gold", reason, count=count)


def _change(word: str, name: str) -> TermChange:
    return TermChange(term=word, action="cue", word_list=name)


def _is_right(span: JudgedSpan, mentions: list[Mention], family: bool) -> bool:
    found = {
        "general" if mention.modality == "family" and not family else mention.modality
        for mention in mentions
        if mention.label == DISEASE and mention.start < span.end and span.start < mention.end
    }
    return found == {span.modality}


def cue_lists(sources: Sources) -> list[str]:
    """The lexicons' word lists that modality rules use, the longest first."""
    used = {
        part.name
        for rule in sources.rules
        if rule.kind == "modality"
        for clause in rule.clauses
        for pattern in clause.patterns()
        for part in written_out(pattern, sources.patterns)
        if isinstance(part, Ref)
    }
    lists = {name: words for name, words in sources.lists.items() if name in used and words}
    names = [name for name, words in lists.items() if not words[0].at.path.endswith(".rules")]
    return sorted(names, key=lambda name: (-len(lists[name]), name))


def _words(sentence: Sentence) -> Iterator[tuple[str, int, int]]:
    """Each token as a list would have it, and where it stands in the original text."""
    for token, start, end in zip(sentence.tokens, sentence.bounds, sentence.bounds[1:], strict=False):
        yield token.base or token.surface, *sentence.original(start, end)


def _screened(
    extractor: Extractor, cases: Sequence[Case], mistakes: Sequence[tuple[int, JudgedSpan]], family: bool
) -> list[tuple[str, str]]:
    """Pairs of a word and a list, first those that mend the most, and then the nearest."""
    sources, is_content = extractor.sources, cache(word_test(extractor, "exclusion-content-word"))
    lists = {
        name: [sources.normaliser.key(word.text) for word in sources.lists[name]]
        for name in cue_lists(sources)
    }
    listed = Counter(word for words in lists.values() for word in words)
    # A word that other lists have too would show what those do.
    stand_ins = {name: min(words, key=listed.__getitem__) for name, words in lists.items()}
    distances: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, span in mistakes:
        case = cases[at]
        words = [word for sentence in extractor.sentences(case.text) for word in _words(sentence)]
        earlier = [word for word in words if word[2] <= span.start][::-1][:_BEFORE]
        later = [word for word in words if word[1] >= span.end][:_AFTER]
        for distance, (word, start, end) in [*enumerate(later), *enumerate(earlier, _AFTER)]:
            is_finding = any(other.start < end and start < other.end for other in case.spans)
            if is_finding or len(word) < 2 or word in listed or not is_content(word[0]):
                continue
            swapped = [case.text[:start] + other + case.text[end:] for other in stand_ins.values()]
            for (name, other), mentions in zip(stand_ins.items(), extractor.pipe(swapped), strict=True):
                shift = len(other) - (end - start) if end <= span.start else 0
                if _is_right(
                    JudgedSpan(span.start + shift, span.end + shift, span.modality), mentions, family
                ):
                    distances[word, name].append(distance)
    return sorted(distances, key=lambda pair: (-len(distances[pair]), min(distances[pair])))


def _batches(pairs: list[tuple[str, str]], holding: dict[str, set[int]]) -> list[list[tuple[str, str]]]:
    """Words that share no sentence share a compilation."""
    batches: list[tuple[list[tuple[str, str]], set[int]]] = [([], set()) for _ in range(_MOST_COMPILATIONS)]
    for pair in pairs:
        if batch := next((batch for batch in batches if batch[1].isdisjoint(holding[pair[0]])), None):
            batch[0].append(pair)
            batch[1].update(holding[pair[0]])
    return [batch for batch, _ in batches if batch]
