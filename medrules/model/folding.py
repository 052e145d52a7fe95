"""Which spellings count as one, and where sentences end. The values come from lexicons."""

from msgspec import Struct


class Variant(Struct, frozen=True):
    """`not_after` and `not_before` are character sets, such as "ァ-ヶー", that keep a spelling as it is."""

    to: str
    spellings: tuple[str, ...]
    not_after: str = ""
    not_before: str = ""


class Wrapping(Struct, frozen=True):
    """When a line break is only a wrap in running text.

    A line of `width` characters continues when it ends with one of `ends_with` or the next starts with one
    of `starts_with`. A line of `prose_width` also continues when it holds one of `ends_with` and the
    next line's first sentence closes with one of `prose_ends`.
    """

    width: int
    ends_with: str
    starts_with: str
    prose_width: int
    prose_ends: str


class Script(Struct, frozen=True):
    """A term whose edge is one of `characters`, or any if that is empty, may cut a token from `length` on.

    It never cuts between two characters of an `unbroken` script.
    """

    characters: str
    length: int
    unbroken: bool = False


class WordEdges(Struct, frozen=True):
    """When a term is believed over the tokenizer. A word that ends in one of `endings` may inflect."""

    endings: str
    scripts: tuple[Script, ...]


class Folding(Struct, frozen=True):
    variants: tuple[Variant, ...] = ()
    keep_case: tuple[str, ...] = ()
    sentence_ends: str = ""
    wrapping: Wrapping | None = None
    word_edges: WordEdges | None = None
