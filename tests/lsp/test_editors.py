"""The TextMate grammar, the VS Code extension, and the manual's lines for Neovim."""

import json
import os
import re
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def extension(root):
    if not (root / "editors/vscode/node_modules").is_dir():
        pytest.skip("source .ci/setup/editors.sh to install the extension's packages")
    return root / "editors/vscode"


def output(*words, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=200, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_textmate_grammar_is_current(root):
    tool = runpy.run_path(str(root / "tools/textmate_grammar.py"))
    assert tool["FILE"].read_text(encoding="utf-8") == tool["grammar_text"](), "run tools/textmate_grammar.py"


@pytest.mark.heavy
def test_vs_codes_tokenizer_colours_a_rule(extension):
    rule = 'modality 否定-end:\n    negation when "𠮷#\\"" @not-語 /[#"]+/ pos(名詞) in head # stop\n'
    rule += "    (size: any)"
    found = output("node", HERE / "scopes.js", input=rule, cwd=extension)
    assert {text: scope.removesuffix(".medrules") for text, scope in json.loads(found)} == {
        "modality": "storage.type",
        "否定-end": "entity.name.function",
        "negation": "constant.language",
        "when": "keyword.control",
        '"𠮷#\\""': "string.quoted.double",
        "@not-語": "variable.other",
        '/[#"]+/': "string.regexp",
        "pos": "support.function",
        "in": "keyword.control",
        "head": "constant.language",
        "# stop": "comment.line.number-sign",
        "size:": "variable.parameter",
        "any": "support.function",
    }


@pytest.mark.heavy
def test_the_extension_builds_with_all_that_it_names(extension):
    output("npm", "run", "package", cwd=extension)
    with zipfile.ZipFile(extension / "medrules.vsix") as package:
        manifest = package.read("extension/package.json").decode()
        named = {f"extension/{path}" for path in re.findall(r'"\./(.+?)"', manifest)}
        assert len(named) == 3
        assert named <= set(package.namelist())
        assert b'require("vscode-languageclient' not in package.read("extension/dist/extension.js")


@pytest.mark.heavy
def test_neovim_works_with_the_lines_of_the_manual(root, make_project, tmp_path):
    if not (nvim := os.environ.get("MEDRULES_NVIM")):
        pytest.skip("set MEDRULES_NVIM to Neovim 0.11.1 or later")
    page = (root / "docs/how-to/editors.md").read_text(encoding="utf-8")
    (tmp_path / "init.lua").write_text(re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    rules = '\ufeffmodality absent:\r\n    negation when "𠮷" @absent | @missing\r\n'
    words = "lists:\n  absent: [なし]\n"
    project = make_project(rules, files={"lexicons/words.yaml": words}).rename(tmp_path / "病棟 A")
    homes = {f"XDG_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    underlined = output(
        *(nvim, "--headless", "-u", tmp_path / "init.lua", "-l", HERE / "neovim.lua"),
        cwd=project,
        env={**os.environ, **homes, "PATH": path},
    )
    assert underlined == "undefined-list @missing"
    assert (project / "rules/main.rules").read_bytes() == rules.replace("@absent", "@否定").encode()
    assert (project / "lexicons/words.yaml").read_bytes() == words.replace("absent", "否定").encode()
