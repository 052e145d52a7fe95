"""Files across all the profiles of a project."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from medrules.project.config import Profile, Project, bundled_root
from medrules.project.kinds import lexicon_paths, rule_paths
from medrules.project.loader import Loader
from medrules.project.sources import Sources, load_sources


def listed_files(project: Project, extra: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """The rule files and the lexicons that any profile lists, among those on disk and `extra`."""
    profiles = project.config.profiles.values()
    rules = {path for profile in profiles for path in rule_paths(project, profile.rules, tuple(extra))}
    lexicons = {
        path for profile in profiles for path in lexicon_paths(project, profile.lexicons, tuple(extra))
    }
    return sorted(rules), sorted(lexicons)


def read_elsewhere(sources: Sources) -> Iterator[tuple[Sources, list[str]]]:
    """The curator's own files that this profile leaves out, each with the first profile that reads it."""
    project = sources.project

    def own_files(name: str) -> list[str]:
        profile = project.profile(name)
        paths = rule_paths(project, profile.rules, ()) + lexicon_paths(project, profile.lexicons, ())
        paths += project.files(profile.cases)
        if project.packs:
            return [path for path in paths if not project.pack_of(path)]
        # A project from before packs has its copies of the shipped files in the shipped folders.
        return [path for path in paths if not (bundled_root() / path).is_file()]

    seen = set(own_files(sources.name))
    for name in project.config.profiles:
        if paths := [path for path in own_files(name) if path not in seen]:
            seen.update(paths)
            yield sources.reload(name), paths


def load_files(
    project: Project,
    rules: Sequence[str],
    lexicons: Sequence[str],
    overlay: Mapping[str, str] | None = None,
    loader: Loader | None = None,
) -> Sources:
    """Just these files, parsed through the cache."""
    config = replace(project.config, profiles={"": Profile(rules=tuple(rules), lexicons=tuple(lexicons))})
    return load_sources(replace(project, config=config), "", overlay, loader)
