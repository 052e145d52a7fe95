"""User dictionaries for input methods: reading, word, part of speech and comment, separated by tabs."""

import codecs
from collections.abc import Iterator

from medrules.exchange.exports.base import Export
from medrules.exchange.spellings import CONTROL, hiragana, wide
from medrules.messages import tr


def microsoft(export: Export) -> bytes:
    text = "!Microsoft IME Dictionary Tool\r\n" + export.lines(_lines(export), "\r\n")
    return codecs.BOM_UTF16_LE + text.encode("utf-16-le")


def google(export: Export) -> bytes:
    return export.lines(_lines(export)).encode()


def _lines(export: Export) -> Iterator[str]:
    export.cannot_hold("note")
    for entry in export.entries:
        comment = CONTROL.sub(" ", next(iter(entry.codes.values()), ""))
        for term in export.one_line(entry):
            # Full width is how signs and digits are typed in kana mode, and starts no comment line.
            if reading := "".join(wide(hiragana(export.reading(entry, term))).split()):
                yield f"{reading}\t{term}\t名詞\t{comment}".rstrip("\t")
            else:
                export.left_out.add(tr("terms with no reading"), term)
