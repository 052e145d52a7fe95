"""Finding a project and reading its medrules.toml."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from medrules.files.encoding import decode
from medrules.files.guard import is_within
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest
from medrules.model.results import DISEASE
from medrules.text.lines import split_lines

CONFIG = "medrules.toml"
FORMAT = 1
# Holds patient text, such as the review queue, and so stays out of version control.
PRIVATE = ".medrules"


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """Paths may hold `*`. A profile's own files come before those that it inherits, and so win."""

    extends: str | None = None
    labels: tuple[str, ...] | None = None
    rules: tuple[str, ...] = ()
    lexicons: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    boundaries: Literal["words", "tokens", "characters"] | None = None
    phrases: Literal["rules", "ginza"] | None = None


class LintSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Lints are named by code or by name. `per_file` is keyed by path pattern."""

    ignore: tuple[str, ...] = ()
    per_file: dict[str, tuple[str, ...]] = {}


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    profiles: dict[str, Profile]
    labels: tuple[str, ...] = (DISEASE,)
    lint: LintSettings = LintSettings()


class Project(Struct, frozen=True):
    """`read_only` marks the bundled project when it stands in for a user's own."""

    root: Path
    config: Config
    read_only: bool = False

    def require_writable(self) -> None:
        if self.read_only:
            raise MedrulesError(
                "there is no project here, and the bundled one is never changed: "
                "run `medrules init DIR`, then work in DIR or pass --project DIR"
            )

    def holds(self, path: str | Path) -> bool:
        """Whether `path`, given from the root, stays inside the project when links and `..` are followed."""
        return is_within(self.root / path, self.root)

    def writable(self, path: str | Path) -> Path:
        """Where to write `path`. Settings and links may come from someone else, so never outside the root."""
        if not self.holds(path):
            raise MedrulesError(
                f"{path} leads outside the project, where medrules reads but never writes: "
                "change it in its own project, or put a copy in this one"
            )
        return self.root / path

    def profile(self, name: str) -> Profile:
        """The profile with all that it inherits filled in."""
        chain: dict[str, Profile] = {}
        current: str | None = name
        while current is not None:
            if current in chain:
                raise self.error(f"profile {current} extends itself", current)
            if current not in self.config.profiles:
                raise self.error(
                    f"there is no profile {current}", current, suggest(current, self.config.profiles)
                )
            chain[current] = self.config.profiles[current]
            current = chain[current].extends

        def nearest(field: str, default: object) -> Any:
            return next((value for link in chain.values() if (value := getattr(link, field))), default)

        def joined(field: str) -> tuple[str, ...]:
            return tuple(item for link in chain.values() for item in getattr(link, field))

        return Profile(
            labels=nearest("labels", (DISEASE,)),
            rules=joined("rules"),
            lexicons=joined("lexicons"),
            cases=joined("cases"),
            disable=joined("disable"),
            boundaries=nearest("boundaries", "tokens"),
            phrases=nearest("phrases", "rules"),
        )

    def files(self, patterns: tuple[str, ...], extra: tuple[str, ...] = ()) -> list[str]:
        """The paths that `patterns` name, in order, among those on disk and `extra`.

        A file that several patterns match stands where its own name, else the longest of them, puts it.
        """
        rank: dict[str, int] = {}
        for pattern in sorted(patterns, key=lambda pattern: ("*" in pattern, -len(pattern))):
            if Path(pattern).anchor or not Path(pattern).name:
                raise self.error(f"{pattern!r} is not a path relative to the project", pattern)
            if "*" in pattern:
                on_disk = (path for path in self.root.glob(re.sub(r"\*+", "*", pattern)) if path.is_file())
                found = [
                    path.relative_to(self.root).as_posix() for path in on_disk if path.name[0] not in ".~"
                ]
                found += [path for path in extra if Path("/", path).match(f"/{pattern}")]
            elif pattern in extra or (self.root / pattern).is_file():
                found = [pattern]
            else:
                raise self.error(f"there is no file {pattern}", pattern)
            for path in found:
                rank.setdefault(path, patterns.index(pattern))
        return sorted(rank, key=lambda path: (rank[path], path))

    def problem(self, name: str, message: str, word: str, hint: str = "") -> Diagnostic:
        """A diagnostic at the place where medrules.toml says `word`."""
        return _locate(name, message, decode((self.root / CONFIG).read_bytes(), CONFIG), word, hint)

    def error(self, message: str, word: str, hint: str = "") -> MedrulesError:
        return MedrulesError(
            f"cannot use {self.root / CONFIG}", [self.problem("invalid-config", message, word, hint)]
        )


def bundled_root() -> Path:
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled" / CONFIG).is_file() else package.parent


def nearest_root(folder: Path) -> Path | None:
    return next((place for place in (folder, *folder.parents) if (place / CONFIG).is_file()), None)


def find_project(folder: str | PathLike[str] | None = None) -> Project:
    """The project in `folder`, else the nearest one upward, else the bundled one."""
    if folder is not None:
        root = Path(folder).resolve()
        if not (root / CONFIG).is_file():
            raise MedrulesError(f"{folder} has no {CONFIG}: start a project with `medrules init DIR`")
    else:
        nearest = nearest_root(Path.cwd())
        if nearest is None:
            return Project(bundled_root(), _read(bundled_root()), read_only=True)
        root = nearest
    return Project(root, _read(root), read_only=root == Path(__file__).resolve().parents[1] / "bundled")


def _read(root: Path) -> Config:
    data = (root / CONFIG).read_bytes()
    text = decode(data, CONFIG)
    try:
        table = tomllib.loads(text)
        # A format that is no number is a slip, not a later release, and fails as any mistyped value does.
        if table.get("format", FORMAT) == FORMAT or not isinstance(table["format"], int):
            return msgspec.convert(table, Config)
        message = f"this project is in format {table['format']}; this medrules reads format {FORMAT}"
        problem = _locate("invalid-config", message, text, "format", "upgrade medrules")
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        line, column = map(int, place.groups()) if place else (len(split_lines(text)), 0)
        source = split_lines(text)[line - 1]
        problem = Diagnostic("syntax", str(error), Location(CONFIG, line, column), source_line=source)
    except msgspec.ValidationError as error:
        unknown = re.search(r"unknown field `(.+?)`", str(error))
        word = unknown[1] if unknown else re.findall(r"[a-z_]+", str(error))[-1]
        keys = (*Config.__struct_fields__, *Profile.__struct_fields__, *LintSettings.__struct_fields__)
        problem = _locate("invalid-config", str(error), text, word, suggest(word, keys) if unknown else "")
    raise MedrulesError(f"cannot use {root / CONFIG}", [problem])


def _locate(name: str, message: str, text: str, word: str, hint: str) -> Diagnostic:
    whole = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
    for number, line in enumerate(split_lines(text), 1):
        if found := whole.search(line.partition("#")[0]):
            return Diagnostic(
                name, message, Location(CONFIG, number, found.start() + 1), hint, source_line=line
            )
    return Diagnostic(name, message, Location(CONFIG), hint)
