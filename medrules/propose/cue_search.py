"""The words and headings around a wrong modality, and the word lists in which each might mend it.

Compiling the rules is slow, and extracting from a sentence is quick. So a word is tried in a list by
writing one of the list's own words in its place.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from medrules.dsl.clauses import Clause, Heading, When
from medrules.dsl.syntax import Ref, written_out
from medrules.engine import Extractor
from medrules.model.results import Mention, modality_of
from medrules.project.sources import Sources
from medrules.study.judgements import JudgedNote, JudgedSpan

# In tokens: how far a cue may stand from the outermost finding beside it, and how long it may be.
_BEFORE, _AFTER, _LONGEST = 5, 6, 4
# In characters: how far above a finding its heading may stand.
_ABOVE = 300
_HEADINGS = 3
_HEADING = re.compile(r"(?:^[^\w\n]*|【)(\w{2,14})[^\S\n]*(?:[:：】\]］)）>＞]|$)", re.MULTILINE)
# The tokenizer takes the ends of one and the same compound for nouns or for affixes.
_NOUN, _PREFIX, _SUFFIX = "名詞", "接頭辞", "接尾辞"
_AS_NOUNS = dict.fromkeys((_PREFIX, _SUFFIX, "形状詞"), _NOUN)
_ANY_SHAPE = ("",)

IsRight = Callable[[JudgedSpan, list[Mention]], bool]


class Cue(NamedTuple):
    word: str
    word_list: str


class _Place(NamedTuple):
    """`word` is as a list would have it. `distance` is in tokens, not counting those of findings."""

    word: str
    start: int
    end: int
    distance: int
    is_heading: bool = False


def cue_lists(sources: Sources) -> dict[str, list[Clause]]:
    """The lexicons' word lists that bear on modality, each with the clauses that use it."""
    users: dict[str, list[Clause]] = defaultdict(list)
    rules = (rule for rule in sources.rules if rule.kind in ("modality", "section", "layout"))
    for clause in (clause for rule in rules for clause in rule.clauses if isinstance(clause, Clause)):
        for part in (
            part for pattern in clause.patterns() for part in written_out(pattern, sources.patterns)
        ):
            if isinstance(part, Ref):
                users[part.name].append(clause)
    return {
        name: users[name]
        for name, words in sorted(sources.lists.items())
        if name in users and words and not words[0].at.path.endswith(".rules")
    }


def _may_give(clause: Clause, modality: str) -> bool:
    """A clause that gives no value itself, such as a stop, may clear the way for any."""
    if not isinstance(clause, When) or clause.value.text == "patient":
        return True
    if clause.axis == "subject":
        return modality in (modality_of("positive", clause.value.text), "general")
    return any(value and value.text == modality for value in (clause.value, clause.negated))


class CueSearch:
    def __init__(self, extractor: Extractor, is_right: IsRight) -> None:
        self._extractor, self._is_right = extractor, is_right
        sources = extractor.sources
        self._users = cue_lists(sources)
        self._lists = {
            name: [sources.normaliser.key(word.text) for word in sources.lists[name]] for name in self._users
        }
        self._listed = Counter(word for words in self._lists.values() for word in words)
        self._shape = cache(self._parts_of_speech)
        # For each shape of word, a member of each list. One that other lists have would show what those do.
        self._stand_ins: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for name, words in self._lists.items():
            for word in sorted(words, key=lambda word: (self._listed[word], len(word) < 2)):
                self._stand_ins[_ANY_SHAPE].setdefault(name, word)
                self._stand_ins[self._shape(word)].setdefault(name, word)

    def cues(self, note: JudgedNote, span: JudgedSpan) -> dict[Cue, float]:
        """Those that seem to mend `span`, each with how well the word fits its list and its place."""
        text, extractor = note.text, self._extractor
        sentences = extractor.sentence_spans(text)
        start = max(first for first, _ in sentences if first <= span.start or first == sentences[0][0])
        end = min((last for _, last in sentences if last >= span.end), default=len(text))
        top = min(first for first, _ in sentences if first >= start - _ABOVE)
        # Where the sentence is right by itself, the fault comes from the lines above.
        needs_above = self._is_right(_shifted(span, -start), extractor(text[start:end]))
        useful = {
            name
            for name, users in self._users.items()
            if any(_may_give(each, span.modality) for each in users)
        }
        found: dict[Cue, float] = {}
        for place in (*self._words(note, span, start, end), *_headings(text, top, span.start)):
            if any(other.start < place.end and place.start < other.end for other in note.spans):
                continue
            key = extractor.sources.normaliser.key(place.word)
            first = top if needs_above or place.start < start else start
            shape = (_NOUN,) if place.is_heading else self._shape(key)
            # A phrase is tried only in the lists that have one like it, and a word in all.
            lists = (self._stand_ins[_ANY_SHAPE] if len(shape) == 1 else {}) | self._stand_ins[shape]
            tried = {
                name: other
                for name, other in lists.items()
                if name in useful and key not in self._lists[name]
            }
            swapped = (text[first : place.start] + other + text[place.end : end] for other in tried.values())
            for (name, other), mentions in zip(tried.items(), extractor.pipe(swapped), strict=True):
                shift = len(other) - (place.end - place.start) if place.end <= span.start else 0
                if self._is_right(_shifted(span, shift - first), mentions):
                    cue = Cue(place.word, name)
                    found[cue] = max(self._fit(key, name, place), found.get(cue, -1.0))
        return found

    def is_phrase(self, cue: Cue) -> bool:
        return not self._is_for_headings(cue.word_list) and len(self._shape(cue.word)) > 1

    def _is_for_headings(self, name: str) -> bool:
        return all(isinstance(clause, Heading) for clause in self._users[name])

    def _fit(self, key: str, name: str, place: _Place) -> float:
        """Best is a near word that is spelt like the list's, and that the rules do not know already."""
        likeness = max(fuzz.ratio(key, word) for word in self._lists[name]) / 100
        # New words mostly belong to the open classes, which have the long lists.
        size = min(len(self._lists[name]), 40) / 200
        return (
            likeness / 2
            + size
            + (place.is_heading and self._is_for_headings(name))
            - 0.3 * (key in self._listed)
            - 0.05 * place.distance
        )

    def _words(self, note: JudgedNote, span: JudgedSpan, start: int, end: int) -> Iterator[_Place]:
        """Runs of tokens on both sides of the finding. The last token is in its dictionary form."""
        tokens = [
            (token, start + first, start + last)
            for sentence in self._extractor.sentences(note.text[start:end])
            for token, *edges in zip(sentence.tokens, sentence.bounds, sentence.bounds[1:], strict=False)
            if token.length
            for first, last in [sentence.original(*edges)]
        ]
        # A list of findings shares one cue, so the findings and their commas take up no distance.
        free = [
            at
            for at, (token, first, last) in enumerate(tokens)
            if token.surface.isalnum()
            and not any(each.start < last and first < each.end for each in note.spans)
        ]
        earlier = [at for at in reversed(free) if tokens[at][2] <= span.start][:_BEFORE]
        later = [at for at in free if tokens[at][1] >= span.end][:_AFTER]
        distances = {at: distance for side in (earlier, later) for distance, at in enumerate(side)}
        # 可能 is no word in 可能性, nor ちゃん in おじいちゃん.
        inside = {
            at
            for at, ((one, *_), (other, *_)) in enumerate(pairwise(tokens), 1)
            if {at - 1, at} <= distances.keys()
            and (one.pos.startswith(_PREFIX) or other.pos.startswith(_SUFFIX))
        }
        for first in sorted(distances.keys() - inside):
            for last in range(first, first + _LONGEST):
                if last not in distances:
                    break
                token, begins, ends = tokens[last]
                word = note.text[tokens[first][1] : begins] + (token.base or note.text[begins:ends])
                if last + 1 not in inside and (len(word) > 1 or "一" <= word <= "鿿"):
                    yield _Place(word, tokens[first][1], ends, min(distances[first], distances[last]))

    def _parts_of_speech(self, word: str) -> tuple[str, ...]:
        tokens = [token for sentence in self._extractor.sentences(word) for token in sentence.tokens]
        tags = (token.pos.partition("-")[0] for token in tokens if token.length)
        return tuple(tag for tag, _ in groupby(_AS_NOUNS.get(tag, tag) for tag in tags))


def _headings(text: str, top: int, end: int) -> Sequence[_Place]:
    nearest = [found for found in _HEADING.finditer(text, top) if found.end(1) <= end][::-1][:_HEADINGS]
    return [_Place(found[1], *found.span(1), distance, True) for distance, found in enumerate(nearest)]


def _shifted(span: JudgedSpan, by: int) -> JudgedSpan:
    return JudgedSpan(span.start + by, span.end + by, span.modality)
