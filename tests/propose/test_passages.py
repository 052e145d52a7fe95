from medrules.propose.passages import Corpus, Passage


def test_a_latin_term_is_counted_only_as_a_whole_word(extractor):
    normaliser = extractor.sources.normaliser
    corpus = Corpus([Passage("a", "adverse event"), Passage("b", "HER2陰性、ＥＲ陽性")], normaliser)
    assert list(corpus.find_word(normaliser.key("ＥＲ"))) == [(1, 7)]
