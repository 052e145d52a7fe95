"""What made a result, and the files of every ruleset that has made one, so that it can be run again."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.version import VERSION
from medrules.project import cache
from medrules.project.config import CONFIG, PACK_CONFIG, PRIVATE, Project, bundled_root
from medrules.project.packs import edited_files
from medrules.project.sources import Sources, load_sources

_FILE = "rulesets.sqlite"
_TABLES = """
create table if not exists files (digest text primary key, data blob);
create table if not exists rulesets (ruleset text primary key, provenance blob, digests blob);
"""


class Provenance(Struct, frozen=True):
    """`packs` has each one's version, and `dictionaries` the source and release of each import, by path."""

    medrules: str
    ruleset: str
    profile: str
    packs: dict[str, str]
    dictionaries: dict[str, str]

    def rows(self) -> list[tuple[str, str]]:
        rows = [("medrules", self.medrules), ("ruleset", self.ruleset), ("profile", self.profile)]
        rows += [(f"pack {name}", version) for name, version in self.packs.items()]
        return rows + [(f"dictionary {path}", release) for path, release in self.dictionaries.items()]


def provenance_of(sources: Sources, ruleset: str) -> Provenance:
    """`ruleset` is that of `sources`, unless it covers a tagger too."""
    project = sources.project
    edited = [project.pack_of(path) for path in edited_files(project)]
    return Provenance(
        VERSION,
        ruleset,
        sources.name,
        {pack.name: pack.version + " (edited)" * (pack in edited) for pack in project.packs},
        {
            lexicon.path: f"{lexicon.source.get('name', '')} {lexicon.source['release']}".strip()
            for lexicon in sources.lexicons
            if "release" in lexicon.source
        },
    )


def remember(sources: Sources, provenance: Provenance) -> bool:
    """Keep the profile's files, each version of a file once. False if they could not be kept."""
    for path in _stores(sources.project):
        with suppress(OSError, sqlite3.Error, MedrulesError), _opened(path) as store:
            if store.execute("select 1 from rulesets where ruleset = ?", [provenance.ruleset]).fetchone():
                return True
            return _store(store, sources, provenance)
    return False


def recall(project: Project, ruleset: str) -> tuple[Provenance, dict[str, bytes]]:
    """What is known of a ruleset, and its files by path."""
    for path in filter(Path.exists, _stores(project)):
        try:
            with _opened(path) as store:
                query = "select provenance, digests from rulesets where ruleset = ?"
                if row := store.execute(query, [ruleset]).fetchone():
                    digests = msgspec.json.decode(row[1], type=dict[str, str])
                    files = {name: _file(store, digest) for name, digest in digests.items()}
                    return msgspec.json.decode(row[0], type=Provenance), files
        except (sqlite3.Error, zlib.error, msgspec.DecodeError, TypeError):
            raise MedrulesError(tr("{path} is damaged: restore it from a backup", path=path)) from None
    raise MedrulesError(
        tr(
            "{root} has no record of the ruleset {ruleset}: use the copy of the project that made the "
            "results, with its folder {private}",
            root=project.root,
            ruleset=ruleset,
            private=PRIVATE,
        )
    )


def _stores(project: Project) -> list[Path]:
    """The user's cache serves for the bundled project, and for one that cannot be written to."""
    has_own = project.root != bundled_root() and not project.read_only and project.holds(f"{PRIVATE}/{_FILE}")
    return [project.root / PRIVATE / _FILE] * has_own + [cache.folder() / _FILE]


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as store, store:
        store.executescript(_TABLES)
        yield store


def _file(store: sqlite3.Connection, digest: str) -> bytes:
    return zlib.decompress(store.execute("select data from files where digest = ?", [digest]).fetchone()[0])


def _store(store: sqlite3.Connection, sources: Sources, provenance: Provenance) -> bool:
    project = sources.project
    in_packs = (
        layer.prefix + path
        for layer in project.layers
        if layer.pack
        for path in (PACK_CONFIG, *layer.pack.files)
    )
    paths = [CONFIG, *sources.digests, *(path for path in in_packs if (project.root / path).is_file())]
    files = {path: (project.root / path).read_bytes() for path in paths}
    # Someone may have saved a file since the profile was loaded.
    if load_sources(project.reopened(), sources.name, loader=sources.loader).ruleset != sources.ruleset:
        return False
    digests = {path: cache.digest(data) for path, data in files.items()}
    known = {digest for (digest,) in store.execute("select digest from files")}
    new = (
        (digests[path], zlib.compress(data, 1)) for path, data in files.items() if digests[path] not in known
    )
    store.executemany("insert or ignore into files values (?, ?)", new)
    row = provenance.ruleset, msgspec.json.encode(provenance), msgspec.json.encode(digests)
    store.execute("insert or ignore into rulesets values (?, ?, ?)", row)
    return True
