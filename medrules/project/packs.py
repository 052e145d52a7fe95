"""Packs: a project's own files under a name and a version, as a folder or a zip."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from medrules.files.atomic import remove_file, write_atomically
from medrules.files.encoding import decode
from medrules.messages import tr
from medrules.model.diagnostics import MedrulesError
from medrules.model.version import VERSION
from medrules.project.cache import cached, digest
from medrules.project.config import CONFIG, PACK_CONFIG, PACK_NAME, PACKS, Project, bundled_root
from medrules.project.kinds import lexicon_paths, rule_paths
from medrules.project.settings import Contents, PackConfig, parse_settings

SHIPPED = "medrules"
# The shipped files that are no part of the pack, as each project gets its own.
STARTERS = ("rules/local.rules", "lexicons/local.yaml", "lexicons/approved.yaml")
MAX_BYTES = 500_000_000
# What every system can unpack, inside the pack's folder and nowhere else.
_PLAIN_PATH = re.compile(r'(?:[^./\\:*?"<>|\x00-\x1f][^/\\:*?"<>|\x00-\x1f]*(?:/|$))+')


@dataclass(frozen=True)
class Pack:
    """`files` are by path within the pack, and include its pack.toml."""

    settings: PackConfig
    files: Mapping[str, bytes]

    @property
    def contents(self) -> Contents:
        return self.settings.pack

    def zipped(self) -> bytes:
        def build() -> bytes:
            out = io.BytesIO()
            with zipfile.ZipFile(out, "w") as archive:
                for path, data in self.files.items():
                    # A ZipInfo has a fixed date, so the same pack gives the same file.
                    archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
            return out.getvalue()

        return cached(digest(b"pack", *self.files.values()), bytes, build)

    def installed(self) -> dict[str, bytes]:
        """A project's copy, by path: a folder to read, and a zip by which edits of the folder can be told."""
        folder = f"{PACKS}/{self.contents.name}"
        return {f"{folder}/{path}": data for path, data in self.files.items()} | {
            f"{folder}.zip": self.zipped()
        }


def file_hash(data: bytes) -> str:
    # Git on Windows may change line ends.
    return digest(data.replace(b"\r\n", b"\n"))[:16]


def same_content(first: Contents, second: Contents) -> bool:
    return first.version.rpartition("+")[2] == second.version.rpartition("+")[2]


def assemble(name: str, label: str, settings: str, files: Mapping[str, bytes]) -> Pack:
    """The version ends in a hash of the content, so that no edit can leave it stale."""
    if not PACK_NAME.fullmatch(name):
        raise MedrulesError(tr("{name} cannot name a pack: use letters, digits and hyphens", name=name))
    settings = settings.replace("\r\n", "\n")
    hashes = {path: file_hash(files[path]) for path in sorted(files)}
    version = f"{label}+{digest(settings.encode(), json.dumps(hashes).encode())[:10]}"
    tables = {"pack": {"name": name, "version": version, "medrules": VERSION}, "pack.files": hashes}
    for table, values in tables.items():
        pairs = ([json.dumps(text, ensure_ascii=False) for text in pair] for pair in values.items())
        settings += f"\n[{table}]\n" + "".join(f"{key} = {value}\n" for key, value in pairs)
    return _checked(name, {**files, PACK_CONFIG: settings.encode()}.__getitem__)


def shipped_pack() -> Pack:
    root = bundled_root()
    found = (*root.glob("rules/**/*.*"), *root.glob("lexicons/**/*.yaml"))
    paths = (file.relative_to(root).as_posix() for file in found if file.name[0] not in ".~")
    files = {
        path: (root / path).read_bytes() for path in paths if path not in STARTERS and not _is_imported(path)
    }
    return assemble(SHIPPED, VERSION, (root / CONFIG).read_text(encoding="utf-8"), files)


def own_files(project: Project) -> list[str]:
    """The rule files, lexicons and case files that any profile reads, without those of the packs."""
    found: list[str] = []
    for profile in map(project.profile, project.config.profiles):
        found += rule_paths(project, profile.rules) + lexicon_paths(project, profile.lexicons)
        found += project.files(profile.cases)
    return [path for path in dict.fromkeys(found) if not project.pack_of(path)]


def make_pack(project: Project, name: str, label: str, *, imported: bool = False) -> Pack:
    """Imported dictionaries have licences of their own, so they go in only if `imported`."""
    paths = [path for path in own_files(project) if imported or not _is_imported(path)]
    if outside := next((path for path in paths if not project.holds(path)), None):
        raise MedrulesError(
            tr(
                "{outside} leads outside the project: put a copy in it, or make a pack of that too",
                outside=outside,
            )
        )
    files = {Path(path).as_posix(): (project.root / path).read_bytes() for path in paths}
    return assemble(name, label, decode((project.root / CONFIG).read_bytes(), CONFIG), files)


def read_pack(path: Path) -> Pack:
    """A folder or a zip. A zip may hold the folder itself, as Windows makes it."""
    if (path / CONFIG).is_file():
        raise MedrulesError(
            tr("{path} is a project: make a pack of it first, with `medrules pack make`", path=path)
        )
    if path.is_dir():
        return _checked(path, lambda name: (path / name).read_bytes())
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise MedrulesError(
                    tr(
                        "{path} unpacks to over {max_bytes} MB, the limit for a pack",
                        path=path,
                        max_bytes=MAX_BYTES // 10**6,
                    )
                )
            names = (name for name in archive.namelist() if name.endswith(PACK_CONFIG))
            folder = min(names, key=len, default="").removesuffix(PACK_CONFIG)
            return _checked(path, lambda name: archive.read(folder + name))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise MedrulesError(
            tr("{path} is damaged, or is not a pack from `medrules pack make`", path=path)
        ) from None


def write_folder(pack: Pack, folder: Path, earlier: Pack | None) -> None:
    """`earlier` is the pack that the folder holds now. Until pack.toml is written, no one can read either."""
    for path, data in pack.files.items():
        write_atomically(folder / path, data)
    for path in set(earlier.files).difference(pack.files) if earlier else ():
        remove_file(folder / path)


def edited_files(project: Project) -> list[str]:
    """The files of the project's packs that are no longer as they came."""
    return [
        layer.prefix + path
        for layer in project.layers
        for path, expected in (layer.pack.files.items() if layer.pack else ())
        if not (file := project.root / layer.prefix / path).is_file()
        or file_hash(file.read_bytes()) != expected
    ]


def _is_imported(path: str) -> bool:
    return "imported" in path.split("/")


def _checked(shown: object, read: Callable[[str], bytes]) -> Pack:
    def member(path: str) -> bytes:
        if not _PLAIN_PATH.fullmatch(path):
            raise MedrulesError(tr("a pack cannot hold a file named {path}", path=path))
        try:
            return read(path)
        except (KeyError, FileNotFoundError):
            raise MedrulesError(
                tr("{shown} is not a whole pack: it has no {path}", shown=shown, path=path)
            ) from None

    text = member(PACK_CONFIG)
    settings = parse_settings(decode(text, PACK_CONFIG), PackConfig, PACK_CONFIG, shown)
    if not PACK_NAME.fullmatch(settings.pack.name):
        raise MedrulesError(
            tr("{name} cannot name a pack: use letters, digits and hyphens", name=settings.pack.name)
        )
    files = {path: member(path) for path in settings.pack.files}
    for path, data in files.items():
        if file_hash(data) != settings.pack.files[path]:
            raise MedrulesError(
                tr(
                    "{path} in {shown} has been edited: edit its project, and make the pack again",
                    path=path,
                    shown=shown,
                )
            )
    return Pack(settings, {**files, PACK_CONFIG: text})
