"""Japanese WordNet: the Open Multilingual Wordnet's tab file, wnjpn-ok.tab or wnjpn.db."""

import gzip
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from medrules.files.encoding import decode
from medrules.messages import deferred, tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError
from medrules.text.lines import split_lines

_NAMES = ("wn-data-jpn.tab*", "wnjpn-ok.tab*", "wnjpn.db")
_SYNSET = re.compile(r"\d{8}-[a-z]")
_LEMMAS = "SELECT synset, lemma FROM sense JOIN word USING (wordid) WHERE word.lang = 'jpn' ORDER BY 1, 2"
_HINT = deferred("expected a synset id and a lemma, separated by a tab")


def read_synsets(path: Path) -> list[list[str]]:
    """The lemmas of each synset that has several. `path` is the file, or the folder that holds it."""
    if path.is_dir():
        found = [file for name in _NAMES for file in sorted(path.glob(name))]
        if not found:
            raise MedrulesError(
                tr("{path} holds none of wn-data-jpn.tab, wnjpn-ok.tab and wnjpn.db", path=path)
            )
        path = found[0]
    with path.open("rb") as file:
        is_database = file.read(6) == b"SQLite"
    synsets: dict[str, dict[str, None]] = {}
    for synset, lemma in _database(path) if is_database else _table(path):
        # 呼吸+する marks where a word divides.
        synsets.setdefault(synset, {})[lemma.replace("+", "")] = None
    if not (usable := [list(lemmas) for lemmas in synsets.values() if len(lemmas) > 1]):
        raise MedrulesError(tr("{path} has no Japanese synonyms: {hint}", path=path, hint=tr(_HINT)))
    return usable


def _database(path: Path) -> list[tuple[str, str]]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(_LEMMAS).fetchall()
    except sqlite3.Error as error:
        raise MedrulesError(tr("{path} is not Japanese WordNet: {error}", path=path, error=error)) from None


def _table(path: Path) -> Iterator[tuple[str, str]]:
    data = path.read_bytes()
    try:
        data = gzip.decompress(data) if path.suffix.lower() == ".gz" else data
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise MedrulesError(tr("{path} is damaged: download it again", path=path)) from None
    for number, line in enumerate(split_lines(decode(data, str(path))), 1):
        if line.startswith("#") or not line.strip():
            continue
        synset, *cells = (cell.strip() for cell in line.split("\t"))
        if not cells or not _SYNSET.fullmatch(synset):
            problem = Diagnostic(
                "wordnet", tr("this is not a row of WordNet"), Location(str(path), number), tr(_HINT)
            )
            raise MedrulesError(tr("cannot read {path}", path=path), [problem])
        if cells[0] in ("jpn:lemma", "lemma"):
            yield from ((synset, lemma) for lemma in cells[1:2] if lemma)
        elif cells[0] and not re.fullmatch(r"\w+:\w+", cells[0], re.ASCII):
            yield synset, cells[0]
