import json
import os
import subprocess
import sys
import zipfile

import pytest


@pytest.mark.heavy
def test_the_wheel_works_from_any_folder_in_any_locale(root, tmp_path):
    def run(*command, **options):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, **options).stdout

    run(sys.executable, "-m", "build", "--outdir", "dist", root)
    [wheel] = (tmp_path / "dist").glob("*.whl")
    prefix = "medrules/bundled/"
    bundled = {
        name.removeprefix(prefix) for name in zipfile.ZipFile(wheel).namelist() if name.startswith(prefix)
    }
    shipped = {
        path.relative_to(root).as_posix()
        for top in ("rules", "lexicons")
        for path in (root / top).rglob("*.*")
    }
    assert bundled == {"medrules.toml", *(path for path in shipped if "/imported/" not in path)}

    run(sys.executable, "-m", "venv", "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", wheel)
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    output = run(
        scripts / "medrules", "extract", "-", input="肺炎は否定できない。".encode(), env=ascii_locale
    )
    assert [(it["text"], it["modality"]) for it in json.loads(output)["mentions"]] == [("肺炎", "suspicion")]
    for command in (["init", "mine"], ["check", "--project", "mine"], ["test", "--project", "mine"]):
        run(scripts / "medrules", *command, env=ascii_locale)
