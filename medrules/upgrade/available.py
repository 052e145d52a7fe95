"""Which newer packs there are for a project: the shipped one, and others where they were added from."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from medrules.files.atomic import write_atomically
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.version import VERSION
from medrules.project import cache
from medrules.project.config import PRIVATE, Project
from medrules.project.packs import SHIPPED, Pack, read_pack, same_content, shipped_pack

# These are paths on one machine, so they stay out of version control.
_ORIGINS = f"{PRIVATE}/pack-origins.json"


def newer_shipped(project: Project) -> Pack | None:
    """None too if a later medrules than this one made the project's copy."""
    copy = next((pack for pack in project.packs if pack.name == SHIPPED), None)
    if copy is None:
        if project.config.format != 1:
            return None
        from medrules.upgrade.format_1 import is_copy_of_release

        return shipped_pack() if is_copy_of_release(project) else None
    if _numbers(copy.medrules) > _numbers(VERSION):
        return None
    return None if same_content(copy, (shipped := shipped_pack()).contents) else shipped


def newer_packs(project: Project) -> tuple[list[Pack], list[str]]:
    """The packs, and what kept any from being looked for."""
    found, problems = list(filter(None, [newer_shipped(project)])), []
    origins = _origins(project)
    for copy in project.packs:
        try:
            pack = (
                read_pack(Path(origins[copy.name])) if copy.name in origins and copy.name != SHIPPED else None
            )
        except (MedrulesError, OSError):
            problems.append(
                tr(
                    "the pack {copy} cannot be read at {origins}, and stays as it is",
                    copy=copy.name,
                    origins=origins[copy.name],
                )
            )
            continue
        if pack and pack.contents.name == copy.name and not same_content(copy, pack.contents):
            found.append(pack)
    return found, problems


def remember_origin(project: Project, name: str, path: Path) -> None:
    write_atomically(
        project.writable(_ORIGINS), msgspec.json.encode(_origins(project) | {name: str(path.resolve())})
    )


def is_news(project: Project) -> bool:
    """Whether newer rules are shipped. It is true once for each user, project and version of those rules."""
    if project.config.format != 1 and SHIPPED not in project.config.packs:
        return False
    state = repr([project.root, project.packs, shipped_pack().contents.version])
    told = cache.folder() / f"{cache.digest(state.encode(errors='replace'))}.told"
    if told.exists():
        return False
    with suppress(OSError):
        write_atomically(told, b"")
    return newer_shipped(project) is not None


def _origins(project: Project) -> dict[str, str]:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((project.root / _ORIGINS).read_bytes(), type=dict[str, str])
    return {}


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)[:3]]
