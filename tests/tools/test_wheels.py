"""`.ci/platform windows` proves that a folder for Windows installs there."""

import runpy
import subprocess
import sys

import pytest


@pytest.fixture
def wheels(root, tmp_path):
    def run(*words):
        command = [sys.executable, root / "tools/wheels.py", "--platform", "windows", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--python", "3.10"], "3.11 or later"),
        (["--python", "312"], "written like 3.12"),
        (["--python", "3.12", "--extras", "web,parqet"], "no extra parqet"),
        (["--python", "3.12", "-o", "."], "exists"),
    ],
)
def test_bad_usage_writes_nothing(words, message, wheels, tmp_path):
    done = wheels(*words)
    assert done.returncode == 2 and message in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.heavy
def test_a_wheel_compiled_for_this_machine_is_never_passed_off_as_the_targets(root, tmp_path):
    tool = runpy.run_path(str(root / "tools/wheels.py"))
    unsupported = tool["Platform"]("", ("no_such_platform",))
    with pytest.raises(tool["Failure"], match="has no wheel for this platform"):
        tool["fetch"]("pyahocorasick", unsupported, "3.12", tmp_path)
    assert list(tmp_path.iterdir()) == []
