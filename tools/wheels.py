"""Make a folder of wheels that installs medrules on a machine with no network.

    python tools/wheels.py --platform windows --python 3.12 --extras web,crf -o wheels

It needs only Python, pip and a network, and may run on another platform than the one it is for.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


@dataclass(frozen=True)
class Platform:
    """A platform as uv names it, and the tags of the wheels that run there."""

    triple: str
    tags: tuple[str, ...]


def linux(machine: str) -> Platform:
    """With glibc 2.28 or later, as in RHEL 8 and Debian 10."""
    tags = (*(f"manylinux_2_{minor}_{machine}" for minor in range(28, 4, -1)), f"manylinux2014_{machine}")
    return Platform(f"{machine}-manylinux_2_28", tags)


PLATFORMS = {
    "windows": Platform("x86_64-pc-windows-msvc", ("win_amd64",)),
    "linux": linux("x86_64"),
    "linux-arm": linux("aarch64"),
    "macos": Platform("aarch64-apple-darwin", ("macosx_14_0_arm64",)),
}


class Failure(Exception):
    pass


def run(*command: str | Path, cwd: Path | None = None) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failure(done.stderr.strip())


def resolve(platform: Platform, python: str, extras: list[str], scratch: Path) -> list[str]:
    """Every dependency as `name==version`.

    pip would follow this machine's conditions, such as `sys_platform`, even when given another platform.
    uv follows those of the target.
    """
    run(*PIP, "install", "--target", scratch / "uv", "uv>=0.14")
    run(
        *(sys.executable, "-m", "uv", "pip", "compile", ROOT / "pyproject.toml", "--system-certs"),
        *("--python-platform", platform.triple, "--python-version", python, "--python", sys.executable),
        *(f"--extra={extra}" for extra in extras),
        *("--no-header", "--no-annotate", "--output-file", scratch / "pins.txt"),
        cwd=scratch / "uv",
    )
    return (scratch / "pins.txt").read_text(encoding="utf-8").split()


def fetch(pin: str, platform: Platform, python: str, folder: Path) -> None:
    """Download a wheel. One that is published only as source, as unidic-lite is, is built here."""
    target = ("--python-version", python, *(f"--platform={tag}" for tag in platform.tags))
    try:
        run(*PIP, "download", "--no-deps", "--only-binary=:all:", *target, "--dest", folder, pin)
    except Failure:
        try:
            build(pin, folder)
        except Failure as failure:
            raise Failure(
                f"{failure}\n{pin} has no wheel for this platform and Python {python}; try an earlier Python"
            ) from None


def build(requirement: str | Path, folder: Path) -> None:
    with TemporaryDirectory() as built:
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", built, requirement)
        [wheel] = Path(built).iterdir()
        if not wheel.name.endswith("-none-any.whl"):
            raise Failure(f"{wheel.name} would run only on a machine like this one")
        shutil.copy(wheel, folder)


def make(platform: Platform, python: str, extras: list[str], output: Path) -> None:
    """The output folder appears only when it is complete."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "wheels")
        folder.mkdir()
        pins = resolve(platform, python, extras, Path(scratch))
        for pin in pins:
            print(pin, flush=True)
            fetch(pin, platform, python, folder)
        build(ROOT, folder)
        # With these options in the file, pip asks no index for the name medrules even if the user omits them.
        lines = ["--no-index", "--find-links .", f"medrules[{','.join(extras)}]", *pins]
        (folder / "requirements.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        shutil.copytree(folder, output)


def main() -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    known_extras = list(project["optional-dependencies"])
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--platform", required=True, choices=PLATFORMS, help="of the offline machine")
    parser.add_argument("--python", required=True, metavar="3.N", help="the offline machine's version")
    parser.add_argument("--extras", default="", metavar="A,B", help=f"any of {', '.join(known_extras)}")
    parser.add_argument("-o", "--output", type=Path, default=Path("wheels"), help="default: wheels")
    args = parser.parse_args()
    extras = args.extras.replace(",", " ").split()
    if unknown := [extra for extra in extras if extra not in known_extras]:
        parser.error(f"there is no extra {unknown[0]}; choose from {', '.join(known_extras)}")
    if not (version := re.fullmatch(r"3\.(\d+)(\.\d+)?", args.python)) or int(version[1]) < 11:
        parser.error("--python must be 3.11 or later, written like 3.12")
    if args.output.exists():
        parser.error(f"{args.output} exists; remove it, or name a new folder with -o")
    try:
        make(PLATFORMS[args.platform], args.python, extras, args.output)
    except (Failure, OSError) as failure:
        print(failure, file=sys.stderr)
        return 1
    print(f"Copy {args.output} to the offline machine, and run in that folder:")
    print("    python -m pip install --no-index -r requirements.txt")
    return 0


if __name__ == "__main__":
    sys.exit(main())
