"""The `console` and `python` blocks of every page run, in order, in a fresh project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    pytest.param(page, id=page.name, marks=[] if page.name == "README.md" else [pytest.mark.heavy])
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
    if BLOCK.search(page.read_text(encoding="utf-8"))
]


def steps(page):
    """Each command, the exit code it should give, and the output that should appear."""
    for language, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            yield [sys.executable, "-c", body], 0, []
            continue
        for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
            command = re.match(r".*<<'?(\w+)'?.*\n(?:.*\n)*?\1\n|(?:.*\\\n)*.*\n", step)[0]
            status = re.search(r"# exits (\d+)$", command)
            yield ["bash", "-c", command], int(status[1]) if status else 0, step[len(command) :].splitlines()


@pytest.mark.skipif(not shutil.which("bash"), reason="the pages' commands are for bash")
@pytest.mark.parametrize("page", PAGES)
def test_examples_run_as_shown(page, project):
    shutil.copytree(ROOT / "examples", project / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
    for command, status, shown in steps(page):
        done = subprocess.run(
            command,
            cwd=project,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert done.returncode == status, f"{command[-1]}\n{done.stdout}"
        at = 0
        for piece in (piece.strip() for line in shown for piece in line.split("...")):
            assert piece in done.stdout[at:], f"{command[-1]}\nmissing: {piece}\n{done.stdout}"
            at = done.stdout.index(piece, at) + len(piece)


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]), ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
