import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from medrules.model.diagnostics import MedrulesError
from medrules.project.config import find_project
from medrules.project.lock import project_lock

HOLDER = """
import sys
from medrules.project.config import find_project
from medrules.project.lock import project_lock
with project_lock(find_project(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


def take(project):
    with project_lock(project, wait=0.05):
        return True


def test_the_holder_may_enter_again_but_another_thread_may_not(make_project):
    project = find_project(make_project())
    with ThreadPoolExecutor(1) as pool:
        with project_lock(project):
            assert take(project)
            with pytest.raises(MedrulesError, match="another medrules"):
                pool.submit(take, project).result()
        assert pool.submit(take, project).result()


def test_a_killed_process_leaves_no_lock(make_project):
    project = find_project(make_project())
    command = [sys.executable, "-c", HOLDER, project.root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        with pytest.raises(MedrulesError, match="another medrules"):
            take(project)
        holder.kill()
    with project_lock(project, wait=5):
        assert take(project)
