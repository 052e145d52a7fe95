"""How words on the command line reach a command."""

import subprocess
import sys

import pytest

from medrules.cli.main import COMMANDS, main


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    assert main([command, "-h"]) == 0
    assert "--project" in capsys.readouterr().out


@pytest.mark.parametrize("at", [0, 1, 2, 3])
def test_the_project_and_profile_may_stand_anywhere(cli, make_project, at):
    root = make_project("", ["ルル病"], profile='[profiles.lexicon]\nlexicons = ["lexicons/folding.yaml"]\n')
    words = ["lexicon", "search", "ルル病"]
    assert cli(*words[:at], "--project", root, *words[at:])[0] == 0
    assert cli("--project", root, *words[:at], "--profile", "lexicon", *words[at:])[0] == 1


def test_an_option_takes_several_values_or_is_repeated(cli, make_project):
    _, _, err = cli("review", "--reject", "a", "b", "--by", "me", "--reject=c", "--project", make_project())
    assert [line.split(": ")[1] for line in err.splitlines()] == ["a", "b", "c", "3 refused"]


@pytest.mark.parametrize(
    "words",
    [
        "",
        "nothing",
        "extract --jobs x",
        "review --accept",
        "propose --min-confidence nan",
        "eval a --folds 2 --tagger m",
    ],
)
def test_bad_usage_returns_2(words):
    assert main(words.split()) == 2


@pytest.mark.parametrize(
    ("typed", "offered"), [("ext", "extract"), ("lexicon sea", "search"), ("export --as sud", "sudachi")]
)
def test_completion(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("_MEDRULES_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"medrules {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli()[1].split() == [f"plain,{offered}"]


def test_the_list_of_commands_imports_none_of_them():
    code = "import sys; from medrules.cli.main import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code]).decode().split()
    assert "extract" in loaded
    assert {"rich", *(f"medrules.cli.{module}" for module, _ in COMMANDS.values())}.isdisjoint(loaded)
