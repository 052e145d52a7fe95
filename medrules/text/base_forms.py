"""Dictionary forms, read from UniDic's compiled file.

MeCab can print them, but for every token that doubles its time. Asking it word by word makes the system map
most of the 150 MB of features into the process, a block around each word. Plain reads do neither.
"""

from pathlib import Path
from struct import Struct
from typing import Any

import unidic_lite

# The file holds a header, a double-array trie of surfaces, their entries, and each entry's features.
_HEADER = Struct("<24xII40x")  # The sizes of the trie and of the entries.
_UNIT = Struct("<iI")  # Base and check.
_ENTRY = Struct("<H4xhI4x")  # Left context id, cost, and the offset of its features.
_FEATURES = Struct("512s")
_WRITTEN_BASE = 10


def base_form(surface: str, left_id: int) -> str:
    """Of a token that MeCab gave. Among entries with one surface and id, it always takes the cheapest."""
    with Path(unidic_lite.DICDIR, "sys.dic").open("rb", buffering=0) as file:

        def read(layout: Struct, start: int, index: int = 0) -> tuple[Any, ...]:
            file.seek(start + index * layout.size)
            return layout.unpack(file.read(layout.size).ljust(layout.size))

        trie_size, entries_size = read(_HEADER, 0)
        entries = _HEADER.size + trie_size
        base = read(_UNIT, _HEADER.size)[0]
        for step in [*(byte + 1 for byte in surface.encode()), 0]:
            base = read(_UNIT, _HEADER.size, base + step)[0]
        first, count = divmod(-base - 1, 256)
        own = [read(_ENTRY, entries, index) for index in range(first, first + count)]
        _, _, offset = min(entry for entry in own if entry[0] == left_id)
        features: bytes = read(_FEATURES, entries + entries_size + offset)[0]
    return features.split(b",")[_WRITTEN_BASE].decode()
