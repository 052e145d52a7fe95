"""The source of a MeCab user dictionary. Each term is a common noun whose lemma is its concept's name."""

from medrules.exchange.exports.base import Export

# The context ids of a common noun in each dictionary.
UNIDIC_NOUN = 5146
_IPADIC_NOUN = 1285
# Lower costs let short terms break up longer ones; higher ones lose to the system dictionary's parts.
COST = 3000


def unidic(export: Export) -> bytes:
    """Exactly 30 columns: with one more, fugashi compiles the file and then fails to read a feature."""
    export.cannot_hold("codes", "note")
    return export.csv(
        [
            *(word, UNIDIC_NOUN, UNIDIC_NOUN, COST, "名詞", "普通名詞", "一般", *"***"),
            *(export.reading(entry, entry.name) or "*", entry.name, word, kana or "*", word, kana or "*"),
            *("漢", *"****", *[kana or "*"] * 4, *"*****"),
        ]
        for word, kana, entry in export.words()
    )


def ipadic(export: Export) -> bytes:
    export.cannot_hold("codes", "note")
    return export.csv(
        [word, _IPADIC_NOUN, _IPADIC_NOUN, COST, "名詞", "一般", *"****", entry.name, *[kana or "*"] * 2]
        for word, kana, entry in export.words()
    )
