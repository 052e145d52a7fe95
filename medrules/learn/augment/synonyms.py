"""Synonym replacement, inside mentions and outside."""

from functools import cache
from random import Random

from medrules.learn.augment.options import Setting
from medrules.learn.augment.segments import Line, Method, Piece, reworded
from medrules.learn.augment.wordnet import read_synsets
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError


def prepare(setting: Setting) -> Method:
    options = setting.options
    if options.wordnet is None:
        raise MedrulesError(
            tr("synonym replacement needs your copy of Japanese WordNet: name it with --wordnet")
        )
    fold = setting.extractor.sources.normaliser.key
    synsets: dict[str, list[list[str]]] = {}
    for lemmas in read_synsets(options.wordnet):
        for lemma in lemmas:
            synsets.setdefault(fold(lemma), []).append(lemmas)

    def is_like(lemma: str, pos: str) -> bool:
        tokens = [token for sentence in setting.extractor.sentences(lemma) for token in sentence.tokens[1:-2]]
        # A compound is of the kind of its last word; a suffix has none of its own, so the first decides.
        return any(token.pos.partition("-")[0] == pos for token in tokens[:1] + tokens[-1:])

    @cache
    def synonyms(key: str, pos: str) -> list[str]:
        lemmas = {
            lemma for synset in synsets.get(key, ()) for lemma in synset if fold(lemma) not in (key, "")
        }
        return sorted(lemma for lemma in lemmas if is_like(lemma, pos))

    def replaced(word: Piece, random: Random) -> Piece:
        if random.random() >= options.synonym_p or not word.pos or not word.key.isalpha():
            return word
        choices = synonyms(word.key, word.pos.partition("-")[0])
        return Piece(random.choice(choices)) if choices else word

    def change(line: Line, random: Random) -> Line:
        return [reworded(segment, [replaced(word, random) for word in segment.words]) for segment in line]

    return change
