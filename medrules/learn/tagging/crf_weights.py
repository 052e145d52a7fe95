"""Checking CRFsuite's weights: it reports no failure to write them, and crashes on reading damaged ones."""

import struct

# After the mark: the size, then past the type, version and a count, the counts of labels and attributes.
_HEADER = struct.Struct("<4sI12x2I5I")
_CHUNKS = (b"FEAT", b"CQDB", b"CQDB", b"LFRF", b"AFRF")
_CHUNK_HEADER = struct.Struct("<4s2I")
_WORD = 4


def is_whole(weights: bytes) -> bool:
    """The header is written last, so it can describe a file that was cut short as if it were whole."""
    try:
        mark, end, labels, attributes, *starts = _HEADER.unpack_from(weights)
        if mark != b"lCRF" or end != len(weights):
            return False
        for name, start, following in zip(_CHUNKS, starts, [*starts[1:], end], strict=True):
            found, size, _ = _CHUNK_HEADER.unpack_from(weights, start)
            if found != name or not 0 <= following - start - size < _WORD:
                return False
        return _lists_fill(weights, starts[3], labels) and _lists_fill(weights, starts[4], attributes)
    except struct.error:
        return False


def _lists_fill(weights: bytes, start: int, lists: int) -> bool:
    """A chunk of references is a table of offsets, then counted lists that follow each other to its end."""
    _, size, slots = _CHUNK_HEADER.unpack_from(weights, start)
    table = start + _CHUNK_HEADER.size
    at = table + _WORD * slots
    for offset in struct.unpack_from(f"<{lists}I", weights, table):
        if offset != at:
            return False
        at += _WORD * (1 + struct.unpack_from("<I", weights, at)[0])
    return bool(at == start + size)
