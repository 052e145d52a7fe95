"""Splitting folded text into sentences."""

import re

from medrules.text.characters import SPACE

_PERIOD = "．"
_ALNUM = "[0-9a-zA-Z]"


def sentence_pattern(ends: str) -> re.Pattern[str]:
    """Matches one sentence with its closing marks. A line break always ends one.

    A period between Latin letters or digits (12.5, T.Bil, E. coli) is not an end, nor is one after a
    letter that labels a line (Q1., A.).
    """
    marks = re.escape(ends)
    body = rf"[^\r\n{marks}]"
    if _PERIOD in ends:
        inner = (
            rf"(?<={_ALNUM}){_PERIOD}(?={_ALNUM})|(?<=[a-zA-Z])(?<![a-zA-Z]{{2}}){_PERIOD}(?={SPACE}[a-z])"
        )
        label = rf"(?<![^\r\n])[a-zA-Z][0-9]{{0,2}}{_PERIOD}"
        return re.compile(rf"(?:{label})?{body}+(?:(?:{inner}){body}+)*[{marks}]*")
    return re.compile(rf"{body}+[\0{marks}]*")
