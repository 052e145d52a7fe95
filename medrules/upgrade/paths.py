"""Keeping a project's profiles whole when newer packs have other files or other profiles."""

from typing import NamedTuple

from msgspec.structs import asdict

from medrules.check.originals import originals_of
from medrules.edits import settings
from medrules.messages import deferred
from medrules.project.config import CONFIG, Project
from medrules.project.settings import Config
from medrules.upgrade.stage import Stage

KINDS = ("rules", "lexicons", "cases")
KEPT = "kept"


class Layout(NamedTuple):
    """`read` has the project's own files by profile and kind, and `matched` the packs' by pattern."""

    config: Config
    read: dict[tuple[str, str], list[str]]
    matched: dict[str, dict[str, bytes]]


def layout_of(project: Project) -> Layout:
    read = {
        (name, kind): [
            path for path in project.files(getattr(project.profile(name), kind)) if not project.pack_of(path)
        ]
        for name in project.config.profiles
        for kind in KINDS
    }
    patterns = {
        pattern
        for profile in project.config.profiles.values()
        for kind in KINDS
        for pattern in getattr(profile, kind)
    }
    matched = {
        pattern: {
            project.own_path(path): (project.root / path).read_bytes()
            for path in reversed(project.files((pattern,)))
            if project.pack_of(path)
        }
        for pattern in patterns
    }
    return Layout(project.config, read, matched)


def keep_profiles(stage: Stage, old: Layout) -> None:
    _adopt_profiles(stage, old.config)
    _keep_named_files(stage, old)


def keep_own_files(stage: Stage, old: Layout) -> None:
    for name in stage.profiles:
        for kind in KINDS:
            now = stage.project.files(getattr(stage.project.profile(name), kind))
            unread = [path for path in old.read.get((name, kind), ()) if path not in now]
            with stage.changing() as change:
                if settings.extend(change, ("profiles", name, kind), unread):
                    stage.note(
                        deferred("profile {name} now names {unread}, as no pack's path takes that in"),
                        name=name,
                        unread=", ".join(unread),
                    )


def _adopt_profiles(stage: Stage, old: Config) -> None:
    """A profile that the packs have dropped becomes the project's, if that adds to it or extends it."""
    own = stage.project.layers[0].settings.profiles
    shipped = {name for layer in stage.project.layers[1:] for name in layer.settings.profiles}
    wanted = [*own, *filter(None, (profile.extends for profile in own.values()))]
    with stage.changing() as change:
        gone = [label for label in old.labels if label not in stage.project.config.labels]
        settings.extend(change, ("labels",), gone)
        for name in wanted:
            if name in shipped or (profile := old.profiles[name]) == own.get(name):
                continue
            wanted += [profile.extends] if profile.extends else []
            for key, value in asdict(profile).items():
                if value and key != "remove":
                    settings.assign(change, ("profiles", name, key), value)
            stage.note(
                deferred("no pack has the profile {name} any longer, so it is now in {config}"),
                name=name,
                config=CONFIG,
            )


def _keep_named_files(stage: Stage, old: Layout) -> None:
    """An own profile keeps the files that it names. In a pack's profile such a path only marked a place."""
    shipped = {name for layer in stage.project.layers[1:] for name in layer.settings.profiles}
    with stage.changing() as change:
        for name, profile in stage.project.layers[0].settings.profiles.items():
            for kind in KINDS:
                patterns = []
                for pattern in getattr(profile, kind):
                    files = old.matched.get(pattern)
                    if not files or any(stage.project.in_packs(pattern)):
                        patterns.append(pattern)
                        continue
                    patterns += [pattern] * any(stage.project.root.glob(pattern))
                    if name not in shipped:
                        patterns.append(f"{KEPT}/{pattern}")
                        for path, data in files.items():
                            change.set_bytes(f"{KEPT}/{path}", data)
                        stage.note(
                            deferred(
                                "no pack has {pattern} any longer, so profile {name} reads a copy in {kept}/"
                            ),
                            pattern=pattern,
                            name=name,
                            kept=KEPT,
                        )
                if patterns != list(getattr(profile, kind)):
                    settings.assign(change, ("profiles", name, kind), patterns)


def complete_profiles(stage: Stage) -> None:
    """A profile that picks among a pack's files gets those that define what the picked ones now refer to."""
    homes: dict[str, str] = {}
    for name in reversed(stage.profiles):
        homes |= originals_of(stage.sources(name)).homes
    for name in stage.profiles:
        while needed := _needed(stage, name, homes):
            with stage.changing() as change:
                kind = "rules" if needed.endswith(".rules") else "lexicons"
                if not settings.extend(change, ("profiles", name, kind), [stage.project.own_path(needed)]):
                    break
            stage.note(
                deferred("profile {name} now also reads {needed}, which its other files need"),
                name=name,
                needed=needed,
            )


def _needed(stage: Stage, profile: str, homes: dict[str, str]) -> str | None:
    sources = stage.sources(profile)
    in_packs = (problem for problem in sources.diagnostics if stage.project.pack_of(problem.at.path))
    undefined = (problem for problem in in_packs if problem.name == "undefined-list")
    paths = (homes.get(problem.subject) for problem in undefined)
    return next((path for path in paths if path and path not in sources.digests), None)
