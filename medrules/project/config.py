"""Finding a project, its layers, and the files of its profiles."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import reduce
from itertools import dropwhile
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct

from medrules.files.encoding import decode
from medrules.files.guard import is_within
from medrules.messages import advice, joined, tr
from medrules.model.diagnostics import Diagnostic, MedrulesError, suggest
from medrules.model.results import DISEASE
from medrules.project.settings import CONFIG as CONFIG
from medrules.project.settings import Config, Contents, PackConfig, Removals, locate, parse_settings, stacked
from medrules.project.settings import Profile as Profile

# Holds patient text, such as the review queue, and so stays out of version control.
PRIVATE = ".medrules"
# There while several files are being changed.
JOURNAL = f"{PRIVATE}/unfinished-change"
PACKS = "packs"
PACK_CONFIG = "pack.toml"
PACK_NAME = re.compile(r"\w+(-\w+)*")


class Layer(Struct, frozen=True):
    """The project's own files, for which `pack` is None, or its copy of a pack."""

    settings: Config
    pack: Contents | None = None

    @property
    def prefix(self) -> str:
        """What the paths of the layer's files start with."""
        return f"{PACKS}/{self.pack.name}/" if self.pack else ""


class Project(Struct, frozen=True):
    """`layers` are the project's own and then its packs, and `config` is their settings together.

    `read_only` marks the bundled project when it stands in for a user's own.
    """

    root: Path
    config: Config
    read_only: bool = False
    layers: tuple[Layer, ...] = ()

    @property
    def packs(self) -> list[Contents]:
        return [layer.pack for layer in self.layers if layer.pack]

    def depth(self, path: str) -> int:
        """The index in `layers` of the one that `path` lies in: 0 for a file of the project's own."""
        packs = enumerate(self.layers[1:], 1)
        return next((depth for depth, layer in packs if path.startswith(layer.prefix)), 0)

    def pack_of(self, path: str) -> Contents | None:
        return self.layers[depth].pack if (depth := self.depth(path)) else None

    def own_path(self, path: str) -> str:
        """`path` within its layer. For a pack's file, that is where the project's overrides of it go."""
        return path.removeprefix(self.layers[depth].prefix) if (depth := self.depth(path)) else path

    def reopened(self, settings: str | None = None) -> "Project":
        """With medrules.toml as it is now, or as it would be with the text `settings`."""
        return _open(self.root, self.read_only, settings)

    def require_writable(self) -> None:
        if self.read_only:
            raise MedrulesError(
                joined(
                    tr(
                        "there is no project here, and the bundled one is never changed: run `medrules init "
                        "DIR`, then work in DIR"
                    ),
                    advice("or pass {option} DIR", "--project"),
                )
            )

    def holds(self, path: str | Path) -> bool:
        """Whether `path`, given from the root, stays inside the project when links and `..` are followed."""
        return is_within(self.root / path, self.root)

    def writable(self, path: str | Path) -> Path:
        """Where to write `path`. Settings and links may come from someone else, so never outside the root."""
        if not self.holds(path):
            raise MedrulesError(
                tr(
                    "{path} leads outside the project, where medrules reads but never writes: change it "
                    "in its own project, or put a copy in this one",
                    path=path,
                )
            )
        return self.root / path

    def lineage(self, name: str) -> dict[str, Profile]:
        """The profile, and then those that it extends."""
        chain: dict[str, Profile] = {}
        current: str | None = name
        while current is not None:
            if current in chain:
                raise self.error(tr("profile {current} extends itself", current=current), current)
            if current not in self.config.profiles:
                raise self.error(
                    tr("there is no profile {current}", current=current),
                    current,
                    suggest(current, self.config.profiles),
                )
            chain[current] = self.config.profiles[current]
            current = chain[current].extends
        return chain

    def removals(self, name: str, depth: int) -> Removals:
        """What the layers above `depth` take out of that layer, in the profile `name`."""
        links = (
            layer.settings.profiles.get(link) for layer in self.layers[:depth] for link in self.lineage(name)
        )
        return sum((link.remove for link in links if link and link.remove), Removals())

    def profile(self, name: str) -> Profile:
        """The profile with all that it inherits filled in. See `removals` for its `remove`."""
        chain = self.lineage(name)

        def nearest(field: str, default: object) -> Any:
            return next((value for link in chain.values() if (value := getattr(link, field))), default)

        def inherited(field: str) -> tuple[str, ...]:
            return tuple(item for link in chain.values() for item in getattr(link, field))

        return Profile(
            labels=self._labels(chain),
            rules=inherited("rules"),
            lexicons=inherited("lexicons"),
            cases=inherited("cases"),
            disable=inherited("disable"),
            boundaries=nearest("boundaries", "tokens"),
            phrases=nearest("phrases", "rules"),
        )

    def _labels(self, chain: dict[str, Profile]) -> tuple[str, ...]:
        """The nearest list. A pack's also gets the labels that a higher layer adds further up `chain`."""
        names = list(dropwhile(lambda name: not chain[name].labels, chain))
        if not names:
            return (DISEASE,)

        def listed(name: str, layer: Layer) -> tuple[str, ...]:
            return layer.settings.profiles.get(name, Profile()).labels or ()

        below = list(dropwhile(lambda layer: not listed(names[0], layer), self.layers))
        labels = chain[names[0]].labels or ()
        for name in names[1:]:
            known = next(filter(None, (listed(name, layer) for layer in below)), (DISEASE,))
            labels += tuple(label for label in chain[name].labels or () if label not in (*known, *labels))
        return labels

    def files(self, patterns: tuple[str, ...], extra: tuple[str, ...] = ()) -> list[str]:
        """The paths that `patterns` name in every layer, in order, among those on disk and `extra`.

        A file that several patterns match stands where its own name, else the longest of them, puts it.
        Within a pattern, rule files go by name, and others by layer first, so that the project's terms win.
        """
        chosen: dict[str, str] = {}

        def closeness(pattern: str) -> tuple[bool, int]:
            return "*" in pattern, -len(pattern)

        def place(path: str) -> tuple[int, int, str, int]:
            depth = self.depth(path)
            return (
                patterns.index(chosen[path]),
                0 if path.endswith(".rules") else depth,
                self.own_path(path),
                depth,
            )

        for pattern in sorted(patterns, key=closeness):
            for path in self._matches(pattern, extra):
                chosen.setdefault(path, pattern)
        return sorted((path for path, pattern in chosen.items() if not pattern.startswith("!")), key=place)

    def _matches(self, written: str, extra: tuple[str, ...]) -> list[str]:
        pattern = written.removeprefix("!")
        if Path(pattern).anchor or not Path(pattern).name:
            raise self.error(
                tr("{pattern!r} is not a path relative to the project", pattern=pattern), pattern
            )
        if "*" in pattern:
            on_disk = (path for path in self.root.glob(re.sub(r"\*+", "*", pattern)) if path.is_file())
            found = [path.relative_to(self.root).as_posix() for path in on_disk if path.name[0] not in ".~"]
            found += [path for path in extra if Path("/", path).match(f"/{pattern}")]
        else:
            found = [pattern] * (pattern in extra or (self.root / pattern).is_file())
        found += self.in_packs(pattern)
        # A pack may name a file for the project to add, such as rules/local.rules.
        if found or "*" in pattern or pattern != written or self._named_by_pack(pattern):
            return found
        raise self.error(tr("there is no file {pattern}", pattern=pattern), pattern)

    def in_packs(self, pattern: str) -> Iterator[str]:
        """By each pack's list of files, so that one that has gone missing is an error."""
        pattern = posixpath.normpath(pattern)
        for layer in self.layers:
            for path in layer.pack.files if layer.pack else ():
                if path.count("/") == pattern.count("/") and (path == pattern or fnmatchcase(path, pattern)):
                    yield layer.prefix + path

    def _named_by_pack(self, path: str) -> bool:
        profiles = (profile for layer in self.layers[1:] for profile in layer.settings.profiles.values())
        return any(path in (*profile.rules, *profile.lexicons, *profile.cases) for profile in profiles)

    def problem(self, name: str, message: str, word: str, hint: str = "") -> Diagnostic:
        """A diagnostic at the place where medrules.toml says `word`."""
        return locate(name, message, decode((self.root / CONFIG).read_bytes(), CONFIG), word, hint)

    def error(self, message: str, word: str, hint: str = "") -> MedrulesError:
        return MedrulesError(
            tr("cannot use {path}", path=self.root / CONFIG),
            [self.problem("invalid-config", message, word, hint)],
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
            raise MedrulesError(
                tr(
                    "{folder} has no {config}: start a project with `medrules init DIR`",
                    folder=folder,
                    config=CONFIG,
                )
            )
    else:
        nearest = nearest_root(Path.cwd())
        if nearest is None:
            return _open(bundled_root(), read_only=True)
        root = nearest
    if (root / JOURNAL).exists():
        from medrules.project.journal import recover

        recover(Project(root, Config(0)))
    return _open(root, read_only=root == Path(__file__).resolve().parents[1] / "bundled")


def _open(root: Path, read_only: bool, text: str | None = None) -> Project:
    text = decode((root / CONFIG).read_bytes(), CONFIG) if text is None else text
    settings = parse_settings(text, Config, CONFIG, root / CONFIG)
    layers = (Layer(settings), *(_pack_layer(root, name, text) for name in dict.fromkeys(settings.packs)))
    upward = [layer.settings for layer in reversed(layers)]
    return Project(root, reduce(lambda lower, upper: stacked(upper, lower), upward), read_only, layers)


def _pack_layer(root: Path, name: str, settings: str) -> Layer:
    path = f"{PACKS}/{name}/{PACK_CONFIG}"
    if PACK_NAME.fullmatch(name) and (root / path).is_file():
        read = parse_settings(decode((root / path).read_bytes(), path), PackConfig, path, root / path)
        if read.pack.name == name:
            return Layer(Config(*(getattr(read, field) for field in Config.__struct_fields__)), read.pack)
    hint = tr(
        "restore {packs}/{name}, or take the name out of `packs` and use `medrules pack add`",
        packs=PACKS,
        name=name,
    )
    problem = locate(
        "invalid-config", tr("the project has no copy of the pack {name}", name=name), settings, name, hint
    )
    raise MedrulesError(tr("cannot use {path}", path=root / CONFIG), [problem])
