"""Files across all the profiles of a project."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from medrules.project.config import Profile, Project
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
