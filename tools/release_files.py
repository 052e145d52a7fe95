"""Write the files that `init` copied into format 1 projects, by which `upgrade` tells a curator's edits."""

import io
import subprocess
import tarfile
from pathlib import Path

from medrules.upgrade.format_1 import RELEASE_FILES

COMMIT = "78766f4"


def release_archive() -> bytes:
    paths = ["medrules.toml", "rules", "lexicons"]
    command = ["git", "-c", "core.autocrlf=false", "archive", COMMIT, *paths]
    data = subprocess.run(command, cwd=Path(__file__).parents[1], check=True, capture_output=True).stdout
    out = io.BytesIO()
    with tarfile.open(fileobj=io.BytesIO(data)) as whole, tarfile.open(fileobj=out, mode="w:xz") as packed:
        for member in filter(tarfile.TarInfo.isfile, whole):
            entry = tarfile.TarInfo(member.name)
            entry.size = member.size
            packed.addfile(entry, whole.extractfile(member))
    return out.getvalue()


if __name__ == "__main__":
    RELEASE_FILES.write_bytes(release_archive())
