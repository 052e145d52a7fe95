"""Making a format 1 project, which is an edited copy of the release's files, into overrides of those files.

This changes no result. Newer packs then come in as they do in any other project.
"""

import re
import tarfile
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from medrules.dsl.blocks import blocks
from medrules.edits import overrides, settings
from medrules.edits.change import Change
from medrules.edits.pack_files import hash_comments, lost_comments, override_file
from medrules.files.encoding import decode
from medrules.messages import deferred
from medrules.project.config import CONFIG, PACKS, Project
from medrules.project.packs import SHIPPED, STARTERS, Pack, assemble
from medrules.project.scaffold import SETTINGS
from medrules.project.settings import Config, Profile
from medrules.text.lines import split_lines
from medrules.upgrade.stage import Stage

# tools/release_files.py makes it.
RELEASE_FILES = Path(__file__).with_name("format-1.tar.xz")
_EMPTY_TABLE = re.compile(r"^\[[^\n]*\]\n(?=(?:\s|#[^\n]*\n)*(?:\[|\Z))", re.MULTILINE)


@cache
def release_pack() -> Pack:
    with tarfile.open(RELEASE_FILES) as archive:
        files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    config = files.pop(CONFIG).decode()
    return assemble(SHIPPED, "0.1.0", config, {path: files[path] for path in files if path not in STARTERS})


def is_copy_of_release(project: Project) -> bool:
    """False for a project that was written from nothing, even if it borrowed a lexicon."""
    if project.config.format != 1 or project.packs or not (project.root / "rules").is_dir():
        return False
    return any(path.endswith(".rules") and (project.root / path).is_file() for path in release_pack().files)


def migrate(stage: Stage) -> None:
    release, old = release_pack(), stage.project
    in_force = {name: [rule.name for rule in stage.sources(name).rules] for name in stage.profiles}
    texts = {
        path: decode(file.read_bytes(), path) if (file := old.root / path).is_file() else None
        for path in release.contents.files
    }
    old_settings = decode((old.root / CONFIG).read_bytes(), CONFIG)
    config = _own_settings(stage, release)
    stage.write({**dict.fromkeys(texts), **release.installed(), CONFIG: config.encode()})
    stage.losses += lost_comments(
        CONFIG, hash_comments(old_settings), hash_comments(config + _settings_text(release)), old_settings
    )
    for path, text in texts.items():
        if text is None or split_lines(text) != split_lines(release.files[path].decode()):
            with stage.changing() as change:
                _carry_file(stage, change, f"{PACKS}/{SHIPPED}/{path}", text, old.config)
    _revive_moved_rules(stage, in_force)
    for name, rules in in_force.items():
        missing = set(rules).difference(rule.name for rule in stage.sources(name).rules)
        for path, text in texts.items() if missing else ():
            for block in blocks(text or "") if path.endswith(".rules") else ():
                if block.kind == "rule" and block.name in missing:
                    reason = stage.said(
                        deferred("rule {rule} is no longer in force in {name}"), rule=block.name, name=name
                    )
                    stage.lose(path, reason, block.text)


def _settings_text(release: Pack) -> str:
    return release.files["pack.toml"].decode()


def _carry_file(stage: Stage, change: Change, path: str, text: str | None, old: Config) -> None:
    """`text` is None if the curator deleted the file."""
    if text is not None:
        stage.losses += override_file(change, path, text)
        if change.text(own_path := stage.project.own_path(path)) == text and path.endswith(".yaml"):
            stage.note(
                deferred(
                    "{own_path} stays whole, in place of the pack's, as overrides cannot hold your edit"
                ),
                own_path=own_path,
            )
    elif not old.profiles.keys().isdisjoint(overrides.readers(stage.project, path)):
        if path.endswith(".tsv"):
            overrides.take_out(change, path, ("cases",), [f"!{path}"])
        elif path.endswith(".yaml") and not stage.loader.lexicon(stage.project.root, path, {}).content.lists:
            overrides.take_out(change, path, ("lexicons",), [f"!{path}"])
        else:
            stage.losses += override_file(change, path, "")


def _own_settings(stage: Stage, release: Pack) -> str:
    """medrules.toml without what the pack says too, and with the curator's comments."""
    change, own, shipped = Change(stage.project), stage.project.config, release.settings
    with settings.editing(change) as document:
        del document["format"]
        if own.labels == shipped.labels:
            del document["labels"]
        if "lint" in document and document["lint"].get("ignore") == []:
            del document["lint"]["ignore"]
        for name, profile in shipped.profiles.items():
            if name in own.profiles:
                table = document["profiles"][name]
                _reduce_profile(stage, name, table, own.profiles[name], profile)
                # Left to the pack, its labels would grow by those added to a profile that it extends.
                if (labels := own.profiles[name].labels) and any(
                    link.labels != shipped.profiles.get(base, link).labels
                    for base, link in stage.project.lineage(name).items()
                ):
                    table.setdefault("labels", list(labels))
            else:
                stage.note(
                    deferred("the profile {name}, which this project had deleted, comes with the pack"),
                    name=name,
                )
    known = set(hash_comments(_settings_text(release)))
    rest = "\n".join(line for line in split_lines(change.text(CONFIG)) if line.strip() not in known) + "\n"
    # An own profile that has no keys stays, as others may extend it.
    for header in list(_EMPTY_TABLE.finditer(rest))[::-1]:
        if tomllib.loads(header[0]).get("profiles", {}).keys() <= shipped.profiles.keys():
            rest = rest[: header.start()] + rest[header.end() :]
    rest = re.sub(r"\n{3,}", "\n\n", rest).strip()
    head = SETTINGS[: SETTINGS.index("# The packs' profiles")]
    return f"{head}{rest}\n" if rest else SETTINGS


def _reduce_profile(stage: Stage, name: str, table: Any, own: Profile, shipped: Profile) -> None:
    for key, value in asdict(own).items():
        original = getattr(shipped, key)
        if value == original:
            table.pop(key, None)
        elif key in ("rules", "lexicons", "cases"):
            listed = _own_entries(value, original)
            table[key] = listed
            table[key].multiline(len(listed) > 1)
        elif not value:
            stage.lose(
                CONFIG,
                stage.said(
                    deferred("profile {name} cannot do without the pack's `{key}`"), name=name, key=key
                ),
                f"{key} = {original}",
            )


def _own_entries(own: tuple[str, ...], shipped: tuple[str, ...]) -> list[str]:
    """A list that gives `own` when it is put over `shipped`, and names few of its entries."""
    kept = [entry for entry in own if entry in shipped]
    dropped = [f"!{entry}" for entry in shipped if entry not in own]
    if kept != [entry for entry in shipped if entry in own]:
        return [*own, *dropped]
    added = [index for index, entry in enumerate(own) if entry not in shipped]
    # An entry keeps its place by the one before it.
    return [entry for index, entry in enumerate(own) if index in added or index + 1 in added] + dropped


def _revive_moved_rules(stage: Stage, in_force: dict[str, list[str]]) -> None:
    """A rule that was cut from one file and pasted into another looked deleted."""
    with stage.changing() as change:
        for name, profile in stage.project.layers[0].settings.profiles.items():
            if moved := [rule for rule in profile.disable if rule in in_force.get(name, ())]:
                left = [rule for rule in profile.disable if rule not in moved]
                settings.assign(change, ("profiles", name, "disable"), left or None)
            for rule in moved:
                if rule not in stage.project.config.follows:
                    settings.assign(change, ("follows", rule), "")
