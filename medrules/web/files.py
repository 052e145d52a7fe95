"""The files that the workbench may open, and saving one without losing anyone's work."""

from pathlib import Path

from medrules.edits.change import Change, Conflict
from medrules.edits.pack_files import override_file
from medrules.files.encoding import decode
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.project.config import Project
from medrules.text.lines import split_lines

# Past this, parsing the file at every key is too slow. The Lexicon page has no such limit.
MAX_EDITABLE = 600_000
_SUFFIXES = {"rules": (".rules",), "cases": (".tsv",), "lexicons": (".yaml", ".yml")}


def listed(project: Project, profile: str, extra: tuple[str, ...] = ()) -> dict[str, str]:
    """The kind of each rule file, case file and lexicon of the profile, by path."""
    settings = project.profile(profile)
    return {
        path: kind
        for kind, suffixes in _SUFFIXES.items()
        for path in project.files(getattr(settings, kind), extra)
        if path.lower().endswith(suffixes)
    }


def locate(project: Project, profile: str, path: str) -> Path:
    """Where `path` is, if the profile reads it, or would once it exists, and it is inside the project."""
    plain = path.isprintable() and not any(char in path for char in "\\:*")
    if not (plain and all(part and part[0] != "." for part in path.split("/"))) or (
        path not in listed(project, profile, (path,))
    ):
        raise MedrulesError(
            tr(
                "{path} is not a rule file, case file or lexicon of profile {profile}",
                path=path,
                profile=profile,
            )
        )
    if not project.holds(path):
        raise MedrulesError(
            tr("{path} is a link out of the project, which the workbench does not follow", path=path)
        )
    return project.root / path


def read(file: Path, path: str) -> str:
    """With line ends as the editor has them. A file that does not exist is empty."""
    if not file.exists():
        return ""
    require_editable(path, file.stat().st_size)
    return _as_typed(decode(file.read_bytes(), path))


def require_editable(path: str, size: int) -> None:
    if size > MAX_EDITABLE:
        raise MedrulesError(
            tr(
                "{path} is over {max_editable} KB; edit its terms on the Lexicon page",
                path=path,
                max_editable=MAX_EDITABLE // 1000,
            )
        )


def saving(project: Project, profile: str, path: str, base: str, text: str) -> Change:
    """Replaces `base`, which the file must still hold, with `text`, and keeps its encoding and line ends.

    A pack's file stays as it is, and the edit becomes overrides.
    """
    locate(project, profile, path)
    text = _as_typed(text)
    require_editable(path, len(text.encode()))
    change = Change(project)
    old = change.text(path)
    if (on_disk := _as_typed(old)) not in (base, text):
        raise Conflict(path, {"text": on_disk})
    if not project.pack_of(path):
        change.set_text(path, text.replace("\n", "\r\n") if "\r\n" in old else text)
    elif lost := override_file(change, path, text):
        reason = tr(lost[0].reason)
        raise MedrulesError(
            tr("{path} is part of a pack, and {reason}; nothing was saved", path=path, reason=reason)
        )
    return change


def _as_typed(text: str) -> str:
    return "\n".join(split_lines(text))
