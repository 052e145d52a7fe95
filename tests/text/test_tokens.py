import fugashi

from medrules.text.tokens import tokenize


def test_dictionary_forms_are_those_that_mecab_gives():
    sentences = ["痛みは消えなかった", "熱が続いて眠れず、吐いた", "腫れを認めない", "しびれてきたそうです"]
    tagger = fugashi.Tagger()
    for sentence, (tokens, _) in zip(sentences, tokenize(sentences), strict=True):
        words = [
            (word.surface, word.feature.orthBase if word.feature.cForm != "*" else "")
            for word in tagger(sentence)
        ]
        assert [(token.surface, token.base) for token in tokens[1:-2]] == words
