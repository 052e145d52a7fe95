"""The examples of every page run, in order, in a fresh project. Each recipe of the cookbook has its own."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from medrules.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
JAPANESE = [page for page in PAGES if page.name.endswith(".ja.md")]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r".*<<'?(\w+)'?.*\n(?:.*\n)*?\1\n|(?:.*\\\n)*.*\n")
NEEDS_A_SHELL = re.compile(r"[|<>&;*$\\]")


def name(page):
    return page.relative_to(ROOT).as_posix()


def scripts():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        marks = [] if page == ROOT / "README.md" else [pytest.mark.heavy]
        parts = re.split(r"^(?=### )", text, flags=re.MULTILINE) if page.name == "cookbook.md" else [text]
        for number, part in enumerate(parts):
            blocks = BLOCK.findall(part)
            if page not in JAPANESE and any(language in ("console", "python") for language, _, _ in blocks):
                yield pytest.param(blocks, id=name(page) + (f"-{number}" if number else ""), marks=marks)


def edit(path, text):
    """A block with a file as its title is added to that file. A TOML block replaces its file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w" if path.suffix == ".toml" else "a", encoding="utf-8") as file:
        file.write(text)


def run_here(words):
    """Most commands run in this process, which spares each of them the start of Python."""
    with tempfile.TemporaryFile("w+", buffering=1, encoding="utf-8") as output:
        with redirect_stdout(output), redirect_stderr(output):
            status = main(words)
        output.seek(0)
        return status, output.read()


def run_apart(words):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        words,
        env={**os.environ, "PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return done.returncode, done.stdout


def run_step(step):
    command = COMMAND.match(step)[0]
    if command.startswith("medrules ") and not NEEDS_A_SHELL.search(command):
        status, output = run_here(shlex.split(command, comments=True)[1:])
    else:
        status, output = run_apart(["bash", "-c", command])
    exits = re.search(r"# exits (\d+)$", command)
    assert status == (int(exits[1]) if exits else 0), f"{command}{output}"
    at = 0
    for piece in (piece.strip() for piece in re.split(r"\n|\.\.\.", step[len(command) :])):
        assert piece in output[at:], f"{command}missing: {piece}\n{output}"
        at = output.index(piece, at) + len(piece)


@pytest.mark.skipif(not shutil.which("bash"), reason="some of the pages' commands are for bash")
@pytest.mark.parametrize("blocks", list(scripts()))
def test_examples_run_as_shown(blocks, project, monkeypatch):
    shutil.copytree(ROOT / "examples", project / "examples")
    monkeypatch.chdir(project)
    for language, title, body in blocks:
        if title:
            edit(project / title, body)
        elif language == "python":
            status, output = run_apart([sys.executable, "-c", body])
            assert status == 0, output
        elif language == "console":
            for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                run_step(step)


@pytest.mark.parametrize("page", JAPANESE, ids=name)
def test_a_japanese_page_has_the_examples_of_the_english_one(page):
    english = page.with_name(page.name.replace(".ja.md", ".md"))
    ours, theirs = (BLOCK.findall(each.read_text(encoding="utf-8")) for each in (page, english))
    assert ours == theirs


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_generated_pages_are_current():
    made = runpy.run_path(str(ROOT / "tools/references.py"))["pages"]()
    folder = ROOT / "docs/reference"
    stale = [page for page, text in made.items() if (folder / page).read_text(encoding="utf-8") != text]
    assert stale == [], "run `make docs`, or `python tools/references.py`"
