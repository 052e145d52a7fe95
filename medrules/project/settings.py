"""What medrules.toml and a pack's pack.toml hold, and how the settings of several layers add up."""

import re
import tomllib
from collections.abc import Sequence
from typing import Literal, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from medrules.messages import tr
from medrules.model.diagnostics import Diagnostic, Location, MedrulesError, suggest
from medrules.model.results import DISEASE
from medrules.text.lines import split_lines

CONFIG = "medrules.toml"
# Format 1 is format 2 without packs.
FORMAT = 2


class Removals(Struct, frozen=True, forbid_unknown_fields=True):
    """What is taken out of the packs. A concept is named by its id or its name. `words` is keyed by list."""

    concepts: tuple[str, ...] = ()
    variants: dict[str, tuple[str, ...]] = {}
    words: dict[str, tuple[str, ...]] = {}

    def __add__(self, other: "Removals") -> "Removals":
        return Removals(
            self.concepts + other.concepts,
            _united(self.variants, other.variants),
            _united(self.words, other.words),
        )


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """Paths may hold `*`, and one that starts with `!` is left out.

    A profile's own files come before those that it inherits, and so win.
    """

    extends: str | None = None
    labels: tuple[str, ...] | None = None
    rules: tuple[str, ...] = ()
    lexicons: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    boundaries: Literal["words", "tokens", "characters"] | None = None
    phrases: Literal["rules", "ginza"] | None = None
    remove: Removals | UnsetType = UNSET


class LintSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Lints are named by code or by name. `per_file` is keyed by path pattern."""

    ignore: tuple[str, ...] = ()
    per_file: dict[str, tuple[str, ...]] = {}


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    """`follows` puts a rule right after another, or with "" leaves an override in its own file's place.

    `originals` has, for each override, the fingerprints of what it replaced.
    """

    format: int
    profiles: dict[str, Profile] = {}
    labels: tuple[str, ...] = (DISEASE,)
    lint: LintSettings = LintSettings()
    packs: tuple[str, ...] = ()
    follows: dict[str, str] = {}
    originals: dict[str, tuple[str, ...]] = {}


class Contents(Struct, frozen=True, forbid_unknown_fields=True):
    """A version is a label, `+`, and a hash of the pack. `files` has a hash of each file."""

    name: str
    version: str
    medrules: str
    files: dict[str, str]


class PackConfig(Config, frozen=True, kw_only=True):
    """The settings of the project that the pack was made from. Its `packs` are those that it builds on."""

    pack: Contents


C = TypeVar("C", bound=Config)


def parse_settings(text: str, kind: type[C], path: str, shown: object) -> C:
    """`shown` is how the closing message names the file."""
    try:
        table = tomllib.loads(text)
        # A format that is no number is a slip, not a later release, and fails as any mistyped value does.
        if table.get("format", FORMAT) in (1, FORMAT) or not isinstance(table["format"], int):
            return msgspec.convert(table, kind)
        message = tr(
            "this project is in format {found}; this medrules reads format {known}",
            found=table["format"],
            known=FORMAT,
        )
        problem = locate("invalid-config", message, text, "format", tr("upgrade medrules"), path)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        line, column = map(int, place.groups()) if place else (len(split_lines(text)), 0)
        source = split_lines(text)[line - 1]
        problem = Diagnostic(
            "syntax",
            tr("not valid TOML: {problem}", problem=error),
            Location(path, line, column),
            source_line=source,
        )
    except msgspec.ValidationError as error:
        unknown = re.search(r"unknown field `(.+?)`", str(error))
        word = unknown[1] if unknown else re.findall(r"[a-z_]+", str(error))[-1]
        keys = {key for part in (Config, Profile, Removals, LintSettings) for key in part.__struct_fields__}
        hint = suggest(word, keys) if unknown else ""
        if unknown:
            message = tr("unknown key {name}", name=word)
        else:
            message = tr("the value of {name} cannot be used: {problem}", name=word, problem=error)
        problem = locate("invalid-config", message, text, word, hint, path)
    raise MedrulesError(tr("cannot use {path}", path=shown), [problem])


def stacked(upper: Config, lower: Config) -> Config:
    """The settings of a layer over those of the layers below it."""
    profiles = lower.profiles | {
        name: _stacked_profile(profile, lower.profiles.get(name, Profile()))
        for name, profile in upper.profiles.items()
    }
    return Config(
        upper.format,
        profiles,
        tuple(dict.fromkeys(lower.labels + upper.labels)),
        LintSettings(
            upper.lint.ignore + lower.lint.ignore, _united(upper.lint.per_file, lower.lint.per_file)
        ),
        upper.packs,
        lower.follows | upper.follows,
        _united(upper.originals, lower.originals),
    )


def _stacked_profile(upper: Profile, lower: Profile) -> Profile:
    """Lists add up. `labels` and single values are replaced."""
    given = {name: value for name, value in asdict(upper).items() if value}
    lists = {
        name: _interleaved(value, getattr(lower, name))
        for name, value in given.items()
        if isinstance(value, tuple) and name != "labels"
    }
    return replace(lower, **given | lists)


def _interleaved(upper: Sequence[str], lower: Sequence[str]) -> tuple[str, ...]:
    """`upper` comes first, unless it places itself among the entries of `lower` by repeating some.

    `!` before an entry of `lower` cancels it.
    """
    merged = [entry for entry in upper if not (entry.startswith("!") and entry[1:] in lower)]
    lower = [entry for entry in lower if f"!{entry}" not in upper]
    shared = [index for index, entry in enumerate(merged) if entry in lower]
    at = shared[0] if shared else len(merged)
    for entry in lower:
        if entry not in merged:
            merged.insert(at, entry)
        at = merged.index(entry) + 1
        # What `upper` puts right after this entry stays there.
        while entry in upper and at < len(merged) and merged[at] not in lower:
            at += 1
    return tuple(merged)


def _united(*tables: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    keys = dict.fromkeys(key for table in tables for key in table)
    return {key: tuple(item for table in tables for item in table.get(key, ())) for key in keys}


def locate(name: str, message: str, text: str, word: str, hint: str = "", path: str = CONFIG) -> Diagnostic:
    """A diagnostic at the place where the settings say `word`."""
    whole = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
    for number, line in enumerate(split_lines(text), 1):
        if found := whole.search(line.partition("#")[0]):
            return Diagnostic(
                name, message, Location(path, number, found.start() + 1), hint, source_line=line
            )
    return Diagnostic(name, message, Location(path), hint)
