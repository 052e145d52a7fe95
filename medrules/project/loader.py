"""Reading and parsing a project's files. A process that keeps its loader pays only for what changed."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from medrules.dsl.rules import RuleFile
from medrules.files.encoding import decode
from medrules.lexicon.model import Lexicon
from medrules.messages import language
from medrules.model.diagnostics import MedrulesError
from medrules.project.cache import cached, digest

T = TypeVar("T")
F = TypeVar("F", RuleFile, Lexicon)

# From a text and its path to its meaning and its content.
_Parser = Callable[[str, str], tuple[str, T]]

_SLOW_TO_READ = 1_000_000
# One for what is saved, and one for what is being typed.
_VERSIONS = 2


class Parsed(msgspec.Struct, Generic[T], frozen=True):
    """`digest` stands for a file's bytes, and `meaning` for what it says: it is empty if that is nothing."""

    digest: str
    meaning: str
    content: T
    language: str = msgspec.field(default_factory=language)


class Recent:
    """The last values that were built for each purpose. Threads may share it: a race only costs time."""

    def __init__(self) -> None:
        self._values: dict[Hashable, list[tuple[Hashable, Any]]] = {}

    def get(self, purpose: Hashable, version: Hashable, build: Callable[[], T]) -> T:
        """What `build` gave for this version, if that was lately. Nothing may change the value."""
        kept = self._values.get(purpose, [])
        latest = next((pair for pair in kept if pair[0] == version), None) or (version, build())
        self._values[purpose] = [latest, *(pair for pair in kept if pair is not latest)][:_VERSIONS]
        value: T = latest[1]
        return value


class Loader:
    """`overlay` holds unsaved text by path. It is read in place of the file and never cached on disk."""

    def __init__(self) -> None:
        self.recent = Recent()

    def rule_file(self, root: Path, path: str, overlay: Mapping[str, str]) -> Parsed[RuleFile]:
        return self._load(root, path, overlay, RuleFile, _parse_rules)

    def lexicon(self, root: Path, path: str, overlay: Mapping[str, str]) -> Parsed[Lexicon]:
        return self._load(root, path, overlay, Lexicon, _parse_lexicon)

    def _load(
        self, root: Path, path: str, overlay: Mapping[str, str], kind: type[F], parse: _Parser[F]
    ) -> Parsed[F]:
        """A sound file is kept once, and one with faults once for each language that they are told in."""
        parsed = self._kept(root, path, overlay, kind, parse, "")
        if parsed.content.diagnostics and parsed.language != language():
            return self._kept(root, path, overlay, kind, parse, language())
        return parsed

    def _kept(
        self,
        root: Path,
        path: str,
        overlay: Mapping[str, str],
        kind: type[T],
        parse: _Parser[T],
        edition: str,
    ) -> Parsed[T]:
        if path in overlay:
            typed = overlay[path].encode(errors="replace")
            return self.recent.get(
                ("unsaved", path, edition),
                typed,
                lambda: Parsed(_digest(path, typed), *parse(typed.decode(), path)),
            )
        file = root / path
        status = file.stat()
        # Two saves within one tick of the clock look alike, so only what is slow to read goes by its times.
        data = file.read_bytes() if status.st_size < _SLOW_TO_READ else b""
        version = data or (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
        return self.recent.get(
            ("file", path, edition),
            version,
            lambda: _read(path, data or file.read_bytes(), kind, parse, edition),
        )


def _digest(path: str, data: bytes) -> str:
    # Git on Windows may change line ends, which must not change the ruleset's hash.
    return digest(path.encode(), data.replace(b"\r\n", b"\n"))


def _read(path: str, data: bytes, kind: type[T], parse: _Parser[T], edition: str) -> Parsed[T]:
    key = _digest(path, data)
    stored: type[Parsed[T]] = Parsed[kind]  # type: ignore[valid-type]
    try:
        return cached(
            f"{kind.__name__} {key} {edition}", stored, lambda: Parsed(key, *parse(decode(data, path), path))
        )
    except MedrulesError as error:
        return Parsed(key, key, msgspec.convert({"path": path, "diagnostics": error.diagnostics}, kind))


# The parsers are imported only on a cache miss, which keeps a warm start short.
def _parse_rules(text: str, path: str) -> tuple[str, RuleFile]:
    from medrules.dsl.blocks import blocks
    from medrules.dsl.parser import parse_rules

    said = [block.meaning for block in blocks(text)]
    return digest(msgspec.json.encode(said)) if said else "", parse_rules(text, path)


def _parse_lexicon(text: str, path: str) -> tuple[str, Lexicon]:
    from medrules.lexicon.reader import parse_lexicon

    lexicon = parse_lexicon(text, path)
    concepts = [replace(concept, line=0, note="") for concept in lexicon.concepts]
    lists = [(listed.name, [(word.text, word.under) for word in listed.words]) for listed in lexicon.lists]
    said = concepts, lists, lexicon.folding
    # Results name the lexicon that found a term, and rules may name its source.
    origin = path, lexicon.source.get("name")
    return digest(msgspec.json.encode([origin, said])) if any(said) else "", lexicon
