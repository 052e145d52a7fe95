"""Finding a dictionary's table in a download: a zip, the folder that it unpacks to, or the table itself."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from medrules.corpus.rows import Row
from medrules.corpus.sheets import PROVENANCE
from medrules.corpus.streams import unusable
from medrules.corpus.tables import read_rows
from medrules.exchange.imports.base import Options
from medrules.messages import advice, tr
from medrules.model.diagnostics import MedrulesError

MAX_BYTES = 2**29
_TABLES = (".csv", ".tsv", ".txt", ".xlsx")
# Unpacking puts a folder around the download's top folder, which has folders of its own.
_DEPTH = 5
_SHEET_LIST = "xl/workbook.xml"
_END_OF_FILE = "\x1a"


def _has_provenance(workbook: zipfile.ZipFile) -> bool:
    """The sheet on which an export says what made it is no table that was left unread."""
    if _SHEET_LIST not in workbook.namelist():
        return False
    with workbook.open(_SHEET_LIST) as part:
        return f'name="{PROVENANCE}"'.encode() in part.read(100_000)


class Table:
    """One file of a download. `shown` is its name in messages."""

    def __init__(self, container: Path, member: str | None, options: Options) -> None:
        self.name = PurePosixPath(member).name if member else container.name
        self.shown = f"{container}/{member}" if member else str(container)
        self.sheets = 0
        self._container = container
        self._member = member
        self._options = options

    @property
    def is_workbook(self) -> bool:
        """Known once `rows` has given a row."""
        return self.sheets > 0

    def rows(self) -> Iterator[Row]:
        with self._on_disk() as path:
            if zipfile.is_zipfile(path):
                with _archive(path) as workbook:
                    self.sheets = sum(fnmatch(name, "xl/worksheets/*.xml") for name in workbook.namelist())
                    if self.sheets > 1 and _has_provenance(workbook):
                        self.sheets -= 1
            try:
                for row in read_rows(path, self._options.encoding, self._options.sheet):
                    row.cells[-1] = row.cells[-1].removesuffix(_END_OF_FILE)
                    if any(row.cells):
                        yield row
            except MedrulesError as error:
                problems = [
                    replace(problem, at=replace(problem.at, path=self.shown)) for problem in error.diagnostics
                ]
                raise MedrulesError(error.message.replace(str(path), self.shown), problems) from None

    def error(self, line: int, message: str, hint: str = "") -> MedrulesError:
        return unusable(self.shown, line, message, hint)

    @contextmanager
    def _on_disk(self) -> Iterator[Path]:
        if self._member is None or self._container.is_dir():
            path = self._container / (self._member or "")
            require_size(path.stat().st_size, self.shown)
            yield path
            return
        with TemporaryDirectory() as folder:
            path = Path(folder, "table" + PurePosixPath(self._member).suffix)
            with _archive(self._container) as archive, path.open("wb") as copy:
                require_size(archive.getinfo(self._member).file_size, self.shown)
                shutil.copyfileobj(archive.open(self._member), copy)
            yield path


def find_table(path: Path, options: Options, pattern: str = "*") -> Table:
    """`path` if it is a table, else the one table in it whose name fits `--member` or else `pattern`."""
    members = list_members(path)
    if members is None:
        return Table(path, None, options)
    if options.member:
        found = [member for member in members if options.member.lower() in member.lower()]
    else:
        found = matching(members, pattern) or (members if len(members) == 1 else [])
    # Some dictionaries come as the same table twice.
    if len({PurePosixPath(member).with_suffix("") for member in found}) == 1:
        return Table(
            path, min(found, key=lambda member: _TABLES.index(PurePosixPath(member).suffix.lower())), options
        )
    if not members:
        raise unusable(str(path), 0, tr("there is no CSV, TSV, TXT or XLSX file in it"))
    message = (
        tr("there are several tables in it")
        if found
        else tr("no file in it fits {member}", member=options.member or pattern)
    )
    raise unusable(
        str(path),
        0,
        message,
        advice("choose with {option} from {found}", "--member", found=", ".join((found or members)[:10])),
    )


def list_members(path: Path) -> list[str] | None:
    """The tables in a zip or a folder; None for any other file."""
    if path.is_dir():
        found = (file for depth in range(_DEPTH) for file in path.glob("*/" * depth + "*"))
        names = [file.relative_to(path).as_posix() for file in found if file.is_file()]
    else:
        with path.open("rb") as file:
            if file.read(2) != b"PK" or (path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path)):
                return None
        with _archive(path) as archive:
            names = archive.namelist()
        if "[Content_Types].xml" in names:
            return None
    tables = (file for file in map(PurePosixPath, names) if file.suffix.lower() in _TABLES)
    return sorted(str(file) for file in tables if file.name[0] not in ".~")


def matching(members: list[str], pattern: str) -> list[str]:
    return [member for member in members if fnmatch(PurePosixPath(member).name.lower(), pattern)]


def require_size(size: int, shown: str) -> None:
    if size > MAX_BYTES:
        raise unusable(
            shown,
            0,
            tr("this file has {size:,} bytes; the limit is {max_bytes:,}", size=size, max_bytes=MAX_BYTES),
        )


@contextmanager
def _archive(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        # Windows writes the names of members in its own code page.
        with zipfile.ZipFile(path, metadata_encoding="cp932") as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError, KeyError):
        hint = tr("download it again, or unpack it and import the file inside")
        raise unusable(str(path), 0, tr("this zip is damaged, incomplete or encrypted"), hint) from None
